// How finely the scene is drawn. The panels' text is always at the canvas's own resolution.

// A frame is slow if the page waits `slow` s for the graphics, and fast if it takes under `fast` s.
const hardware = { slow: 0.05, fast: 0.02, firstPixels: 2_400_000 };
const software = { slow: 0.2, fast: 0.08, firstPixels: 150_000 };
const verdictTime = 1;  // s of such frames in a row
const step = 2;  // of pixels; too little to make a slow frame a fast one, so it does not hunt
const fewestPixels = 75_000;
const mostPixels = hardware.firstPixels;

export class Resolution {
  #pace;
  #pixels;  // the most that the scene may have
  #slowFor = 0;
  #fastFor = 0;

  constructor(isSoftware) {
    this.#pace = isSoftware ? software : hardware;
    this.#pixels = this.#pace.firstPixels;
  }

  /** The scene's pixels to a CSS pixel. Orbits' lines would be too thin at more than 1.5. */
  ratio(width, height, pixelRatio) {
    return Math.min(pixelRatio, 1.5, Math.sqrt(this.#pixels / (width * height)));
  }

  /** A frame took `elapsed` s, of which `busy` s were the page's own work, which no resolution helps. */
  observe(elapsed, busy) {
    // A single long stall, as in a hidden tab, counts for little.
    this.#slowFor = elapsed - busy > this.#pace.slow ? this.#slowFor + Math.min(elapsed, verdictTime / 4) : 0;
    this.#fastFor = elapsed < this.#pace.fast ? this.#fastFor + elapsed : 0;
    if (this.#slowFor < verdictTime && this.#fastFor < verdictTime) return;
    const factor = this.#slowFor > 0 ? 1 / step : step;
    this.#pixels = Math.min(Math.max(this.#pixels * factor, fewestPixels), mostPixels);
    this.#slowFor = this.#fastFor = 0;
  }
}
