// While the pilot flies, shows its long coasts on the map and the rest close up. It gives way for
// good once the visitor chooses a view.

const longCoast = 600;  // s of the world's time
const shortCoast = 30;
const shortestShot = 0.8;  // s of wall time, so that a moment's work between coasts is no cut

export class Director {
  #player;
  #isActive = false;
  #mappedBody = null;
  #workedFor = 0;

  constructor(player) {
    this.#player = player;
  }

  start() {
    this.#isActive = true;
    this.#cutTo(null);
  }

  stop() {
    this.#isActive = false;
  }

  follow({ isMap, vessel, pilot }, elapsed) {
    this.#isActive &&= isMap === (this.#mappedBody !== null);
    if (!this.#isActive) return;
    const coast = pilot?.coast ?? 0;
    const wasWorking = this.#workedFor > 0;
    this.#workedFor = coast < shortCoast ? this.#workedFor + elapsed : 0;
    if (coast > longCoast && (wasWorking || vessel.body !== this.#mappedBody)) this.#cutTo(vessel.body);
    else if (isMap && this.#workedFor > shortestShot) this.#cutTo(null);
  }

  #cutTo(body) {
    this.#mappedBody = body;
    this.#player.showMap(body !== null);
  }
}
