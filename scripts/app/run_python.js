// Runs program.py in Pyodide, in the folder that has it: run_python.js PYODIDE FOLDER [PACK...]

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import { filesIn, install, LIBRARY } from "../../crokistats/web/static/app/packs.js";

const [pyodideFolder, folder, ...packs] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodideFolder, "pyodide.mjs")).href);
const options = {
  // With a fixed seed, the same source gives the same bytecode.
  env: { PYTHONPATH: LIBRARY, PYTHONHASHSEED: "0" },
  fsInit: (fileSystem) => {
    for (const pack of packs) install(fileSystem, filesIn(gunzipSync(readFileSync(pack))));
  },
};
if (packs.length) {
  options.stdLibURL = join(folder, "no-library.zip");
  writeFileSync(options.stdLibURL, "");
}
try {
  const python = await loadPyodide(options);
  python.mountNodeFS("/folder", folder);
  python.FS.chdir("/folder");
  python.runPython(readFileSync(join(folder, "program.py"), "utf-8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
