// Starting Python in a worker, from the app's own files. The build fills in their names.

import { install, LIBRARY } from "./packs.js";

/** @typedef {{ loaded: number, total: number }} Progress The bytes of the download. */

/**
 * The name and size of each gzipped file: the interpreter's script, its WebAssembly, and the packs.
 * @type {[name: string, size: number][]}
 */
const DOWNLOADS = /** @type {any} */ ("{{downloads}}");
const LOADER = "./{{pyodide.js}}";

/**
 * Returns Pyodide, with crokistats ready to be imported.
 * @param {(progress: Progress) => void} onProgress
 */
export async function startPython(onProgress) {
  const total = DOWNLOADS.reduce((sum, [, size]) => sum + size, 0);
  let loaded = 0;
  /** @param {number} bytes */
  const count = (bytes) => onProgress({ loaded: (loaded += bytes), total });
  const [{ loadPyodide }, [script, interpreter, ...packs]] = await Promise.all([
    import(LOADER),
    Promise.all(DOWNLOADS.map(([name]) => download(name, count))),
  ]);
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const { default: createPyodideModule } = await import(address);
  URL.revokeObjectURL(address);

  // Pyodide asks for its WebAssembly and for a zip of the standard library, which a pack replaces.
  // Nothing in this worker can reach the network after this.
  const headers = { "Content-Type": "application/wasm" };
  const responses = new Map([["wasm", new Response(interpreter, { headers })]]);
  self.fetch = async (url) => responses.get(String(url).slice(-4)) ?? new Response();
  const python = await loadPyodide({
    indexURL: new URL(".", location.href).href,
    createPyodideModule,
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
