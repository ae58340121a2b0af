// A review or a report: the laptop writes it, and the phone shows its opening and links to it.

class Writing {
  root = html("div", { "aria-live": "polite" });
  job = new Latest(() => this.job.error && this.showError());
  question = null;

  // `kind` is "review" or "report".
  constructor(app, kind) {
    Object.assign(this, { app, kind });
  }

  clear() {
    this.job.stop();
    this.question = null;
    this.root.replaceChildren();
  }

  ask(question) {
    const { laptop, outbox } = this.app;
    this.question = question;
    this.root.replaceChildren(paragraph("faint", `Writing the ${this.kind}. That can take half a minute…`));
    this.job.start(async (signal) => {
      await outbox.emptied();
      const { ticket } = await laptop.ask(this.kind, question, signal);
      const { lines, files } = await laptop.redeem(ticket, signal);
      this.root.replaceChildren(row(...files.map((file) => this.link(file))), ...paragraphs(lines));
    });
  }

  link(file) {
    const label = file.endsWith(".pdf") ? "As a PDF" : `Open the ${this.kind}`;
    return html("a", { class: "button", href: addressOf(`/reports/${file}`), target: "_blank" }, label);
  }

  showError() {
    this.root.replaceChildren(paragraph("error", this.job.error), row(button("Try again", () => this.ask(this.question))));
  }
}
