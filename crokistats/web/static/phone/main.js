// Starts the page that `crokistats serve` sends.

import { paragraph, say } from "../elements.js";
import { App } from "./app.js";
import { Laptop } from "./laptop.js";

// Older browsers lack this, and keep the words that the page opens with.
if ("findLast" in Array.prototype) {
  const laptop = new Laptop();
  const opening = paragraph("opening", "Waiting for the laptop…");
  document.body.replaceChildren(opening);
  laptop
    .ask("club")
    .then((club) => {
      new App(club, laptop).start();
      laptop.keepInTouch();
    })
    .catch((error) => say(opening, error.message));
}
