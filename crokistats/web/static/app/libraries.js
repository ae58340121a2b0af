// Compiling the WebAssembly libraries, NumPy's and the kernels', before Python starts.
//
// Python compiles a library as it imports it. By then WebKit is optimising the interpreter, and
// makes each library wait behind that work, for as long as a second.

/** @import { Files } from "./packs.js" */

const LIBRARY_FILE = /\.(so|wasm)$/;

/**
 * Compiles the libraries among some files, and has `new WebAssembly.Module` return those.
 * @param {Files} files
 */
export async function compileLibraries(files) {
  const libraries = [...files].filter(([path]) => LIBRARY_FILE.test(path));
  const compiled = await Promise.all(
    libraries.map(async ([, bytes]) => ({ bytes, module: await WebAssembly.compile(bytes) })),
  );
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(Module, [bytes]) {
      const ready = compiled.find((library) => areEqual(library.bytes, bytes));
      return ready?.module ?? new Module(bytes);
    },
  });
}

/**
 * @param {Uint8Array} one
 * @param {Uint8Array | Int8Array} given Pyodide's bytes are signed.
 */
function areEqual(one, given) {
  if (one.length !== given.length) return false;
  const other = new Uint8Array(given.buffer, given.byteOffset, given.length);
  for (let index = 0; index < one.length; index++) {
    if (one[index] !== other[index]) return false;
  }
  return true;
}
