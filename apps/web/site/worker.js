// Runs the command's reports, so that the page goes on drawing meanwhile. See commands.js.
import { instantiate, withSource } from "./engine.js";

const picturePath = "/tmp/picture.svg";
let starting;
let lines;

const commands = {
  inspect: (engine, input, { vessel }) => engine.inspect(input, `#${vessel}`, picturePath),
  drag: (engine, input, { vessel, speed, altitude, attack }) =>
    engine.drag(input, `#${vessel}`, picturePath, speed, altitude, attack),
  fly: (engine, input) => engine.fly(input),
};

function takePicture({ FS }) {
  if (!FS.analyzePath(picturePath).exists) return null;
  const picture = FS.readFile(picturePath);
  FS.unlink(picturePath);
  return picture;
}

onmessage = async ({ data: { module, command, source, options }, ports: [reply] }) => {
  try {
    starting ??= instantiate(module, (line) => lines.push(line));
    const engine = await starting;
    lines = [];
    withSource(engine, source, (input) => commands[command](engine, input, options));
    reply.postMessage({ output: lines.join("\n"), picture: takePicture(engine) });
  } catch (error) {
    // An instance that has trapped cannot be trusted again.
    if (error instanceof WebAssembly.RuntimeError) starting = undefined;
    reply.postMessage({ error: error.message });
  }
};
