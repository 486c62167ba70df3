// The canvas: its WebGL context, and the loop that draws the viewer in it.
import { setAlert } from "./dom.js";
import { checked } from "./engine.js";
import { Resolution } from "./resolution.js";

const settlingTime = 1;  // s of frames after the last input, in which the camera and panels come to rest
const longestFrame = 0.25;  // s that count toward that
const waitingBudget = 0.01;  // s at a time for building ground, while software draws

/** Throws if the browser has too little of WebGL. */
export function createContext(canvas) {
  // A multisampled scene can be copied only to a canvas of its own format, which has alpha.
  const gl = canvas.getContext("webgl2", { alpha: true, antialias: false, depth: false });
  if (!gl) {
    throw new Error("This browser offers no WebGL 2. Turn on its graphics acceleration, update it, or try another.");
  }
  if (!enableHalfFloats(gl)) throw new Error("This browser's WebGL 2 cannot draw to half floats. Try another browser.");
  return gl;
}

/** The ground's mipmaps need them. */
const enableHalfFloats = (gl) =>
  gl.getExtension("EXT_color_buffer_float") ?? gl.getExtension("EXT_color_buffer_half_float");

function isSoftware(gl) {
  const names = gl.getExtension("WEBGL_debug_renderer_info");
  return /swiftshader|llvmpipe|basic render/i.test(gl.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
}

export class View {
  #gl;
  #player;
  #onFrame;
  #isSoftware;
  #resolution;
  #status = {};
  #restedFor = 0;  // s
  #lastTime;  // ms
  #busy = 0;  // s of the last frame
  #fence = null;
  #isBroken = false;

  /** `onFrame` gets the player's status, and the seconds since the last. */
  constructor(gl, player, onFrame) {
    this.#gl = gl;
    this.#player = player;
    this.#onFrame = onFrame;
    this.#isSoftware = isSoftware(gl);
    this.#resolution = new Resolution(this.#isSoftware);
    checked(player.startGraphics());
    gl.canvas.addEventListener("webglcontextlost", (event) => this.#lose(event));
    gl.canvas.addEventListener("webglcontextrestored", () => this.#restore());
    new ResizeObserver(() => this.wake()).observe(gl.canvas);
    requestAnimationFrame((time) => this.#tick(time));
  }

  /** A paused scene is not drawn again until this is called. */
  wake() {
    this.#restedFor = 0;
    this.#gl.canvas.setAttribute("aria-busy", "true");
  }

  /** After an error, for another world. */
  resume() {
    this.#isBroken = false;
    this.wake();
  }

  #lose(event) {
    event.preventDefault();  // or it would not be restored
    this.#fence = null;
    setAlert("The browser has taken the graphics away, and the flight waits for them. " +
             "If they do not come back, download a snapshot and reload the page.");
  }

  #restore() {
    enableHalfFloats(this.#gl);
    const result = this.#player.startGraphics();
    setAlert(result?.message);
    this.wake();
  }

  #tick(time) {
    requestAnimationFrame((next) => this.#tick(next));
    if (this.#isBroken || this.#gl.isContextLost() || this.#restedFor > settlingTime) {
      this.#lastTime = undefined;
    } else if (this.#isLastFrameDrawn()) {
      this.#advance((time - (this.#lastTime ?? time)) / 1000);
      this.#lastTime = time;
    } else if (!this.#status.isGroundComplete) {
      this.#player.layGround(waitingBudget);
    }
  }

  /** Software takes so long that frames would queue up, and input would wait behind them. */
  #isLastFrameDrawn() {
    const gl = this.#gl;
    if (this.#fence && gl.getSyncParameter(this.#fence, gl.SYNC_STATUS) !== gl.SIGNALED) return false;
    gl.deleteSync(this.#fence);
    this.#fence = null;
    return true;
  }

  #advance(elapsed) {
    const gl = this.#gl;
    const start = performance.now();
    // Software draws coarsely, but for one fine frame when all has come to rest.
    const isResting = this.#status.isPaused && this.#status.isGroundComplete && !this.#player.isKeyHeld();
    this.#restedFor = isResting ? this.#restedFor + Math.min(elapsed, longestFrame) : 0;
    const isLast = this.#restedFor > settlingTime;
    try {
      checked(this.#player.frame(elapsed, this.#surface(isLast)));
      this.#status = JSON.parse(this.#player.status());
    } catch (error) {
      this.#isBroken = !gl.isContextLost();
      if (this.#isBroken) setAlert(`The flight has stopped: ${error.message}`);
      return;
    }
    if (isLast) gl.canvas.setAttribute("aria-busy", "false");
    if (this.#isSoftware) this.#fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    this.#resolution.observe(elapsed, this.#busy);
    this.#busy = (performance.now() - start) / 1000;
    this.#onFrame(this.#status, elapsed);
  }

  #surface(isFine) {
    const { canvas } = this.#gl;
    const width = Math.max(canvas.clientWidth, 1);
    const height = Math.max(canvas.clientHeight, 1);
    const pixelRatio = Math.min(devicePixelRatio, 3);
    const size = { width: Math.round(width * pixelRatio), height: Math.round(height * pixelRatio) };
    if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
    let sceneRatio = this.#resolution.ratio(width, height, pixelRatio);
    // The map is cheaper to shade, and its lines need their pixels.
    if (this.#status.isMap) sceneRatio = Math.max(sceneRatio, Math.min(2 * sceneRatio, 1));
    if (isFine) sceneRatio = Math.max(sceneRatio, 1);
    return { width, height, pixelRatio, sceneRatio, isSmoothed: !this.#isSoftware };
  }
}
