// Shows the grid that is found on a scan, and numbers it from the hexes that the user names.
import {
  addTool,
  ask,
  Board,
  button,
  count,
  edit,
  editor,
  el,
  field,
  HIGHLIGHT,
  hint,
  input,
  makeCloseUp,
  measureBounds,
  notice,
  on,
  openDialog,
  redrawPanel,
  section,
  segments,
  showSpots,
  viewer,
} from "../../editor.js";
import { drawGrid, drawLabels } from "./labels.js";
import { nextStep } from "./next_step.js";

// At this many screen pixels to a hex, a printed label can be read.
const LEGIBLE = 70;
const CLOSE_UP_HEX = 150;

let scan; // the address of the picture that all the following is about
let fitting; // the promise of `fit`
let fit; // {board, printed, doubts}; it has no board if no hexes were found
let named = []; // each is {label, point}, with `savedAs` once the game's grid has it
let toCheck = []; // labels
let isByHand = false;
let pointed;
const lie = { orientation: "flat", shifted: "even" };

const tool = addTool({
  tab: "start",
  id: "grid",
  name: "Grid",
  key: "g",
  icon: "M8.5 3.5h7l3.5 6-3.5 6h-7L5 9.5zM8.5 15.5L5.5 21M15.5 15.5l3 5.5M5 9.5H2M19 9.5h3",
  help: "Click two hexes far apart, and type the label that is printed in each.",
  when: () => Boolean(editor.map) && !editor.map.drawn && editor.board.ground.every(({ lattice }) => lattice),
  needs: "a scan without areas or points",
  cursor: "pointer",
  enter: followScan,
  click: nameHex,
  hover: (point) => pointed = !isByHand && (fit?.board ?? editor.board).hexAt(point),
  unhover: () => pointed = undefined,
  cancel: () => keepNamed(named.filter(({ savedAs }) => savedAs)),
  panel: () => (isByHand ? makeHandPanel() : makeFitPanel()),
  draw,
});

on("map", () => editor.tool === tool && followScan());

function followScan() {
  if (scan !== editor.map?.picture.url) {
    [scan, fitting, fit, named, toCheck, isByHand] = [editor.map?.picture.url, null, null, [], [], false];
  }
  // Undo may have taken back the grid that they gave.
  const holds = ({ point, savedAs }) => !savedAs || editor.board?.hexAt(point)?.label === savedAs;
  if (!named.every(holds)) [named, toCheck] = [[], []];
  if (tool.when() && !editor.board.hasHexes) findGrid();
}

function findGrid() {
  const asked = scan;
  return fitting ??= ask("fit-grid", { map: editor.map.name }).then((answer) => {
    if (asked !== scan) return;
    const board = answer?.lattice && new Board(answer.lattice);
    fit = { board, printed: board && selectAmong(board, answer.printed), doubts: answer?.doubts ?? [] };
    isByHand = !board;
    redrawPanel();
  });
}

// The hexes within the bounds of those that are plainly printed, since woods and towns hide many.
function selectAmong({ hexes }, printed) {
  const [left, top, right, bottom] = measureBounds(printed.map((index) => hexes[index].center));
  return hexes.filter(({ center: [x, y] }) => x >= left && x <= right && y >= top && y <= bottom);
}

function keepNamed(kept) {
  named = kept;
  redrawPanel();
}

async function nameHex(point) {
  if (!isByHand) {
    findGrid();
    redrawPanel();
    await fitting;
    if (isByHand) return;
  }
  const hex = !isByHand && fit?.board.hexAt(point);
  if (!hex && !isByHand) return;
  const label = await askLabel(hex, point);
  if (!label) return;
  const others = named.filter((other) => other.label !== label && other.point !== hex?.center);
  await save([...others, { label, point: hex ? hex.center : point }], 2);
}

async function askLabel(hex, point) {
  const box = input("label", "", null, { required: true, maxLength: 40, pattern: ".*\\S.*" });
  const body = [
    showNear(point, hex),
    field("Its label, just as it is printed", box),
    hint("If the map has no labels, make them up: 0101 for the top left hex."),
  ];
  return (await openDialog({ title: "Which hex is this?", body, confirm: "Name it" }))?.label.trim();
}

function showNear(point, hex) {
  const { picture } = editor.map;
  if (!hex) return makeCloseUp(picture, point, Math.max(viewer.zoom, 1));
  return makeCloseUp(picture, hex.center, CLOSE_UP_HEX / fit.board.step, fit.board.outline([hex]));
}

