// Starting Python in a worker, from the app's own files. The build fills in their names.

import { install, LIBRARY } from "./packs.js";

/** @typedef {{ loaded: number, total: number }} Progress The bytes of the download. */

/**
 * The name and size of the interpreter's WebAssembly, and then of each pack. All are gzipped.
 * @type {[name: string, size: number][]}
 */
const DOWNLOADS = /** @type {any} */ ("{{downloads}}");
const SCRIPTS = ["./{{pyodide.js}}", "./{{interpreter.js}}"];

/**
 * Returns Pyodide, with crokistats ready to be imported.
 * @param {(progress: Progress) => void} onProgress
 */
export async function startPython(onProgress) {
  const total = DOWNLOADS.reduce((sum, [, size]) => sum + size, 0);
  let loaded = 0;
  /** @param {number} bytes */
  const count = (bytes) => onProgress({ loaded: (loaded += bytes), total });
  const [scripts, [interpreter, ...packs]] = await Promise.all([
    Promise.all(SCRIPTS.map((name) => import(name))),
    Promise.all(DOWNLOADS.map(([name]) => download(name, count))),
  ]);

  // Pyodide asks for its WebAssembly and for a zip of the standard library, which a pack replaces.
  // Nothing in this worker can reach the network after this.
  const headers = { "Content-Type": "application/wasm" };
  const responses = new Map([["wasm", new Response(interpreter, { headers })]]);
  self.fetch = async (address) => responses.get(String(address).slice(-4)) ?? new Response();
  const python = await scripts[0].loadPyodide({
    indexURL: new URL(".", location.href).href,
    createPyodideModule: scripts[1].default,
    env: { PYTHONPATH: LIBRARY },
    lockFileContents: "{{lock}}",
    /** @param {any} fileSystem */
    fsInit: (fileSystem) => packs.forEach((pack) => install(fileSystem, pack)),
  });
  responses.clear();
  return python;
}

/**
 * Returns the content of a gzipped file, and counts the bytes as they arrive.
 * @param {string} name
 * @param {(bytes: number) => void} count
 */
async function download(name, count) {
  const response = await fetch(name);
  if (!response.ok || !response.body) throw new Error(`${name} could not be fetched.`);
  const counting = new TransformStream({
    transform(chunk, controller) {
      count(chunk.length);
      controller.enqueue(chunk);
    },
  });
  const unzipped = response.body.pipeThrough(counting).pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(unzipped).arrayBuffer());
}
