// Sharing a link, or copying it from a box.

import { html, paragraph, say } from "../elements.js";
import { field, mainButton, openDialog, row } from "./controls.js";

/** @import { Club } from "./views.js" */

const LAPTOPS_OWN_NAMES = ["127.0.0.1", "localhost"];
const FOR_PHONES =
  "It gives this answer on any phone that can reach the laptop. It holds the club's key, " +
  "with which the club's records can be seen and changed, so share it only in the club.";
const FOR_ANYONE =
  "Whoever opens it sees this answer. It holds both players' names and skills, and no records.";
const FOR_THE_LAPTOP = "Only this laptop can open it, since no phones have been let in.";

/**
 * Shares the page's address. A served page's holds the club's key, so it is shown with a warning.
 * @param {Club} club
 */
export async function shareLink(club) {
  if (!club.is_device || !navigator.share) return openLink(club);
  try {
    await navigator.share({ title: "A crokinole position", url: location.href });
  } catch (error) {
    if (!isDismissal(error)) openLink(club);
  }
}

/**
 * Returns whether a share failed only because the player closed its sheet.
 * @param {unknown} error
 */
export const isDismissal = (error) => error instanceof Error && error.name === "AbortError";

/**
 * Opens a box with the page's address, as other phones must give it.
 * @param {Club} club
 */
function openLink(club) {
  const isOnLaptop = LAPTOPS_OWN_NAMES.includes(location.hostname);
  const page = isOnLaptop && club.phones_address ? club.phones_address : location.href;
  const value = new URL(location.hash, page).href;
  const address = html("input", { type: "text", readonly: "", value });
  const copy = mainButton("Copy", () => {
    address.select();
    // The newer `navigator.clipboard` needs HTTPS.
    const isCopied = document.execCommand("copy");
    say(copy, isCopied ? "Copied" : "Select it, and copy it");
  });
  const forClub = club.phones_address ? FOR_PHONES : FOR_THE_LAPTOP;
  openDialog(
    "A link to this position",
    field("The link", address),
    row(copy),
    paragraph("faint", club.is_device ? FOR_ANYONE : forClub),
  );
}
