// The choice of a trip, the button that flies it, and the pilot's word on how it went.
import { byId, element, update } from "./dom.js";
import { checked } from "./engine.js";
import { whole } from "./format.js";

const spaceplaneOrbit = 80_000;  // m
const isTouched = matchMedia("(pointer: coarse)").matches;

const docksOffered = 8;

const offer = (label, trip) => ({ label, trip: { body: "", orbit: 0, lands: false, returns: false, dock: 0, ...trip } });

function localOffers(vessel, fleet, cruises) {
  const land = offer(`Land on ${vessel.body}`, { lands: true });
  if (cruises) return [offer("Take off and cruise", {}), offer("To orbit", { orbit: spaceplaneOrbit })];
  if (vessel.situation === "landed") return [offer("To orbit", {})];
  if (vessel.situation !== "orbiting") return [offer("To orbit", {}), land];
  const isBerth = (other) =>
    vessel.hasPort && other.hasPort && other.id !== vessel.id && other.body === vessel.body &&
    other.situation === "orbiting";
  const berths = fleet.filter(isBerth).slice(0, docksOffered);
  return [...berths.map((other) => offer(`Dock with ${other.name}`, { dock: other.id })), land];
}

/** Only the trips that the pilot would accept. */
function tripGroups(player, vessel, { bodies, vessels }) {
  const option = ({ label, trip }) => element("option", { value: JSON.stringify(trip) }, label);
  const group = (label, offers) =>
    element("optgroup", { label }, ...offers.filter(({ trip }) => player.canFly(trip)).map(option));
  const afar = (name, trip) =>
    bodies.filter((body) => body !== vessel.body).map((body) => offer(name(body), { body, ...trip }));
  return [
    group("Here", localOffers(vessel, vessels, player.cruises())),
    group("Orbit another world", afar((body) => `To orbit ${body}`, {})),
    group("Land there", afar((body) => `To land on ${body}`, { lands: true })),
    group("Land there and come back", afar((body) => `To ${body} and back`, { lands: true, returns: true })),
  ].filter((it) => it.childElementCount > 0);
}

function invitation({ situation, hasEngine, hasWheels }) {
  if (!hasEngine) {
    const drive = isTouched ? "The arrows under Controls drive it" : "W and S drive it, and A and D steer";
    return `It has no engine for the pilot to fly with. ${hasWheels && situation === "landed" ? `${drive}.` : ""}`;
  }
  const byHand = situation === "landed" && !isTouched ? "lift off yourself: T, Z, then Space for each stage" : "fly it yourself";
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
  #contents;
  #wish;  // the trip that was chosen, to offer again after a restart
  #place;  // for which the trips are listed
  #isFlying = false;
  #isRestarting = false;
  #refusal = null;

  constructor(player, onStart) {
    this.#player = player;
    byId("trip").addEventListener("change", ({ target }) => {
      this.#refusal = null;
      this.#wish = target.value;
    });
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

  reset(contents, isRestart) {
    this.#contents = contents;
    this.#isRestarting = isRestart;
    this.#place = undefined;
    this.#refusal = null;
  }

  #listTrips(vessel) {
    const list = byId("trip");
    list.replaceChildren(...tripGroups(this.#player, vessel, this.#contents));
    if (this.#isRestarting && [...list.options].some(({ value }) => value === this.#wish)) list.value = this.#wish;
    this.#isRestarting = false;
  }

  show(status) {
    const { vessel, pilot } = status;
    this.#isFlying = pilot !== undefined && pilot.success === undefined;
    const canFly = vessel?.parts > 0 && (vessel.hasEngine || this.#isFlying) && !status.isRecording;
    const place = `${vessel?.id} ${vessel?.body} ${vessel?.situation}`;
    if (canFly && place !== this.#place && !this.#isFlying) {
      this.#place = place;
      this.#refusal = null;
      this.#listTrips(vessel);
    } else if (this.#place === undefined || (!canFly && this.#place !== "")) {
      this.#place = "";
      byId("trip").replaceChildren(element("option", {}, this.#isFlying ? "Its own mission" : ""));
    }
    const [className, textContent] = this.#refusal ?? verdictOf(status);
    update("verdict", { className, textContent });
    update("trip", { disabled: !canFly || this.#isFlying });
    update("fly", {
      disabled: !canFly || byId("trip").length === 0,
      className: this.#isFlying ? "" : "primary",
      textContent: this.#isFlying ? "Take over" : "Fly",
    });
  }
}
