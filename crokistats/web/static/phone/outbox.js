// Sheets on their way to the laptop. Each stays on the phone until the laptop says that it is on its disk.
// A sheet is sent whole, with a revision that counts its taps: see club/sheets.py.

function newSheet() {
  const id = [...crypto.getRandomValues(new Uint8Array(8))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return { id, date: today(), revision: 0 };
}

function today() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60000).toISOString().slice(0, 10);
}

class Outbox {
  waiting = new Kept("outbox", {}); // by the sheet's id: its `path`, the `sheet`, and the last revision `saved`
  refusals = new Map();
  hasSaved = false;
  isSending = false;

  // `onReply` is given the path, the sheet and the laptop's reply, which is null for a refusal.
  constructor(laptop, onReply) {
    Object.assign(this, { laptop, onReply });
  }

  get taps() {
    return Object.values(this.waiting.value).reduce((sum, { sheet, saved }) => sum + sheet.revision - saved, 0);
  }

  get refusal() {
    return Object.keys(this.waiting.value).map((id) => this.refusals.get(id)).find(Boolean);
  }

  put(path, sheet) {
    this.waiting.change((all) => (all[sheet.id] = { path, sheet, saved: all[sheet.id]?.saved ?? sheet.revision - 1 }));
    this.flush();
  }

  // Resolves when all that waits has been saved.
  async emptied() {
    while (this.taps && !this.refusal) await pause(50);
  }

  async flush() {
    if (this.isSending) return;
    this.isSending = true;
    while (this.taps) {
      let hasFailed = false;
      for (const { path, sheet } of Object.values(this.waiting.value)) hasFailed = !(await this.send(path, sheet)) || hasFailed;
      if (hasFailed) await pause(RETRY);
    }
    this.isSending = false;
  }

  // Returns whether the sheet was saved.
  async send(path, sheet) {
    let reply = null;
    try {
      reply = await this.laptop.request(path, { body: sheet, isQuick: true });
      this.refusals.delete(sheet.id);
      this.hasSaved = true;
      this.waiting.change((all) => {
        if (all[sheet.id]?.sheet.revision > sheet.revision) all[sheet.id].saved = sheet.revision;
        else delete all[sheet.id];
      });
    } catch (error) {
      if (error instanceof Refused) this.refusals.set(sheet.id, error.message);
    }
    this.onReply(path, sheet, reply);
    return Boolean(reply);
  }
}
