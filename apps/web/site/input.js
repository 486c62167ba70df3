// Keys, the mouse, fingers and the on-screen controls, passed on to the player.
import { byId } from "./dom.js";

/** These work a focused button or scroll a panel, so they fly only when neither has the focus. */
const sharedKeys = /^(Space|Enter|Arrow)/;

function isForFlight(event) {
  const { target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || byId("picture").open) return false;
  if (target.matches("input, select")) return false;
  return target.matches("body, canvas") || !sharedKeys.test(event.code);
}

function listenToKeys(player) {
  addEventListener("keydown", (event) => {
    if (!isForFlight(event)) return;
    if (event.key.length === 1) player.type(event.key);
    if (player.key(event.code, true)) event.preventDefault();
  });
  addEventListener("keyup", (event) => player.key(event.code, false));
  addEventListener("blur", () => player.releaseKeys());
}

/** A button with `data-key` is that key, for as long as it is held. */
function listenToButton(player, button) {
  const set = (isDown) => player.key(button.dataset.key, isDown);
  const isActivation = (event) => event.code === "Space" || event.code === "Enter";
  let isHeld = false;
  button.addEventListener("pointerdown", () => set(isHeld = true));
  button.addEventListener("keydown", (event) => isActivation(event) && set(isHeld = true));
  for (const type of ["pointerup", "pointerleave", "pointercancel", "keyup", "blur"]) {
    button.addEventListener(type, () => set(false));
  }
  // A screen reader clicks with neither a pointer nor a key.
  button.addEventListener("click", () => {
    if (!isHeld) for (const isDown of [true, false]) set(isDown);
    isHeld = false;
  });
  button.addEventListener("contextmenu", (event) => event.preventDefault());
}

/** One pointer is the viewer's mouse. Two are a pinch, until both have lifted. */
function listenToPointers(player, canvas) {
  const places = new Map();
  let isPinching = false;
  const span = () => {
    const [a, b] = places.values();
    return Math.max(Math.hypot(a.x - b.x, a.y - b.y), 1);
  };
  const placeOf = (event) => ({ x: event.offsetX, y: event.offsetY });
  const follow = (event) => {
    player.movePointer(event.offsetX, event.offsetY);
    player.press(0, (event.buttons & 1) !== 0);
    player.press(1, (event.buttons & 2) !== 0);
  };
  const lift = (event) => {
    if (!places.delete(event.pointerId)) return;
    if (event.type === "pointercancel") player.cancelPress();
    else if (!isPinching) follow(event);
    if (event.pointerType === "touch") player.removePointer();
    isPinching &&= places.size > 0;
  };

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    places.set(event.pointerId, placeOf(event));
    isPinching = places.size > 1;
    if (isPinching) player.cancelPress();
    else follow(event);
  });
  canvas.addEventListener("pointermove", (event) => {
    const before = places.size > 1 ? span() : 0;
    if (places.has(event.pointerId)) places.set(event.pointerId, placeOf(event));
    if (before > 0) player.zoom(before / span());
    else if (!isPinching) follow(event);
  });
  canvas.addEventListener("pointerup", lift);
  canvas.addEventListener("pointercancel", lift);
  canvas.addEventListener("pointerleave", () => player.removePointer());
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const perNotch = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 100 : 3;
    player.scroll(-event.deltaY / perNotch);
  }, { passive: false });
}

/** After a pointer has worked a control, the keys must fly, and not work that control again. */
function returnFocus(canvas) {
  let isPointing = false;  // keys in a list that has dropped down do not reach the page
  addEventListener("pointerdown", () => { isPointing = true; });
  addEventListener("keydown", () => { isPointing = false; });
  addEventListener("change", ({ target }) => isPointing && target.matches("select") && canvas.focus());
  // Before the button's own handler, so that a dialog that it opens gives the focus back there.
  addEventListener("click", ({ target, detail }) => detail > 0 && target.closest("button") && canvas.focus(),
                   { capture: true });
}

/** `onInput` is told of anything that may change the picture. */
export function listen(player, canvas, onInput) {
  listenToKeys(player);
  listenToPointers(player, canvas);
  for (const button of document.querySelectorAll("[data-key]")) listenToButton(player, button);
  byId("throttle").addEventListener("input", ({ target }) => player.setThrottle(target.value / 100));
  byId("sas").addEventListener("change", ({ target }) => player.chooseSas(Number(target.value)));

  returnFocus(canvas);
  for (const type of ["keydown", "keyup", "pointerdown", "click", "input"]) addEventListener(type, onInput);
  for (const type of ["pointermove", "pointerup", "wheel"]) canvas.addEventListener(type, onInput, { passive: true });
}
