// `periapse inspect`, `drag` and `fly`, run in a worker from the command's own sources.

export class Commands {
  #module;
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #failure = new Promise((resolve) => {
    this.#worker.onerror = () => resolve({ error: "The page's worker could not be started." });
  });

  constructor(module) {
    this.#module = module;
  }

  /** Resolves to what it printed and the bytes of its SVG, or rejects with the command's message. */
  async run(command, source, options = {}) {
    const { port1, port2 } = new MessageChannel();
    const reply = new Promise((resolve) => { port1.onmessage = ({ data }) => resolve(data); });
    this.#worker.postMessage({ module: this.#module, command, source, options }, [port2]);
    const result = await Promise.race([reply, this.#failure]);
    port1.close();
    if (result.error) throw new Error(result.error);
    return result;
  }
}
