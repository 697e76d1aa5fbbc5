// Cuts a counter sheet over its picture, and pairs the cuts with units.
import {
  addTool,
  button,
  checkbox,
  chooseFile,
  count,
  dropZone,
  edit,
  editor,
  el,
  field,
  follow,
  HIGHLIGHT,
  hint,
  icon,
  input,
  measureBounds,
  notice,
  openDialog,
  readDropped,
  redrawPanel,
  row,
  section,
  segments,
  select,
} from "../../editor.js";
import { findCenter, holds, SheetView, traceBoxes } from "./sheet_view.js";
import { askNewUnit, catalog, findUnit, listFiltered, makeFace, makeFilter } from "./units.js";

const WAYS = [{ value: "pair", label: "Pair" }, { value: "cut", label: "Cut by hand" }];
const NEW_UNIT = Symbol("a new unit");
// In screen pixels. A smaller drag is a click.
const SMALLEST_BLOCK = 6;

let wanted = null; // the name of the sheet to show
let known; // as the server describes the sheets
let way = "pair";
let next; // the id of the unit that the next cut goes to, or NEW_UNIT
let press; // {start, last}
let pointed;
let owners = new Map(); // the unit that has each image
const unsaved = new Set(); // cuts

const view = new SheetView((cut) => owners.get(cut.image)?.name, drawOver);

const tool = addTool({
  tab: "pieces",
  id: "sheet",
  name: "Sheet",
  key: "x",
  icon: "M6 9a3 3 0 100-6 3 3 0 000 6zM6 21a3 3 0 100-6 3 3 0 000 6zM8.3 8L20 19M8.3 16L20 5",
  help:
    "Drop a counter sheet. Then click each unit's counter on it, or drag over many to pair them in order.",
  keys: { Shift: "Hold it to pair a cut as the reduced side" },
  drop: addSheet,
  cancel: () => view.viewer.cancelPress(),
  keydown(event) {
    if (event.key === "Home" && known?.sheet) view.fit();
    else view.viewer.pressKey(event);
    return event.defaultPrevented || event.key === "Home";
  },
  stage: makeStage,
  panel: () => known && catalog && makePanel(),
});

const update = follow("sheets", () => editor.tool === tool && { sheet: wanted }, (answer) => {
  known = answer;
  if (known.sheet) view.show(known.sheet);
  redrawPanel();
});

view.viewer.handler = {
  down(point) {
    press = { start: point, last: point };
  },
  drag(point) {
    press.last = point;
    view.viewer.redraw();
  },
  up(_, event) {
    const [box, cuts] = [measureDrag(), listDragged()];
    press = pointed = undefined;
    if (way === "cut") cutBlock(box);
    else if (cuts.length) pair(cuts, event.shiftKey);
    view.viewer.redraw();
  },
  cancel() {
    press = undefined;
    view.viewer.redraw();
  },
  hover(point) {
    pointed = view.cutAt(point);
    view.viewer.redraw();
  },
};

function chooseSheet(name) {
  wanted = name;
  return update();
}

async function addSheet(file, keys = {}) {
  const picture = await readDropped(file, "picture");
  const before = known.names;
  if (!picture || !await edit("add-sheet", { picture, ...keys })) return;
  await chooseSheet(known.names.find((name) => !before.includes(name)));
  way = known.sheet?.cuts.length ? "pair" : "cut";
  redrawPanel();
}

async function addBack(file) {
  let mirrored = true;
  const body = [
    el("p", "Each unit that is paired with a front gets the counter behind it as its reduced side."),
    checkbox(
      "The backs run from right to left, as on a sheet that is turned over",
      true,
      (is) => mirrored = is,
    ),
  ];
  const front = known.name;
  if (await openDialog({ title: `The back of ${front}`, body, confirm: "Add" })) {
    await addSheet(file, { back_of: front, mirrored });
  }
}

const measureDrag = () => measureBounds([press.start, press.last]);

// Row by row, as a sheet is read.
function listDragged() {
  // A cut in which the drag begins or ends counts, however little of it is covered.
  const snap = (point) => view.cutAt(point) ? findCenter(view.cutAt(point).box) : point;
  const [left, top, right, bottom] = measureBounds([press.start, press.last].map(snap));
  const sample = view.cutAt(press.start) ?? view.cuts[0];
  const slack = sample ? (sample.box[2] - sample.box[0]) / 4 : 0;
  const reach = [left - slack, top - slack, right + slack, bottom + slack];
  const compare = ({ box: [ax, ay] }, { box: [bx, by] }) => Math.abs(ay - by) > 2 * slack ? ay - by : ax - bx;
  return view.cuts.filter(({ box }) => holds(reach, findCenter(box))).sort(compare);
}

// The unit whose turn it is: the chosen one, or else the first that has no picture.
function findNext() {
  if (next === NEW_UNIT) return undefined;
  return findUnit(next) ?? listFiltered().find(({ foundImages: [front] }) => !front);
}

