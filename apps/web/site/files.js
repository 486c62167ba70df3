// The ways in which a visitor gives the page something to open.
import { alerting, byId } from "./dom.js";

const sizeLimit = 64 * 2 ** 20;  // bytes; reading more would hold up the page for many seconds

async function sourceOf(files) {
  if (files.length > 1) throw new Error("Open one file at a time.");
  const [file] = files;
  if (file.size > sizeLimit) {
    throw new Error(`${file.name}: the page opens files of up to 64 MiB; the periapse command takes larger ones`);
  }
  try {
    return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
  } catch {
    throw new Error(`${file.name}: the browser cannot read it; it may be a folder`);
  }
}

/** `open` is given a `Source`, and what it throws is shown. */
export function listenForFiles(open) {
  const openFiles = alerting(async (files) => files.length > 0 && open(await sourceOf(files)));
  const showCue = (isShown) => { byId("drop-cue").hidden = !isShown; };

  addEventListener("dragover", (event) => {
    event.preventDefault();
    showCue(event.dataTransfer.types.includes("Files"));
  });
  addEventListener("dragleave", () => showCue(false));
  addEventListener("drop", (event) => {
    event.preventDefault();
    showCue(false);
    openFiles([...event.dataTransfer.files]);
  });

  // Each is then cleared, so that the same choice can be made again.
  byId("open").addEventListener("click", () => byId("file").click());
  byId("file").addEventListener("change", ({ target }) => {
    openFiles([...target.files]);
    target.value = "";
  });
  byId("examples").addEventListener("change", ({ target }) => {
    alerting(open)({ name: target.value });
    target.value = "";
  });
}
