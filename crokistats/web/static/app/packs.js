// Packs: many files as one download. scripts/app/packs.py makes them, and has the format.

/** The folder that the packs go into, which must be on Python's path. */
export const LIBRARY = "/library";
const NEWLINE = 10;

/**
 * Writes the files of an unzipped pack into Pyodide's file system, with no copy.
 * @param {any} fileSystem
 * @param {Uint8Array} pack
 */
export function install(fileSystem, pack) {
  let start = pack.indexOf(NEWLINE) + 1;
  /** @type {[path: string, size: number][]} */
  const index = JSON.parse(new TextDecoder().decode(pack.subarray(0, start)));
  const folders = new Set(index.map(([path]) => path.slice(0, path.lastIndexOf("/") + 1)));
  for (const folder of folders) fileSystem.mkdirTree(`${LIBRARY}/${folder}`);
  for (const [path, size] of index) {
    fileSystem.writeFile(`${LIBRARY}/${path}`, pack.subarray(start, start + size), {
      canOwn: true,
    });
    start += size;
  }
}
