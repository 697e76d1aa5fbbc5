// The list from which a terrain, a feature or a nation is chosen, and the dialogs that define them.
import {
  button,
  el,
  field,
  hint,
  input,
  notice,
  openDialog,
  redrawPanel,
  row,
  swatch,
} from "../../editor.js";
import { findNamed, ground, isPlainKey, save } from "./ground.js";

const PENCIL = "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5";
const KEYED_CHOICES = 9;
const FIRST_COLOR = "#7f9cc4";

/**
 * One of `list()` is always chosen, if there is any. `define(kind)` changes one or, given none, adds one and
 * gives its name. Where there is nothing to change, `remove(kind)` is offered in place of that.
 */
export class Chooser {
  #name;

  constructor({ title, noun, list, describe, define, remove, advice }) {
    Object.assign(this, { title, noun, list, describe, define, remove, advice });
  }

  get chosen() {
    return findNamed(this.list(), this.#name) ?? this.list()[0];
  }

  choose(name) {
    this.#name = name;
    redrawPanel();
  }

  /** Choose by a digit, and tell whether the key was one. */
  keydown(event) {
    const kind = /^[1-9]$/.test(event.key) && isPlainKey(event) && this.list()[event.key - 1];
    if (kind) this.choose(kind.name);
    return Boolean(kind);
  }

  async add() {
    const name = await this.define();
    if (name) this.choose(name);
  }

  /** The chosen one. If there is none to choose, the user is asked to define one. */
  require() {
    if (!this.chosen && ground.map) this.add();
    return this.chosen;
  }

  render() {
    const title = `New ${this.noun}`;
    const adder = button("New", () => this.add(), { look: "quiet", icon: "plus", title, ariaLabel: title });
    const kinds = this.list();
    const choices = el("div.palette.kinds", kinds.map((kind, place) => this.#renderChoice(kind, place)));
    const advice = ground.map && notice("note", this.advice);
    return el(
      "section.section",
      el("header.titled", el("h3", this.title), adder),
      kinds.length ? choices : advice,
    );
  }

  #renderChoice(kind, place) {
    const isChosen = kind.name === this.chosen.name;
    const choice = el(
      "button",
      { type: "button", ariaPressed: isChosen, ariaLabel: kind.name, onclick: () => this.choose(kind.name) },
      kind.color && swatch(kind.color),
      el("span.label", kind.label ?? kind.name),
      el("span.detail", this.describe(kind)),
      place < KEYED_CHOICES && el("kbd", place + 1),
    );
    const [verb, icon, run] = this.remove
      ? ["Remove", "trash", this.remove]
      : ["Change", PENCIL, this.define];
    const title = `${verb} ${kind.name}`;
    return el("div", choice, kind.name && button("", () => run(kind), { look: "quiet", icon, title }));
  }
}

export function describeCost({ move, passable, adds, kind }) {
  if (!passable || move === "no") return "barred";
  if (!move) return "";
  return `${adds || kind === "edge" ? "+" : ""}${move} MP`;
}

/** A box to type in, which suggests some words. */
export function suggesting(name, value, words, properties) {
  const box = input(name, value, null, properties);
  const list = el("datalist", { id: `words-for-${name}` }, words.map((word) => new Option(word)));
  box.setAttribute("list", list.id);
  return [box, list];
}

export const tick = (name, label, checked) =>
  el("label.checkbox", el("input", { type: "checkbox", name, checked }), label);

/** A button in a dialog's body that closes the dialog, and then does something else. */
export function dialogAction(text, run) {
  const onclick = ({ target }) => {
    target.closest("dialog").close();
    run();
  };
  return el("div.dialog-action", button(text, onclick, { look: "danger", icon: "trash" }));
}

function makeNameField(kind, usual) {
  const unused = usual.filter((name) => !findNamed([...ground.terrains, ...ground.features], name));
  return !kind && field("Name", suggesting("name", "", unused, { required: true }));
}

function makeColorField(kind) {
  const automatic = tick("automatic", "Choose it for me", !kind?.hasOwnColor);
  const oninput = () => automatic.firstChild.checked = false;
  const picker = input("color", kind?.color ?? FIRST_COLOR, null, { type: "color", oninput });
  return el("div.color-field", field("Colour", picker), automatic);
}

function makeCostFields(kind, label, placeholder, barred) {
  const classes = Object.entries(kind?.classes ?? {}).map(([name, cost]) => `${name} ${cost}`);
  const rules = { placeholder, pattern: "[0-9.,\\/½¼¾⅓ ]+|no", title: "A number, such as 2 or 1/2" };
  return [
    row(field(label, input("move", kind?.move, null, rules)), makeColorField(kind)),
    classes.length > 0 && hint(`The costs for classes of unit stay as they are: ${classes.join(", ")}.`),
    barred && tick("barred", barred, kind && !kind.passable),
  ];
}

// Show the dialog, and save those of the keys that `read(values)` gives that the user has changed.
async function define({ kind, noun, section, action, body, read, fixed }) {
  const remover = kind && dialogAction("Remove", () => save("remove-kind", { section, name: kind.name }));
  const title = kind ? `Change ${kind.name}` : `New ${noun}`;
  const asking = openDialog({ title, body: [body, remover], confirm: kind ? "Save" : "Add" });
  const readAll = (values) => ({ ...read(values), color: values.automatic ? "" : values.color });
  const before = readAll(Object.fromEntries(new FormData(document.querySelector("dialog[open] form"))));
  const values = await asking;
  if (!values) return undefined;
  const changed = Object.entries(readAll(values)).filter(([key, value]) => !kind || value !== before[key]);
  const name = kind?.name ?? tidy(values.name);
  return await save(action, { name, is_new: !kind, ...fixed, ...Object.fromEntries(changed) }) && name;
}

export const tidy = (name) => name.trim().replace(/\s+/g, " ");
const readCosts = ({ move, barred }) => ({ move: move.trim(), passable: barred ? "no" : "" });

const USUAL_TERRAINS = "clear woods town city hills mountain rough marsh desert lake sea".split(" ");

export const defineTerrain = (kind) =>
  define({
    kind,
    noun: "terrain",
    section: "terrain",
    action: "define-terrain",
    body: [
      makeNameField(kind, USUAL_TERRAINS),
      makeCostFields(kind, "Movement points to enter", "1", "Units cannot enter it"),
      tick("adds", "It lies on top of other terrain, and adds its cost", kind?.adds),
    ],
    read: (values) => ({ ...readCosts(values), adds: values.adds ? "yes" : "" }),
  });

const FEATURE_WORDS = {
  edge: {
    noun: "kind of hexside",
    usual: ["river", "stream", "major river", "canal", "cliff", "wall", "border"],
    cost: ["Extra points to cross", "0", "Units cannot cross it, except by a road"],
  },
  link: {
    noun: "kind of road",
    usual: ["road", "highway", "track", "railway", "bridge", "ferry"],
    cost: ["Movement points along it", "As the terrain"],
  },
};

/** `type` is "edge" or "link". */
export const defineFeature = (type, kind) =>
  define({
    kind,
    noun: FEATURE_WORDS[type].noun,
    section: "features",
    action: "define-feature",
    body: [makeNameField(kind, FEATURE_WORDS[type].usual), makeCostFields(kind, ...FEATURE_WORDS[type].cost)],
    read: readCosts,
    fixed: { kind: type },
  });

export function defineNation(kind) {
  const side = suggesting("side", kind?.side, ground.sides, { placeholder: "None, for a neutral" });
  return define({
    kind,
    noun: "nation",
    section: "nations",
    action: "define-nation",
    body: [makeNameField(kind, []), row(field("Side", side), makeColorField(kind))],
    read: ({ side }) => ({ side: side.trim() }),
  });
}
