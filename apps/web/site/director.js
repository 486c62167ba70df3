// While the pilot flies, shows its long coasts on the map and the rest close up, with the horizon
// kept in the picture. It gives way for good once the visitor chooses a view.

const longCoast = 600;  // s of the world's time
const shortCoast = 30;
const shortestShot = 0.8;  // s of wall time, so that a moment's work between coasts is no cut
const steepestTilt = 0.9;  // rad
const tiltTime = 0.5;  // s

export class Director {
  #player;
  #isActive = false;
  #mappedBody = null;
  #workedFor = 0;
  #tilt = 0;  // rad that it has added to the camera's pitch

  constructor(player) {
    this.#player = player;
  }

  start() {
    this.#isActive = true;
    this.#cutTo(null);
  }

  /** For a new world, which has a new camera. */
  reset() {
    this.#isActive = false;
    this.#tilt = 0;
  }

  stop() {
    this.#isActive = false;
  }

  follow({ isMap, vessel, pilot }, elapsed) {
    this.#isActive &&= isMap === (this.#mappedBody !== null);
    if (!this.#isActive) return;
    if (!isMap) this.#followHorizon(vessel.horizonDip, elapsed);
    const coast = pilot?.coast ?? 0;
    const wasWorking = this.#workedFor > 0;
    this.#workedFor = coast < shortCoast ? this.#workedFor + elapsed : 0;
    if (coast > longCoast && (wasWorking || vessel.body !== this.#mappedBody)) this.#cutTo(vessel.body);
    else if (isMap && this.#workedFor > shortestShot) this.#cutTo(null);
  }

  #followHorizon(dip, elapsed) {
    const change = (Math.min(0.8 * dip, steepestTilt) - this.#tilt) * (1 - Math.exp(-elapsed / tiltTime));
    this.#tilt += change;
    this.#player.tilt(change);
  }

  #cutTo(body) {
    this.#mappedBody = body;
    this.#player.showMap(body !== null);
  }
}
