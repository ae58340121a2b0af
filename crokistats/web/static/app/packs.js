// Packs: many files as one download. scripts/app/packs.py makes them, and has the format.

/** The folder that the packs go into, which must be on Python's path. */
export const LIBRARY = "/library";
const NEWLINE = 10;

/** @typedef {Map<string, Uint8Array<ArrayBuffer>>} Files The content of each file, by its path. */

/**
 * Returns the files of an unzipped pack, with no copy.
 * @param {Uint8Array<ArrayBuffer>} pack
 * @returns {Files}
 */
export function filesIn(pack) {
  let start = pack.indexOf(NEWLINE) + 1;
  /** @type {[path: string, size: number][]} */
  const index = JSON.parse(new TextDecoder().decode(pack.subarray(0, start)));
  const files = new Map();
  for (const [path, size] of index) {
    files.set(path, pack.subarray(start, start + size));
    start += size;
  }
  return files;
}

/**
 * Writes files into Pyodide's file system, with no copy.
 * @param {any} fileSystem
 * @param {Files} files
 */
export function install(fileSystem, files) {
  const folders = [...files.keys()].map((path) => path.slice(0, path.lastIndexOf("/") + 1));
  for (const folder of new Set(folders)) fileSystem.mkdirTree(`${LIBRARY}/${folder}`);
  for (const [path, content] of files) {
    fileSystem.writeFile(`${LIBRARY}/${path}`, content, { canOwn: true });
  }
}