// Number the grid once there are enough named hexes. If they fit no numbering, the newest is dropped.
async function save(hexes, enough) {
  if (hexes.length < enough) return keepNamed(hexes);
  const map = editor.map.name;
  const pairs = hexes.map(({ label, point }) => [label, point]);
  const request = isByHand ? { map, ...lie, corners: pairs } : { map, named: Object.fromEntries(pairs) };
  if (!await edit(isByHand ? "lay-grid" : "label-grid", request)) return;
  if (isByHand) return keepNamed([]);
  toCheck = await ask("labels-to-check", request) ?? [];
  keepNamed(hexes.map((hex) => ({ ...hex, savedAs: editor.board.hexAt(hex.point)?.label })));
}

function makeFitPanel() {
  const { hasHexes, hexes } = editor.board;
  const byHand = button("Lay the grid by hand", () => switchWay(true));
  if (fitting && !fit) return notice("note", "Looking for the hexes…");
  const summary = hasHexes
    ? `${count(hexes.length, "hex", "hexes")}, from ${hexes[0].label} to ${hexes.at(-1).label}.`
    : `Found the hexes, ${Math.round(fit?.board.step)} pixels apart.`;
  return [
    notice("good", summary),
    fit?.doubts.map((doubt) => notice("warning", `${doubt[0].toUpperCase()}${doubt.slice(1)}.`)),
    (named.length > 0 || !hasHexes) && section("Named hexes", named.map(describeNamed), invite()),
    hasHexes && section("Check the labels", adviseChecking()),
    byHand,
    hasHexes && nextStep("trim the map", "trim"),
  ];
}

function describeNamed(hex) {
  const forget = () => keepNamed(named.filter((other) => other !== hex));
  const show = () => viewer.showAround([hex.point], 3 * (fit?.board?.step ?? 100));
  return el(
    "div.list-row",
    el("button.link", { onclick: show }, hex.label),
    button("", forget, { look: "quiet", icon: "close", title: `Forget ${hex.label}` }),
  );
}

function invite() {
  if (named.length === 0) return hint("Click a hex near one corner of the map.");
  if (named.length > 1) return null;
  return [
    hint("Now click one near the opposite corner."),
    button("Number from this hex alone", () => save(named, 1)),
  ];
}

function adviseChecking() {
  const { hexes } = editor.board;
  const doubtful = toCheck.map((label) => editor.board.find(label)).filter(Boolean);
  const corners = [hexes[0], hexes[hexes.length >> 1], hexes.at(-1)];
  const show = (hex) => {
    showSpots([hex]);
    viewer.zoomBy(Math.max(1, LEGIBLE / editor.board.step / viewer.zoom));
  };
  return [
    el("p", "Compare the pink labels with the print, in two neighbouring columns."),
    doubtful.length > 0 && notice("warning", "Other numberings fit too, so look at these."),
    el(
      "div.chips",
      [...new Set(doubtful.length ? doubtful : corners)].map((hex) => button(hex.label, () => show(hex))),
    ),
    hint("If a label is wrong, or a hex at the rim is left out, click that hex and name it too."),
  ];
}

function makeHandPanel() {
  const choose = (key) => (value) => {
    lie[key] = value;
    redrawPanel();
  };
  const tops = [{ value: "flat", label: "A flat side" }, { value: "pointy", label: "A corner" }];
  const shifts = [{ value: "odd", label: "Odd" }, { value: "even", label: "Even" }];
  const shifted = lie.orientation === "flat" ? "Columns that sit lower" : "Rows that sit further right";
  const corner = named.length ? "bottom right" : "top left";
  return [
    fit && !fit.board && notice("warning", "No hexes can be made out on this picture, so lay them by hand."),
    section("At the top of each hex", segments(tops, lie.orientation, choose("orientation"))),
    section(shifted, segments(shifts, lie.shifted, choose("shifted"))),
    section("Corners", named.map(describeNamed), el("p", `Click the very centre of the ${corner} hex.`)),
    hint("A map of areas or points needs no grid. Draw those under Ground."),
    (!fit || fit.board) && button("Find the grid on the print", () => switchWay(false)),
    editor.board.hasHexes && nextStep("trim the map", "trim"),
  ];
}

function switchWay(toHand) {
  isByHand = toHand;
  keepNamed([]);
}

function draw() {
  const { board } = editor;
  if (board.hasHexes) {
    drawGrid(viewer, board, board.hexes);
    drawLabels(viewer, board);
  } else if (fit?.board && !isByHand) {
    drawGrid(viewer, fit.board, fit.printed);
  }
  if (pointed) viewer.paint(board.traceRings([pointed.corners]), HIGHLIGHT);
  for (const { label, point, savedAs } of named) {
    const hex = !isByHand && fit?.board.hexAt(point);
    if (hex) viewer.paint(board.traceRings([hex.corners]), { ...HIGHLIGHT, fill: 0.25 });
    if (!savedAs) viewer.write(label, point, { color: HIGHLIGHT.color, size: 14 });
  }
}
