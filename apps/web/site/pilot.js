// The choice of a trip, the button that flies it, and the pilot's word on how it went.
import { byId, element, update } from "./dom.js";
import { checked } from "./engine.js";
import { whole } from "./format.js";

const spaceplaneOrbit = 80_000;  // m
const isTouched = matchMedia("(pointer: coarse)").matches;

const option = (label, trip) =>
  element("option", { value: JSON.stringify({ body: "", orbit: 0, lands: false, returns: false, ...trip }) }, label);

function localTrips(vessel, cruises) {
  const land = option(`Land on ${vessel.body}`, { lands: true });
  if (cruises) return [option("Take off and cruise", {}), option("To orbit", { orbit: spaceplaneOrbit })];
  if (vessel.situation === "orbiting") return [land];
  return [option("To orbit", {}), ...(vessel.situation === "landed" ? [] : [land])];
}

function tripGroups(vessel, bodies, cruises) {
  const others = bodies.filter((body) => body !== vessel.body);
  const group = (label, name, trip) =>
    element("optgroup", { label }, ...others.map((body) => option(name(body), { body, ...trip })));
  return [
    element("optgroup", { label: "Here" }, ...localTrips(vessel, cruises)),
    group("Orbit another world", (body) => `To orbit ${body}`, {}),
    group("Land there", (body) => `To land on ${body}`, { lands: true }),
    group("Land there and come back", (body) => `To ${body} and back`, { lands: true, returns: true }),
  ];
}

function invitation({ situation }) {
  const byHand = situation === "landed" && !isTouched ? "lift off yourself: press T, Z and Space" : "fly it yourself";
  return `Press Fly, and the pilot does the rest. Or ${byHand}.`;
}

/** Returns a class for the text, and the text. */
function verdictOf({ vessel, pilot, isRecording }) {
  if (isRecording) return ["", "This is a recording, which cannot be changed."];
  if (vessel?.situation === "destroyed" && !pilot) return ["failure", `${vessel.name} has been destroyed.`];
  if (!vessel?.parts && !pilot) return ["", "There is nothing here for the pilot to fly."];
  if (!pilot) return ["", invitation(vessel)];
  const { remarks, success, reason } = pilot;
  if (success === undefined) return ["flying", `The pilot ${remarks.at(-1) ?? "has the controls"}.`];
  if (!success) return ["failure", `Mission failed: ${reason}.`];
  // The last remark says only that the mission is flown.
  const outcome = remarks.length > 1 ? ` The pilot ${remarks.at(-2)}.` : "";
  const cost = vessel.deltaVSpent > 0 ? ` Δv spent: ${whole(vessel.deltaVSpent)}\u00a0m/s.` : "";
  return ["success", `Mission accomplished.${outcome}${cost}`];
}

export class PilotPanel {
  #player;
  #bodies = [];
  #place;  // for which the trips are listed
  #isFlying = false;
  #refusal = null;

  constructor(player, onStart) {
    this.#player = player;
    byId("trip").addEventListener("change", () => { this.#refusal = null; });
    byId("fly").addEventListener("click", () => {
      if (this.#isFlying) return player.takeControls();
      try {
        checked(player.fly(JSON.parse(byId("trip").value)));
        this.#refusal = null;
        onStart();
      } catch (error) {
        this.#refusal = ["failure", `The pilot cannot fly that: ${error.message}.`];
      }
    });
  }

  reset(bodies) {
    this.#bodies = bodies;
    this.#place = undefined;
    this.#refusal = null;
  }

  show(status) {
    const { vessel, pilot } = status;
    this.#isFlying = pilot !== undefined && pilot.success === undefined;
    const canFly = vessel?.parts > 0 && !status.isRecording;
    const place = `${vessel?.id} ${vessel?.body} ${vessel?.situation}`;
    if (canFly && place !== this.#place && !this.#isFlying) {
      this.#place = place;
      this.#refusal = null;
      byId("trip").replaceChildren(...tripGroups(vessel, this.#bodies, this.#player.cruises()));
    } else if (this.#place === undefined) {
      this.#place = "";
      byId("trip").replaceChildren(option(this.#isFlying ? "Its own mission" : "", {}));
    }
    const [className, textContent] = this.#refusal ?? verdictOf(status);
    update("verdict", { className, textContent });
    update("trip", { disabled: !canFly || this.#isFlying });
    update("fly", {
      disabled: !canFly,
      className: this.#isFlying ? "" : "primary",
      textContent: this.#isFlying ? "Take over" : "Fly",
    });
  }
}
