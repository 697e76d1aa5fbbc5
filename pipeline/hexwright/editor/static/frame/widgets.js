// The parts that panels are made of. A string is always set as text, never as HTML.
import { icon } from "./icons.js";

export const byId = (id) => document.getElementById(id);

/** An element, as in el("p.hint", {title: "…"}, "text"). Properties are optional, and empty children left out. */
export function el(kind, ...contents) {
  const [tag, ...classes] = kind.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  if (contents[0]?.constructor === Object) {
    const { style, dataset, ...properties } = contents.shift();
    Object.assign(made.style, style);
    Object.assign(made.dataset, dataset);
    for (const [name, value] of Object.entries(properties)) if (value !== undefined) made[name] = value;
  }
  fill(made, contents);
  return made;
}

export function fill(parent, ...contents) {
  parent.replaceChildren(...contents.flat(Infinity).filter((child) => child || child === 0));
}

/** `look` is "primary", "quiet" or "danger". `icon` is a name in icons.js, or path data. */
export function button(text, onclick, { look, icon: picture, ...properties } = {}) {
  const kind = ["button.button", look, !text && "icon-only"].filter(Boolean).join(".");
  const ariaLabel = text ? undefined : properties.title;
  return el(kind, { type: "button", onclick, ariaLabel, ...properties }, picture && icon(picture), text);
}

export const section = (title, ...contents) => el("section.section", title && el("h3", title), contents);
export const row = (...contents) => el("div.row", contents);
export const hint = (...contents) => el("p.hint", contents);
export const swatch = (color) => el("span.swatch", { style: { background: color } });
export const field = (label, control) => el("label.field", el("span", label), control);
/** `level` is "error", "warning", "note" or "good". */
export const notice = (level, ...contents) => el(`div.notice.${level}`, contents);
export const count = (n, one, many = `${one}s`) => `${n.toLocaleString("en")} ${n === 1 ? one : many}`;

/** A box to type in. By its `name` it keeps the focus, and what is half typed, when the panel is redrawn. */
export function input(name, value, onchange, properties = {}) {
  const changed = (event) => onchange?.(event.target.value);
  return el("input", {
    name,
    defaultValue: value ?? "",
    autocomplete: "off",
    onchange: changed,
    ...properties,
  });
}

/** A box for several lines. */
export function textArea(name, value, onchange) {
  return el("textarea", { name, rows: 3, onchange: (event) => onchange(event.target.value) }, value);
}

export function checkbox(label, checked, onchange) {
  const box = el("input", { type: "checkbox", name: label, checked, onchange: () => onchange(box.checked) });
  return el("label.checkbox", box, label);
}

// A choice is a string, or {value, label, color, detail}.
const spellOut = (choice) => (typeof choice === "string" ? { value: choice } : choice);

export function select(name, choices, chosen, onchange) {
  const all = choices.map(spellOut);
  const options = all.map(({ value, label }) => new Option(label ?? value, value, false, value === chosen));
  return el(
    "select",
    { name, onchange: (event) => onchange?.(all[event.target.selectedIndex].value) },
    options,
  );
}

/** A few choices side by side, of which one is pressed. */
export const segments = (choices, chosen, onchange) => offer("div.segments", choices, chosen, onchange);
/** Choices one below another, such as the terrains. */
export const palette = (choices, chosen, onchange) => offer("div.palette", choices, chosen, onchange);

function offer(kind, choices, chosen, onchange) {
  const group = el(kind, { role: "group" });
  for (const { value, label, color, detail } of choices.map(spellOut)) {
    const onclick = () => {
      for (const other of group.children) other.ariaPressed = other === choice;
      onchange(value);
    };
    const parts = [color && swatch(color), el("span.label", label ?? value), el("span.detail", detail)];
    const choice = el("button", { type: "button", ariaPressed: value === chosen, onclick }, parts);
    group.append(choice);
  }
  return group;
}

/** Load a tool's own style sheet: addStyle(import.meta.resolve("./style.css")). */
export function addStyle(href) {
  document.head.append(el("link", { rel: "stylesheet", href }));
}
