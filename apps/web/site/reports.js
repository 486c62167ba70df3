// The stages and the drag of a vessel, as it was in its file.
import { byId, element, setPicture, showPicture, update } from "./dom.js";
import * as format from "./format.js";

const causesShown = 8;

/** The exact figure goes with the one that is shown. */
const figure = (value, show) => element("data", { value }, value > 0 ? show(value) : "");

function stageRow(title, [vacuum, seaLevel], [vacuumRatio, seaLevelRatio] = [0, 0], burn = 0) {
  const ratio = (value) => value.toFixed(2);
  const figures = [
    figure(vacuum, format.whole), figure(seaLevel, format.whole),
    figure(vacuumRatio, ratio), figure(seaLevelRatio, ratio), figure(burn, format.duration),
  ];
  return element("tr", {}, element("th", { scope: "row" }, title),
                 ...figures.map((content) => element("td", {}, content)));
}

/** A stage with no thrust has no row, and jets beside rockets have their own. */
function* stageRows(stages) {
  for (const stage of stages) {
    if (stage.delta_v_vacuum > 0 || stage.delta_v_sea_level > 0) {
      yield stageRow(`${stage.stage}`, [stage.delta_v_vacuum, stage.delta_v_sea_level],
                     [stage.thrust_to_weight_vacuum, stage.thrust_to_weight_sea_level],
                     stage.burn_time_vacuum || stage.burn_time_sea_level);
    }
    if (stage.delta_v_jets > 0 && stage.delta_v_jets !== stage.delta_v_sea_level) {
      yield stageRow(`${stage.stage}, jets`, [0, stage.delta_v_jets],
                     [0, stage.thrust_to_weight_jets], stage.burn_time_jets);
    }
  }
}

function showStages({ output, picture }, fileStem) {
  const [{ parts, mass, stages }] = JSON.parse(output).vessels;
  const rows = [...stageRows(stages)];
  const total = (key) => stages.reduce((sum, stage) => sum + stage[key], 0);
  byId("stage-rows").replaceChildren(...rows);
  byId("stage-total").replaceChildren(stageRow("Total", [total("delta_v_vacuum"), total("delta_v_sea_level")]));
  update("stage-table", { hidden: rows.length === 0 });
  update("stages-summary", { textContent: `${format.counted(parts.length, "part")}, ${format.mass(mass)}` });
  update("stages-note", { textContent: rows.length === 0 ? "No stage has both an engine and fuel." : "" });
  update("craft-picture", {
    hidden: false,
    onclick: () => showPicture("Stages", picture, `${fileStem} stages.svg`),
  });
}

function hideStages(reason) {
  update("stage-table", { hidden: true });
  update("craft-picture", { hidden: true });
  update("stages-summary", { textContent: "" });
  update("stages-note", { textContent: reason });
}

function causeItem({ text, count, drag }, total) {
  const share = `${Math.round(100 * drag / total)}%`;
  const item = element("li", {}, element("data", { value: drag }, share),
                       element("span", {}, count > 1 ? `${text} (×${count})` : text));
  item.style.setProperty("--share", share);
  return item;
}

function showDrag({ output, picture }, fileStem) {
  const { drag, mach, density, stability: { pitch, yaw }, causes } = JSON.parse(output);
  if (density === 0) return hideDrag("There is no air there, and so no drag.");
  const worst = causes.sort((a, b) => b.drag - a.drag).slice(0, causesShown);
  byId("causes").replaceChildren(...worst.map((cause) => causeItem(cause, drag)));
  byId("drag-summary").replaceChildren(figure(drag, format.force), ` at Mach ${mach.toFixed(2)}`);
  const stability = pitch === yaw ? `${pitch} in pitch and yaw` : `${pitch} in pitch, and ${yaw} in yaw`;
  update("drag-note", { textContent: `In this air it is ${stability}.` });
  setPicture(byId("drag-image"), picture);
  update("drag-picture", {
    hidden: false,
    onclick: () => showPicture("Drag report", picture, `${fileStem} drag.svg`),
  });
}

function hideDrag(reason) {
  byId("causes").replaceChildren();
  update("drag-picture", { hidden: true });
  update("drag-summary", { textContent: "" });
  update("drag-note", { textContent: reason });
}

export class Reports {
  #commands;
  #subject;
  #latest = {};  // the last request of each section; the answer to an earlier one is dropped

  constructor(commands) {
    this.#commands = commands;
    byId("flow").addEventListener("change", () => this.#askForDrag());
  }

  /** `vessel` is one of those that `source` holds, or none. */
  show(source, vessel) {
    this.#subject = { source, vessel };
    this.#ask("stages", "inspect", {}, showStages, hideStages);
    this.#askForDrag();
  }

  #askForDrag() {
    const wrong = byId("flow").querySelector(":invalid");
    if (wrong) {
      this.#latest.drag = null;
      byId("drag").setAttribute("aria-busy", "false");
      return hideDrag(`${wrong.labels[0].textContent.trim()}: ${wrong.validationMessage}`);
    }
    const flow = {
      speed: Number(byId("speed").value),
      altitude: `${Number(byId("altitude").value)}km`,
      attack: Number(byId("attack").value),
    };
    this.#ask("drag", "drag", flow, showDrag, hideDrag);
  }

  async #ask(section, command, options, show, hide) {
    const { source, vessel } = this.#subject;
    const request = this.#latest[section] = Symbol();
    byId(section).setAttribute("aria-busy", "true");
    let finish = () => hide(vessel ? "It has no parts." : "These figures are only for the vessels that the file holds.");
    try {
      if (vessel?.parts > 0) {
        const result = await this.#commands.run(command, source, { ...options, vessel: vessel.id });
        finish = () => show(result, vessel.name);
      }
    } catch (error) {
      finish = () => hide(error.message);
    }
    if (request !== this.#latest[section]) return;
    finish();
    byId(section).setAttribute("aria-busy", "false");
  }
}
