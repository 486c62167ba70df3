// Loads the WebAssembly module, and makes instances of it: one for the view, and one in a worker.
import createInstance from "./periapse.js";
import { wasmBytes } from "./size.js";

/**
 * What to open: a file's name and bytes, or a built-in name alone.
 * @typedef {{name: string, bytes?: Uint8Array}} Source
 */

/** Compiles it as it arrives, and tells `onProgress` the share that has come. */
export async function compile(onProgress = () => {}) {
  const response = await fetch(new URL("periapse.wasm", import.meta.url));
  if (!response.ok) throw new Error(`periapse.wasm could not be loaded: the server answered ${response.status}.`);
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, stream) {
      received += chunk.length;
      onProgress(received / wasmBytes);
      stream.enqueue(chunk);
    },
  });
  // Not every server knows the type, and streaming insists on it.
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(response.body.pipeThrough(counter), { headers }));
}

/** `print` gets each line of the standard output. Warnings reach the page by `Player.contents`. */
export async function instantiate(module, print = () => {}) {
  const engine = await new Promise((resolve, reject) => {
    const instantiateWasm = (imports, accept) => {
      WebAssembly.instantiate(module, imports).then((instance) => accept(instance, module), reject);
    };
    createInstance({ instantiateWasm, print, printErr() {}, stdin: () => null }).then(resolve, reject);
  });
  engine.FS.mkdir("/input");
  engine.FS.chdir("/input");
  return engine;
}

/** The bindings return their errors. */
export function checked(result) {
  if (result instanceof Error) throw result;
  return result;
}

/** Calls `work` with the source's name while its file lies in the engine's working folder. */
export function withSource(engine, source, work) {
  if (source.bytes) engine.FS.writeFile(source.name, source.bytes);
  try {
    return checked(work(source.name));
  } finally {
    if (source.bytes) engine.FS.unlink(source.name);
  }
}
