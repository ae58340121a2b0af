// The page: its screens under one bar, and who holds the phone.

import { button, html, say, set } from "../elements.js";
import { AskScreen } from "./ask.js";
import { Refused } from "./back_end.js";
import { TYPICAL_PLAYER } from "./club.js";
import { ignoreDisabledButtons } from "./controls.js";
import { fromLink, showInAddress } from "./link.js";
import { Outbox } from "./outbox.js";
import { PlayScreen } from "./play.js";
import { openPlayers } from "./players.js";
import { PractiseScreen } from "./practise.js";
import { Stored } from "./stored.js";

/** @import { Opened } from "./ask.js" */
/** @import { BackEnd } from "./back_end.js" */
/** @import { Club } from "./views.js" */

/**
 * @typedef {object} Screen
 * @property {HTMLElement} root
 * @property {() => void} enter Called when it is shown, and when the player changes.
 * @property {() => void} leave
 * @property {() => void} redraw
 */

export class App {
  lastScreen = new Stored("screen", "Ask");
  who = button("", () => openPlayers(this), { class: "who" });
  statusLine = html("p", { class: "status", role: "status" });
  /** Why the latest tap could not be stored, if it could not. */
  lostTap = "";

  /**
   * @param {Club} club
   * @param {BackEnd} backEnd
   * @param {(app: App) => Record<string, Screen>} [moreScreens] Those that only this back end has.
   */
  constructor(club, backEnd, moreScreens = () => ({})) {
    this.club = club;
    this.backEnd = backEnd;
    this.outbox = new Outbox(backEnd);
    this.playerName = backEnd.record("player", "");
    /** @type {{ Ask: AskScreen, Play: PlayScreen } & Record<string, Screen>} */
    this.screens = {
      Ask: new AskScreen(this),
      Play: new PlayScreen(this),
      Practise: new PractiseScreen(this),
      ...moreScreens(this),
    };
    /** @type {Screen} */
    this.screen = this.screens.Ask;
    this.tabs = Object.keys(this.screens).map((name) => ({
      name,
      button: button(name, () => this.show(name)),
    }));
  }

  /** Puts the page in the place of the words that it opens with. */
  start() {
    const { backEnd, outbox } = this;
    const buttons = this.tabs.map((tab) => tab.button);
    const bar = html("nav", { class: "tabs" }, ...buttons, this.who);
    document.body.replaceChildren(bar, this.statusLine);
    ignoreDisabledButtons();
    backEnd.onChange = () => this.catchUp();
    outbox.onChange = () => this.redraw();
    outbox.onScore = (sheet, score) => this.screens.Play.takeScore(sheet, score);
    const hasLink = this.followLink(history.state?.ownLink ?? location.hash);
    if (!hasLink) this.show(this.lastScreen.value);
    // Somebody whom a link names may have joined since the page was loaded.
    addEventListener("hashchange", async ({ newURL }) => {
      await this.loadClub();
      this.followLink(new URL(newURL).hash);
    });
    // This event comes when another tab changes what is stored.
    addEventListener("storage", () => this.redraw());
    outbox.flush();
  }

  /** Takes in what has changed behind the page. Another tab may have left sheets to send. */
  catchUp() {
    this.club = { ...this.club, ...this.backEnd.club };
    this.outbox.flush();
    this.redraw();
  }

  /**
   * Makes the change to the records that a tap means, and shows it once it is stored.
   * @param {() => void} edit
   * @returns {Promise<boolean>} Whether it is.
   */
  async keep(edit) {
    try {
      await this.backEnd.keep(edit);
      this.lostTap = "";
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.lostTap = error.message;
    }
    this.outbox.flush();
    this.redraw();
    return !this.lostTap;
  }

  async loadClub() {
    this.club = await this.backEnd.ask("club");
    this.redraw();
  }

  /** The board under tournament rules. */
  get usualBoard() {
    return this.club.rules.tournament.board;
  }

  /** The member who holds the phone, unless a guest does. */
  get member() {
    return this.club.members.find(({ name }) => name === this.playerName.value);
  }

  /** Whom advice is for, as the back end takes it. */
  get player() {
    return this.member?.name ?? TYPICAL_PLAYER;
  }

  /** @param {string} name A member's, or "" for a guest. */
  async become(name) {
    const isKept = await this.keep(() => (this.playerName.value = name));
    if (!isKept) return;
    if (name) this.screens.Play.takeName(name);
    this.screen.enter();
    this.redraw();
  }

  /**
   * Shows the position in a link, and returns whether there is one.
   * @param {string} hash
   */
  followLink(hash) {
    const link = fromLink(hash, this.club);
    if (!link) return false;
    const { unread, ...setUp } = link;
    this.advise({ ...setUp, discs: [] }, unread);
    return true;
  }

  /**
   * @param {Opened} setUp
   * @param {string[]} [unread] The parts of a link that were not understood.
   */
  advise(setUp, unread = []) {
    this.show("Ask");
    this.screens.Ask.open(setUp, unread);
  }

  /** @param {string} name */
  show(name) {
    this.screen.leave();
    this.screen.root.remove();
    this.screen = this.screens[name];
    this.lastScreen.value = name;
    showInAddress("#");
    for (const tab of this.tabs) set(tab.button, { "aria-pressed": tab.name === name });
    document.body.append(this.screen.root);
    this.screen.enter();
    this.redraw();
  }

  redraw() {
    const { member, lostTap } = this;
    const { words, isTrouble = false } = lostTap
      ? { words: `That tap was not saved. ${lostTap}`, isTrouble: true }
      : this.backEnd.status(this.outbox);
    say(this.statusLine, words);
    this.statusLine.classList.toggle("trouble", isTrouble);
    say(this.who, member?.name ?? "Who?");
    set(this.who, { "aria-label": member ? `${member.name}: change player` : "Who are you?" });
    this.screen.redraw();
  }
}
