// Shows the counters as they will be built, and changes a unit's row.
import {
  addTool,
  button,
  chooseTool,
  count,
  edit,
  el,
  field,
  fill,
  hint,
  input,
  redrawPanel,
  row,
  section,
  select,
  swatch,
} from "../../editor.js";
import {
  askNewUnit,
  catalog,
  describeFilter,
  findUnit,
  listFiltered,
  listNationChoices,
  makeFace,
  makeFilter,
} from "./units.js";

const LARGEST_SHOWN = 110;

const gallery = el("div.gallery");
let shown = {}; // the catalog and the filter that the gallery was made from
let chosen; // an id

addTool({
  tab: "pieces",
  id: "counters",
  name: "Counters",
  key: "c",
  icon: "M4 4h16v16H4zM8 8h8v5H8zM8 8l8 5M16 8l-8 5M9 16.5h6",
  help: "The counters as they will be built. Click one to change its row in your table.",
  cancel: () => choose(undefined),
  stage: makeStage,
  panel: () => catalog && makePanel(),
});

function choose(id) {
  chosen = id;
  redrawPanel();
}

function makeStage() {
  if (catalog?.units.length === 0) return makeWelcome();
  if (catalog && (shown.catalog !== catalog || shown.filter !== describeFilter())) {
    shown = { catalog, filter: describeFilter() };
    const groups = [...Map.groupBy(listFiltered(), ({ nation }) => nation)];
    fill(gallery, groups.length ? groups.map(makeGroup) : hint("No unit matches."));
  }
  for (const tile of gallery.querySelectorAll("button")) tile.ariaPressed = tile.dataset.unit === chosen;
  return gallery;
}

function makeWelcome() {
  return el(
    "div.card",
    el("h2", "This game has no units yet"),
    el("p", "Hexwright draws a counter for each row of your table, or cuts it from your own sheet."),
    el(
      "div.chips",
      button("Add a unit table", () => chooseTool("unit-table"), { look: "primary" }),
      button("Cut a counter sheet", () => chooseTool("sheet")),
    ),
  );
}

function makeGroup([nation, units]) {
  const title = el("h3", swatch(units[0].color), nation ?? "No nation", el("span.detail", units.length));
  return el("section", title, el("div", units.map(makeTile)));
}

function makeTile(unit) {
  const copies = unit.count !== 1 && el("span.detail", ` × ${unit.count ?? "∞"}`);
  return el(
    "button.tile",
    { dataset: { unit: unit.id }, title: unit.name, onclick: () => choose(unit.id) },
    el("span.faces", makeFaces(unit, 2)),
    el("span.caption", unit.name, copies),
  );
}

// Pixel for pixel, as far as there is room.
function makeFaces(unit, most) {
  const share = Math.min(1, LARGEST_SHOWN / Math.max(...unit.pixels));
  const [width, height] = unit.pixels.map((side) => `${side * share}px`);
  return unit.faces.slice(0, most).map((_, step) => {
    const face = makeFace(unit, step);
    Object.assign(face.style, { width, height });
    return face;
  });
}

function makePanel() {
  const unit = findUnit(chosen);
  return [catalog.units.length > 0 && row(makeFilter()), unit ? describeUnit(unit) : describeAll()];
}

function describeAll() {
  const resize = (text) => edit("set-counter-size", { pixels: text ? Number(text) : null });
  const limits = { type: "number", min: 24, max: 400, placeholder: `${catalog.usualSize}, to suit the map` };
  return section(
    count(catalog.units.length, "unit"),
    button("Add a unit…", addUnit, { icon: "plus" }),
    field("Width of a counter, in pixels", input("counter size", catalog.counterSize, resize, limits)),
  );
}

async function addUnit() {
  const before = new Set(catalog.units.map(({ id }) => id));
  const typed = await askNewUnit();
  if (typed && await edit("add-unit", typed)) choose(catalog.units.find(({ id }) => !before.has(id))?.id);
}

function describeUnit(unit) {
  const change = (cells) => edit("change-unit", { unit: unit.id, cells });
  const box = (column, value = unit[column]) => input(column, value, (text) => change({ [column]: text }));
  const choice = (column, choices) =>
    select(column, choices, unit[column] ?? "", (value) => change({ [column]: value }));
  const hasImages = unit.images.some(Boolean);
  return [
    el("div.preview", makeFaces(unit, 4)),
    section(
      "",
      field("Name", box("name")),
      row(
        field("Nation", choice("nation", listNationChoices())),
        field("Kind", choice("kind", catalog.kinds)),
      ),
      row(
        field("Type", suggest(box("type"), catalog.types)),
        field("Size", suggest(box("size"), catalog.sizes)),
      ),
      row(
        field("Factors", box("factors")),
        !unit.hasStatedSteps && field("Reduced", box("reduced")),
        field("Copies", box("count", unit.count ?? "unlimited")),
      ),
      hint(`Its id is ${unit.id}. It is written in ${unit.written}.`),
      el(
        "div.chips",
        hasImages && button("Draw it instead", () => change({ image: "", reduced_image: "" })),
        button("Remove", () => edit("remove-unit", { unit: unit.id }), { look: "danger", icon: "trash" }),
        button("Done", () => choose(undefined)),
      ),
    ),
  ];
}

function suggest(box, words) {
  const id = `${box.name}-words`;
  box.setAttribute("list", id);
  return [box, el("datalist", { id }, words.map((word) => new Option(word)))];
}
