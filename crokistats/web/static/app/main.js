// Starts the app, whose engine is on the phone. The build fills in what is between double braces.

import { App } from "../phone/app.js";
import { Database } from "./database.js";
import { Device } from "./device.js";
import { Engine } from "./engine.js";
import { Installation } from "./installation.js";
import { RecordsScreen } from "./records.js";

/** @import { Club } from "../phone/views.js" */

/** The board, the rules and the drills, so that the page can be used before the engine is up. */
const OPENING = /** @type {Club} */ (/** @type {unknown} */ ("{{opening}}"));
// A module whose one function has a SIMD instruction, which the engine needs.
const PROBE = "AGFzbQEAAAABBQFgAAF7AwIBAAoKAQgAQQD9D/1iCw==";

function canRunEngine() {
  const module = Uint8Array.from(atob(PROBE), (letter) => letter.charCodeAt(0));
  const hasLibrary = "DecompressionStream" in window && "findLast" in Array.prototype;
  return hasLibrary && "WebAssembly" in window && WebAssembly.validate(module);
}

async function start() {
  const database = new Database();
  await database.open();
  const installation = new Installation();
  const installed = installation.start(() => device.reach("downloading"));
  /** @type {Device} */
  const device = new Device(database, async () => {
    await installed;
    if (installation.isWhole) device.reach("starting");
    return new Engine("{{worker.js}}", (progress) => installation.showProgress(progress));
  });
  const app = new App({ ...OPENING, ...device.club }, device, (app) => ({
    Records: new RecordsScreen(app, device, installation),
  }));
  installation.onChange = () => {
    device.needsNetwork = !installation.isWhole && !installation.isBusy;
    app.redraw();
  };
  app.start();
  app.statusLine.after(installation.bar, installation.updateButton);
  const engine = await device.engine;
  installation.bar.hidden = true;
  if (engine) await app.loadClub();
}

// A browser that cannot is left with the words that the page opens with.
if (canRunEngine()) start();
