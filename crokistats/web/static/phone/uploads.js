// Sending a photo or a film, and showing what was read from it.

// A button that opens the phone's camera or its pictures.
function fileButton(label, accept, take) {
  const change = () => {
    if (input.files[0]) take(input.files[0]);
    input.value = "";
  };
  const input = html("input", { type: "file", accept, hidden: "", change });
  return { button: button(label, () => input.click()), input };
}

// Checked here too, since a browser that is still sending cannot hear the laptop's refusal.
function checkSize(file, most) {
  if (file.size > most) throw new Refused(413, `That file is over the limit of ${most / 1e6} MB. Send a smaller one.`);
}

const readingPicture = (src) => html("img", { class: "reading", src, alt: "The picture, with what was found drawn on it" });

// A button that reads a photo, and gives its discs to `use` once the player has said which colour is theirs.
function photoButton(app, use) {
  return fileButton("Photo", "image/*", (file) => {
    const content = html("div", { "aria-live": "polite" }, paragraph("", "Reading the photo…"));
    const reading = new Latest(() => reading.error && content.replaceChildren(paragraph("error", reading.error)));
    const dialog = set(openDialog("What the photo shows", content), { close: () => reading.stop() });
    reading.start(async (signal) => {
      checkSize(file, app.club.limits.photo);
      const { picture, lines, choices } = await app.laptop.request("photo", { body: file, signal });
      const choose = (discs) => () => {
        dialog.close();
        use(discs);
      };
      content.replaceChildren(
        readingPicture(picture),
        row(...choices.map(({ label, discs }) => button(label, choose(discs), { class: "main" }))),
        paragraph("faint", "Your seat is taken to be at the bottom. Afterwards, drag any disc that is wrong."),
        ...paragraphs(lines),
      );
    });
  });
}

// The controls that measure a stroke or the board from a film. A film that is being read outlives a reload.
class Filming {
  ticket = new Kept("film", null);
  slowed = setOptions(menu(), [["1", "Normal"], ...["2", "4", "8"].map((times) => [times, `Slow motion, ${times} times`])], "1");
  result = html("div", { "aria-live": "polite" });
  job = new Latest(() => this.job.error && this.result.replaceChildren(paragraph("error", this.job.error)));

  constructor(app) {
    this.app = app;
    const stroke = fileButton("Measure my stroke", "video/*", (file) => this.send(file, { player: app.member.name }));
    const board = fileButton("Measure the board", "video/*", (file) => this.send(file, {}));
    this.strokeButton = stroke.button;
    this.nodes = [
      row(stroke.button, board.button),
      this.result,
      paragraph("faint", "Fix a phone above the board, with all of it in view. For your stroke, film 30 open 20s. For the board, film a round."),
      field("The film's speed", this.slowed),
      stroke.input,
      board.input,
    ];
    if (this.ticket.value) this.job.start((signal) => this.read(signal));
  }

  send(file, query) {
    this.result.replaceChildren(paragraph("", "Sending the film. Keep this page open."));
    this.job.start(async (signal) => {
      checkSize(file, this.app.club.limits.film);
      const options = { body: file, query: { ...query, slowed: this.slowed.value }, signal };
      this.ticket.value = (await this.app.laptop.request("film", options)).ticket;
      await this.read(signal);
    });
  }

  async read(signal) {
    const ticket = this.ticket.value;
    this.result.replaceChildren(paragraph("", "Reading the film. That takes about as long as it plays."));
    try {
      const reading = await this.app.laptop.redeem(ticket, signal);
      this.result.replaceChildren(row(button("See what the film shows", () => this.open(ticket, reading), { class: "main" })));
    } catch (error) {
      if (!signal.aborted) this.ticket.value = null;
      throw error;
    }
  }

  open(ticket, { picture, lines, offers }) {
    const keep = (offer) => () => {
      dialog.close();
      this.job.start(async (signal) => {
        await this.app.laptop.ask("keep", { ticket, offer }, signal);
        this.ticket.value = null;
        await this.app.loadClub();
        this.result.replaceChildren(paragraph("", "Kept. Advice uses it from now on."));
      });
    };
    const offered = offers.flatMap(({ label, words }, index) => [...paragraphs([words]), row(button(label, keep(index), { class: "main" }))]);
    const dialog = openDialog("What the film shows", readingPicture(picture), ...paragraphs(lines), ...offered);
  }
}
