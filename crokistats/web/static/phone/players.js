// The box in which a player says who they are, joins the club, or invites another phone.

import { html, paragraph, say } from "../elements.js";
import { memberOptions } from "./club.js";
import { field, menu, openDialog, setOptions } from "./controls.js";
import { LatestJob } from "./latest_job.js";
import { basisOfAdvice } from "./progress.js";

/** @import { App } from "./app.js" */
/** @import { Option } from "./controls.js" */
/** @import { Club } from "./views.js" */

const LONGEST_NAME = 40;
/** @type {Option[]} */
const RATE_OPTIONS = [1, 2, 3, 4, 5, 6, 7, 8, 9].map((made) => [`${made / 10}`, `About ${made}`]);

/** @param {App} app */
export async function openPlayers(app) {
  const choose = (/** @type {string} */ name) => {
    app.become(name);
    dialog.close();
  };
  const members = menu(choose);
  const showMembers = () =>
    setOptions(members, [["", "A guest"], ...memberOptions(app.club)], app.member?.name ?? "");
  const dialog = openDialog(
    "Who are you?",
    field("I am", members),
    basisOfAdvice(app),
    joiningForm(app, choose),
    ...app.club.notes.map((note) => paragraph("error", note)),
    ...(app.club.is_device ? [] : [html("h3", {}, "Another phone"), invitation(app.club)]),
  );
  showMembers();
  // Somebody may have joined on another phone since the page was loaded.
  await app.loadClub();
  showMembers();
}

/**
 * @param {App} app
 * @param {(name: string) => void} onJoin
 */
function joiningForm(app, onJoin) {
  const name = html("input", {
    type: "text",
    maxlength: LONGEST_NAME,
    autocomplete: "off",
    autocapitalize: "words",
  });
  const rate = setOptions(menu(), RATE_OPTIONS, "0.5");
  const message = html("p", { class: "error", role: "alert" });
  const add = html("button", { class: "main" }, "Add me");
  const job = new LatestJob((error) => {
    say(add, "Add me");
    say(message, error);
  });
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    say(message, "");
    say(add, "Adding you…");
    job.start(async (signal) => {
      const request = { name: name.value, rate: Number(rate.value) };
      const member = await app.backEnd.ask("players", request, signal);
      await app.loadClub();
      onJoin(member.name);
    });
  };
  return html(
    "form",
    { submit },
    html("h3", {}, "New here?"),
    field("Your name", name),
    field("Of 10 shots at an empty board, how many drop?", rate),
    add,
    message,
  );
}

/** @param {Club} club */
function invitation({ invitation: code }) {
  if (code) {
    return html("img", { class: "code", src: code, alt: "A QR code of this page's address" });
  }
  return paragraph(
    "faint",
    "Only the laptop can open this page. To let phones in, start it with ",
    html("code", {}, "crokistats serve --lan"),
  );
}
