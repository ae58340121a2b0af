// Starting Python in a worker, from the app's own files. The build fills in their names.

import { compileLibraries } from "./libraries.js";
import { filesIn, install, LIBRARY } from "./packs.js";

/** @typedef {{ loaded: number, total: number }} Progress The bytes of the download. */
/** @typedef {{ name: string, bytes: number, unzipped: number }} Download A gzipped file. */

/**
 * The interpreter's script, its WebAssembly, and then the packs.
 * @type {Download[]}
 */
const DOWNLOADS = /** @type {any} */ ("{{downloads}}");
const LOADER = "./{{pyodide.js}}";

/**
 * Returns Pyodide, with crokistats ready to be imported.
 * @param {(progress: Progress) => void} onProgress
 */
export async function startPython(onProgress) {
  const total = DOWNLOADS.reduce((sum, file) => sum + file.bytes, 0);
  let loaded = 0;
  /** @param {number} bytes */
  const count = (bytes) => onProgress({ loaded: (loaded += bytes), total });
  const [script, code, ...packed] = DOWNLOADS.map((file) => download(file, count));
  const [{ loadPyodide }, { default: createPyodideModule }, module, packs] = await Promise.all([
    import(LOADER),
    script.then(importScript),
    code.then((bytes) => WebAssembly.compile(bytes)),
    Promise.all(packed.map((pack) => pack.then(unpack))),
  ]);

  // Pyodide fetches its WebAssembly and a zip of the standard library by fixed names. The first is
  // compiled by now, and a pack replaces the second. After this, the worker can fetch nothing.
  self.fetch = async () => new Response();
  return new Promise((resolve, reject) => {
    WebAssembly.instantiateStreaming = (_, imports) => {
      const instantiating = WebAssembly.instantiate(module, imports);
      instantiating.catch(reject); // Pyodide would wait for ever.
      return instantiating.then((instance) => ({ instance, module }));
    };
    loadPyodide({
      indexURL: new URL(".", location.href).href,
      createPyodideModule,
      env: { PYTHONPATH: LIBRARY },
      lockFileContents: "{{lock}}",
      /** @param {any} fileSystem */
      fsInit: (fileSystem) => packs.forEach((pack) => install(fileSystem, pack)),
    }).then(resolve, reject);
  });
}

/**
 * Returns the files of a pack, once its libraries are compiled.
 * @param {Uint8Array<ArrayBuffer>} pack
 */
async function unpack(pack) {
  const files = filesIn(pack);
  await compileLibraries(files);
  return files;
}

/** @param {BlobPart} source */
async function importScript(source) {
  const address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  return import(address).finally(() => URL.revokeObjectURL(address));
}

/**
 * Returns a file unzipped, and counts its bytes as they arrive.
 * @param {Download} file
 * @param {(bytes: number) => void} count
 */
async function download(file, count) {
  const response = await fetch(file.name);
  if (!response.ok || !response.body) throw new Error(`${file.name} could not be fetched.`);
  // Chromium crashes the tab if the page is left while a worker pipes a stream, so none is piped.
  const unzipping = new DecompressionStream("gzip");
  const writer = unzipping.writable.getWriter();
  const content = new Uint8Array(file.unzipped);
  let filled = 0;
  const feeding = eachChunk(response.body, (chunk) => {
    count(chunk.length);
    return writer.write(chunk);
  });
  const filling = eachChunk(unzipping.readable, (chunk) => {
    content.set(chunk, filled);
    filled += chunk.length;
  });
  await Promise.all([feeding.then(() => writer.close()), filling]);
  return content;
}

/**
 * @param {ReadableStream<Uint8Array<ArrayBuffer>>} stream
 * @param {(chunk: Uint8Array<ArrayBuffer>) => unknown} take
 */
async function eachChunk(stream, take) {
  const reader = stream.getReader();
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    await take(read.value);
  }
}
