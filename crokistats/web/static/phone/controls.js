// The plain controls that every screen is made of, and what a phone remembers.

const paragraph = (name = "", ...words) => html("p", { class: name }, ...words);
const paragraphs = (lines) => lines.map((line) => paragraph("lines", line));
const row = (...controls) => html("div", { class: "row" }, ...controls);
const field = (label, control) => html("label", {}, html("span", {}, label), set(control, { "aria-label": label }));
const dashed = (pair) => pair.join("–");
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

// Text is left alone unless it changes, so that a screen reader does not say it again.
function say(element, words = "") {
  if (element.textContent !== words) element.textContent = words;
}

// A button that cannot be used keeps the focus, which `disabled` would lose.
function enable(control, isEnabled) {
  set(control, { "aria-disabled": !isEnabled });
}
addEventListener("click", (event) => event.target.closest("button[aria-disabled=true]") && event.stopPropagation(), true);

// `options` are pairs of a value and a label.
function setOptions(select, options, value) {
  const shown = [...select.options].map((option) => [option.value, option.textContent]);
  if (!isSame(shown, options)) select.replaceChildren(...options.map(([each, label]) => html("option", { value: each }, label)));
  if (select.value !== value) select.value = value;
  return select;
}

const menu = (choose = () => {}, attributes = {}) => html("select", { change: (event) => choose(event.target.value), ...attributes });

// A count between a minus and a plus. `change` is given the new count.
class Stepper {
  count = 0;
  shown = html("output");

  constructor(label, change) {
    this.less = button("−", () => change(this.count - 1), { "aria-label": `${label}: one less` });
    this.more = button("+", () => change(this.count + 1), { "aria-label": `${label}: one more` });
    this.root = html("div", { class: "stepper" }, html("span", {}, label), this.less, this.shown, this.more);
  }

  show(count, most) {
    this.count = count;
    say(this.shown, String(count));
    enable(this.less, count > 0);
    enable(this.more, count < most);
  }
}

// A row of buttons, each of which shows its own part. `parts` has the nodes of each by its label.
class Tabs {
  constructor(parts, onChange = () => {}) {
    this.onChange = onChange;
    this.tabs = Object.entries(parts).map(([label, nodes]) => ({
      label,
      button: button(label, () => this.choose(label)),
      part: html("section", { class: "part", "aria-label": label }, ...nodes),
    }));
    const bar = html("div", { class: "tabs" }, ...this.tabs.map((tab) => tab.button));
    this.root = html("div", { class: "panel" }, bar, ...this.tabs.map((tab) => tab.part));
    this.show(this.tabs[0].label);
  }

  show(label) {
    this.chosen = label;
    for (const tab of this.tabs) {
      set(tab.button, { "aria-pressed": tab.label === label });
      tab.part.hidden = tab.label !== label;
    }
  }

  choose(label) {
    this.show(label);
    this.onChange();
  }
}

// Opens a box over the page, and returns it.
function openDialog(title, ...nodes) {
  const close = button("Close", () => dialog.close());
  const dialog = html("dialog", { "aria-label": title, close: () => dialog.remove() });
  dialog.append(html("div", { class: "heading" }, html("h2", {}, title), close), html("div", { class: "part" }, ...nodes));
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

// A value that outlives a reload. It is read afresh each time, because another tab may have changed it.
class Kept {
  constructor(name, otherwise) {
    this.name = `crokistats-1-${KEY}-${name}`;
    this.otherwise = JSON.stringify(otherwise);
  }

  get value() {
    try {
      return JSON.parse(this.unstored ?? localStorage.getItem(this.name) ?? this.otherwise);
    } catch {
      return JSON.parse(this.unstored ?? this.otherwise);
    }
  }

  set value(value) {
    try {
      localStorage.setItem(this.name, JSON.stringify(value));
      this.unstored = null;
    } catch {
      this.unstored = JSON.stringify(value); // the browser's storage is full or forbidden
    }
  }

  change(edit) {
    const value = this.value;
    edit(value);
    this.value = value;
  }
}
