// The game's units, which all of this tab's tools show.
import { editor, el, field, follow, input, openDialog, redrawPanel, select } from "../../editor.js";

/** As the server describes it, with `units` lacking the versions that layers make. */
export let catalog;
let byId = new Map();
const filter = { words: "", nation: "" };

follow("units", () => editor.tool?.tab === "pieces" && editor.game && {}, (answer) => {
  byId = new Map(answer.units.map((unit) => [unit.id, unit]));
  catalog = { ...answer, units: answer.units.filter(({ versionOf }) => !versionOf) };
  if (!catalog.nations.includes(filter.nation)) filter.nation = "";
  redrawPanel();
});

export const findUnit = (id) => byId.get(id);

/** The address of what a unit shows once it has lost so many steps. */
export const locateFace = ({ faces }, step = 0) => faces[Math.min(step, faces.length - 1)];

export function makeFace(unit, step = 0) {
  return el("img.face", { loading: "lazy", draggable: false, alt: "", src: locateFace(unit, step) });
}

/** The units that pass the filter. */
export function listFiltered() {
  const words = filter.words.toLowerCase().split(/\s+/);
  return catalog.units.filter(({ id, name, nation, type, size, factors }) => {
    const text = [id, name, type, size, factors].join(" ").toLowerCase();
    return (!filter.nation || nation === filter.nation) && words.every((word) => text.includes(word));
  });
}

export const describeFilter = () => JSON.stringify(filter);

/** A box to search in, and a choice of nation. */
export function makeFilter() {
  const change = (key, value) => {
    filter[key] = value;
    redrawPanel();
  };
  const search = input("search", filter.words, null, {
    type: "search",
    placeholder: "Find a unit",
    ariaLabel: "Find a unit",
    oninput: ({ target }) => change("words", target.value),
  });
  const nations = [{ value: "", label: "All nations" }, ...catalog.nations];
  const choice = select("filter", nations, filter.nation, (nation) => change("nation", nation));
  return [search, catalog.nations.length > 1 && Object.assign(choice, { ariaLabel: "Show the units of" })];
}

export const listNationChoices = () => [{ value: "", label: "None" }, ...catalog.nations];

let lastNation;

/** Gives {name, nation}, or null. */
export async function askNewUnit(preview) {
  const nation = lastNation ?? catalog.nations[0];
  const body = [
    preview,
    field("Name", input("name", "", null, { required: true })),
    catalog.nations.length > 0 && field("Nation", select("nation", listNationChoices(), nation)),
  ];
  const typed = await openDialog({ title: "Add a unit", body, confirm: "Add" });
  lastNation = typed?.nation ?? lastNation;
  return typed;
}
