// Starts the page, and keeps its panels in step with the player.
import { Commands } from "./commands.js";
import { Director } from "./director.js";
import { alerting, byId, download, element, painted, setAlert, setPressed, showPicture, update } from "./dom.js";
import { checked, compile, instantiate, withSource } from "./engine.js";
import { listenForFiles } from "./files.js";
import { counted, whereabouts, whole } from "./format.js";
import { listen } from "./input.js";
import { PilotPanel } from "./pilot.js";
import { Reports } from "./reports.js";
import { createContext, View } from "./view.js";

const firstExample = "mun-rocket";
const warningsShown = 200;
const phoneWidth = 760;  // px
const quicksave = "quicksave.snap";
const fleet = 6;  // vessels; a world with so many opens on the map

function listVessels(vessels) {
  const label = (vessel) => `${vessel.name} (${whereabouts(vessel)})`;
  byId("vessels").replaceChildren(...vessels.map((vessel) => element("option", { value: vessel.id }, label(vessel))));
  update("vessels", { hidden: vessels.length < 2 });
}

function listWarnings(warnings) {
  byId("warning-list").replaceChildren(...warnings.slice(0, warningsShown).map((text) => element("li", {}, text)));
  update("warning-count", { textContent: counted(warnings.length, "warning") });
  update("warnings", { hidden: warnings.length === 0, open: warnings.length <= 2 && innerWidth > phoneWidth });
}

function showControls({ isMap, isPaused, warp, vessel }) {
  setPressed(byId("show-flight"), !isMap);
  setPressed(byId("show-map"), isMap);
  setPressed(byId("pause"), isPaused);
  update("warp", { textContent: `${whole(warp)}×` });
  update("vessel-name", { textContent: vessel?.name ?? "No vessel" });
  update("vessel-summary", { textContent: vessel ? whereabouts(vessel) : "" });
  update("controls", { inert: !vessel?.parts });
  if (!vessel) return;
  const throttle = String(Math.round(100 * vessel.throttle));
  update("throttle", { value: throttle });
  update("throttle-text", { textContent: `${throttle}%` });
  update("sas", { value: String(vessel.sas) });
  setPressed(byId("rcs"), vessel.rcs);
}

function listenToTabs() {
  const tabs = document.querySelectorAll("nav button");
  for (const tab of tabs) {
    tab.addEventListener("click", () => {
      document.body.dataset.tab = tab.dataset.tab;
      for (const other of tabs) setPressed(other, other === tab);
    });
  }
}

class Page {
  #engine;
  #player;
  #view;
  #director;
  #pilot;
  #reports;
  #source = { name: firstExample };
  #vessels = [];  // as the source has them
  #reported;  // the id of the vessel whose reports are shown

  constructor(engine, commands, gl) {
    this.#engine = engine;
    this.#player = new engine.Player(firstExample);
    this.#director = new Director(this.#player);
    this.#pilot = new PilotPanel(this.#player, () => this.#director.start());
    this.#reports = new Reports(commands);
    this.#view = new View(gl, this.#player, (status, elapsed) => {
      this.#show(status);
      this.#director.follow(status, elapsed);
    });
    listen(this.#player, gl.canvas, () => this.#view.wake());
    listenForFiles((source) => this.#open(source));
    listenToTabs();
    this.#listenToButtons();
    this.#introduce();
  }

  #listenToButtons() {
    const on = (id, type, handler) => byId(id).addEventListener(type, alerting(handler));
    const showMap = (isShown) => {
      this.#director.stop();
      this.#player.showMap(isShown);
    };
    const stem = () => byId("vessel-name").textContent;
    on("show-flight", "click", () => showMap(false));
    on("show-map", "click", () => showMap(true));
    on("vessels", "change", ({ target }) => checked(this.#player.chooseVessel(Number(target.value))));
    on("restart", "click", () => this.#open(this.#source));
    on("report", "click", async () => {
      update("report", { textContent: "Drawing…" });
      await painted();
      update("report", { textContent: "Flight report" });
      showPicture("Flight report", checked(this.#player.report()), `${stem()} flight.svg`);
    });
    on("snapshot", "click", () => download(checked(this.#player.snapshot()), `${stem()}.snap`));
    on("dismiss", "click", () => setAlert());
    on("picture-close", "click", () => byId("picture").close());
  }

  /** If the source is refused, what was open stays. */
  #open(source) {
    const { FS } = this.#engine;
    const isRestart = source === this.#source;
    withSource(this.#engine, source, (input) => this.#player.open(input));
    // The panels could not describe a quicksave of another source.
    if (!isRestart && FS.analyzePath(quicksave).exists) FS.unlink(quicksave);
    if (isRestart && this.#vessels.some(({ id }) => id === this.#reported)) this.#player.chooseVessel(this.#reported);
    this.#source = source;
    setAlert();
    this.#introduce(isRestart);
  }

  #introduce(isRestart = false) {
    const contents = JSON.parse(this.#player.contents());
    const { vessels, warnings } = contents;
    const status = JSON.parse(this.#player.status());
    this.#vessels = vessels;
    this.#reported = null;
    listWarnings(warnings);
    this.#pilot.reset(contents, isRestart);
    this.#director.reset();
    if (status.pilot?.coast !== undefined) this.#director.start();
    else if (vessels.length >= fleet) this.#player.showMap(true);
    this.#show(status);
    this.#view.resume();
    document.querySelector("aside").scrollTop = 0;
    byId("view").focus();
  }

  #show(status) {
    showControls(status);
    this.#pilot.show(status);
    const id = status.vessel?.id;
    if (id === this.#reported) return;
    this.#reported = id;
    listVessels(JSON.parse(this.#player.contents()).vessels);
    update("vessels", { value: String(id) });
    this.#reports.show(this.#source, this.#vessels.find((vessel) => vessel.id === id));
  }
}

export async function start() {
  const showProgress = (value, textContent) => {
    update("progress", { value });
    update("progress-text", { textContent });
  };
  const gl = createContext(byId("view"));
  const module = await compile((share) => showProgress(0.9 * share, `Loading the engine: ${whole(100 * share)}%`));
  const commands = new Commands(module);
  const engine = await instantiate(module).catch((error) => {
    throw error instanceof RangeError ? new Error("There is not enough memory to start. Close other tabs.") : error;
  });
  showProgress(0.95, "Preparing the graphics…");
  await painted();
  new Page(engine, commands, gl);
  await painted();
  for (const node of document.querySelectorAll("body > [inert]")) node.inert = false;
  byId("curtain").hidden = true;
  byId("view").focus();
}
