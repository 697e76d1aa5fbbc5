// Takes hexes out of the grid, and puts them back.
import {
  addTool,
  Board,
  count,
  edit,
  editor,
  el,
  follow,
  HIGHLIGHT,
  hint,
  measureBounds,
  measureDistance,
  redrawPanel,
  section,
  segments,
  viewer,
} from "../../editor.js";
import { drawGrid, drawLabels } from "./labels.js";
import { nextStep } from "./next_step.js";

const TRIMMED = { color: "#1b242c", width: 1, fill: 0.55 };
const RESTORED = { color: "#1d7f4b", width: 2, fill: 0.45 };
const SHAPES = [{ value: "brush", label: "Brush" }, { value: "box", label: "Rectangle" }];

let whole; // the Board of the grid with its missing hexes
let missing = [];
let missingPath;
let shape = "brush";
let stroke; // {isRestoring, start, last, hexes}
let pointed;
const unsaved = new Set(); // strokes

const tool = addTool({
  tab: "start",
  id: "trim",
  name: "Trim",
  key: "t",
  icon: "M7 2v15h15M2 7h15v15",
  help: "Drag over the hexes that are not part of the map. Begin on a dark hex to put some back.",
  keys: { Shift: "Hold it to drag a rectangle" },
  when: () => Boolean(editor.board?.hasHexes),
  needs: "a map with a grid",
  pansAtEdge: true,
  down(point, event) {
    if (!whole) return false;
    const isRestoring = missing.includes(whole.hexAt(point));
    const isBox = shape === "box" || event.shiftKey;
    stroke = { isRestoring, isBox, start: point, last: point, hexes: new Set() };
    extend(point);
  },
  drag: extend,
  up: save,
  cancel: () => stroke = undefined,
  hover: (point) => pointed = whole?.hexAt(point),
  unhover: () => pointed = undefined,
  panel: makePanel,
  draw,
});

follow("whole-grid", () => editor.tool === tool && tool.when() && { map: editor.map.name }, (answer) => {
  whole = new Board(answer);
  missing = whole.hexes.filter(({ label }) => editor.board.find(label)?.kind !== "hex");
  missingPath = whole.outline(missing);
  redrawPanel();
});

function extend(point) {
  if (!stroke) return;
  const wouldChange = (hex) => hex && (editor.board.find(hex.label)?.kind === "hex") !== stroke.isRestoring;
  if (stroke.isBox) {
    const [left, top, right, bottom] = measureBounds([stroke.start, point]);
    const isInside = ({ center: [x, y] }) => x >= left && x <= right && y >= top && y <= bottom;
    stroke.hexes = new Set(whole.hexes.filter(isInside).filter(wouldChange));
  } else {
    for (const hex of listPassed(stroke.last, point).filter(wouldChange)) stroke.hexes.add(hex);
  }
  stroke.last = point;
}

// A quick hand skips hexes between two events.
function listPassed(from, to) {
  const steps = Math.ceil(4 * measureDistance(from, to) / whole.step) || 1;
  const locate = (share) => from.map((start, axis) => start + (to[axis] - start) * share);
  return Array.from({ length: steps + 1 }, (_, i) => whole.hexAt(locate(i / steps)));
}

async function save() {
  const done = stroke;
  stroke = undefined;
  if (!done?.hexes.size) return;
  unsaved.add(done);
  const hexes = [...done.hexes].map(({ label }) => label);
  await edit(done.isRestoring ? "restore-hexes" : "trim-hexes", { map: editor.map.name, hexes });
  unsaved.delete(done);
  viewer.redraw();
}

function makePanel() {
  const counts = [["On the map", editor.board.hexes.length], ["Trimmed", missing.length]];
  return [
    section("Shape", segments(SHAPES, shape, (value) => shape = value)),
    section(
      editor.map.name,
      el(
        "dl.facts",
        counts.map(([name, number]) => [el("dt", name), el("dd", count(number, "hex", "hexes"))]),
      ),
      hint(
        "Trim what lies under charts, tracks and margins. A trimmed hex loses its terrain and its hexsides.",
      ),
    ),
    nextStep("name the game", "naming"),
  ];
}

function draw() {
  const { board } = editor;
  if (!editor.map.drawn) {
    drawGrid(viewer, board, board.hexes);
    drawLabels(viewer, board);
  }
  if (!whole) return;
  viewer.paint(missingPath, TRIMMED);
  for (const { hexes, isRestoring } of [...unsaved, stroke].filter(Boolean)) {
    viewer.paint(whole.outline([...hexes]), isRestoring ? RESTORED : TRIMMED);
  }
  if (stroke?.isBox) {
    const [[left, top], [right, bottom]] = [stroke.start, stroke.last];
    const corners = [[left, top], [right, top], [right, bottom], [left, bottom]];
    viewer.paint(whole.traceRings([corners]), { ...HIGHLIGHT, fill: 0 });
  } else if (pointed && !stroke) {
    viewer.paint(whole.outline([pointed]), HIGHLIGHT);
  }
}