async function pair(cuts, isReduced) {
  const units = listFiltered();
  const start = units.indexOf(findNext());
  if (start < 0) return addUnitFrom(cuts[0]);
  const taking = units.slice(start, start + cuts.length);
  const pairs = Object.fromEntries(taking.map(({ id }, i) => [id, cuts[i].name]));
  next = units[start + taking.length]?.id ?? NEW_UNIT;
  for (const cut of cuts) unsaved.add(cut);
  redrawPanel();
  if (!await edit("pair-cuts", { sheet: known.name, pairs, is_reduced: isReduced || known.isBack })) {
    next = units[start].id;
  }
  for (const cut of cuts) unsaved.delete(cut);
  redrawPanel();
}

async function addUnitFrom(cut) {
  const typed = await askNewUnit(view.makeCloseUp(cut.box));
  if (typed) await edit("add-unit-from-cut", { ...typed, sheet: known.name, cut: cut.name });
}

async function cutBlock(dragged) {
  const box = dragged.map((side) => Math.max(0, Math.round(side)));
  const [left, top, right, bottom] = box;
  if (Math.min(right - left, bottom - top) * view.viewer.zoom < SMALLEST_BLOCK) {
    const cut = view.cutAt(findCenter(box));
    return cut && edit("cut-block", { sheet: known.name, box: cut.box });
  }
  // Counters are square, and mostly as large as those that are cut already.
  const [sample] = view.cuts;
  const side = sample ? sample.box[2] - sample.box[0] : Math.min(right - left, bottom - top);
  const counter = (name, length) =>
    input(name, Math.max(1, Math.round(length / side)), null, {
      type: "number",
      min: 1,
      max: 100,
      required: true,
    });
  const body = [
    view.makeCloseUp(box),
    row(field("Columns", counter("columns", right - left)), field("Rows", counter("rows", bottom - top))),
  ];
  const typed = await openDialog({ title: "How many counters are in this block?", body, confirm: "Cut" });
  if (typed) await edit("cut-block", { sheet: known.name, box, ...typed });
}

function drawOver(viewer) {
  const cuts = [...unsaved, ...(press ? (way === "pair" ? listDragged() : []) : [pointed])].filter(Boolean);
  viewer.paint(traceBoxes(cuts.map(({ box }) => box)), { ...HIGHLIGHT, fill: 0.25 });
  if (press && way === "cut") viewer.paint(traceBoxes([measureDrag()]), HIGHLIGHT);
}

function makeStage() {
  owners = new Map(catalog?.units.flatMap((unit) => unit.foundImages.map((image) => [image, unit])));
  view.viewer.canvas.style.cursor = way === "cut" ? "crosshair" : "pointer";
  view.viewer.redraw();
  if (!known) return el("div");
  if (known.sheet) return view.element;
  return el(
    "div.card",
    el("h2", "Cut your own counters"),
    el("p", "Hexwright finds the counters on a sheet. Those that you pair with units are saved as pictures."),
    known.problem && notice("error", `${known.problem}.`),
    dropZone("picture", "Drop a counter sheet here", addSheet),
  );
}

function makePanel() {
  const { names, name, sheet } = known;
  if (!names.length) return hint("A unit without a picture gets a counter that Hexwright draws.");
  const choice = Object.assign(select("sheet", names, name, chooseSheet), { ariaLabel: "Sheet" });
  const add = button("", () => chooseFile("picture", addSheet), { icon: "plus", title: "Add a sheet" });
  if (!sheet) return row(choice, add);
  const paired = sheet.cuts.filter(({ image }) => owners.has(image)).length;
  const addItsBack = el("button.link", { onclick: () => chooseFile("picture", addBack) }, "Add its back…");
  const changeWay = (chosen) => {
    way = chosen;
    redrawPanel();
  };
  return [
    section(
      "",
      row(choice, add),
      el(
        "div.spread",
        hint(`${count(sheet.cuts.length, "cut")}, ${paired} paired`),
        !sheet.back && !known.isBack && addItsBack,
      ),
      segments(WAYS, way, changeWay),
    ),
    way === "cut" ? explainCutting(sheet) : listUnits(),
  ];
}

function explainCutting({ cuts }) {
  return section(
    "",
    cuts.length === 0 && notice("warning", "No counters were found on this picture."),
    el("p", "Drag a rectangle around a block of counters that touch, and say how many it has."),
    hint(
      "It replaces the cuts that lie there, and their units get the new pictures. Click a cut to take it away.",
    ),
  );
}

function listUnits() {
  const due = findNext();
  const offer = (id, isDue, ...contents) => {
    const onclick = () => {
      next = id;
      redrawPanel();
    };
    return el("button", { ariaPressed: isDue, onclick }, contents);
  };
  const describe = (unit) => [
    makeFace(unit),
    el("span.label", unit.name),
    el("span.detail", unit.factors),
    unit.foundImages[0] && el("span.paired", icon("check")),
  ];
  const list = el(
    "div.palette.unit-list",
    listFiltered().map((unit) => offer(unit.id, unit === due, describe(unit))),
    offer(NEW_UNIT, !due, icon("plus"), el("span.label", "A new unit")),
  );
  queueMicrotask(() => list.querySelector("[aria-pressed=true]").scrollIntoView({ block: "center" }));
  return [catalog.units.length > 0 && section("The next cut goes to", row(makeFilter())), list];
}
