// The shown scenario's pieces, stack by stack, and their drawing on the map.
import { addLayer, editor, follow, HIGHLIGHT, redrawPanel, viewer } from "../../editor.js";
import { getScenario, onScenario } from "./scenario_choice.js";
import { findUnit, locateFace } from "./units.js";

// Each piece of a stack lies this share of its width above and right of the one below. A few are enough.
const STACK_SHIFT = 0.06;
const MOST_DRAWN = 4;
// In screen pixels. A smaller piece is only a patch of its colour, and has no badges.
const SMALLEST_PICTURED = 10;
const SMALLEST_BADGED = 22;

/** As the server describes it. */
export let setup;
/** Each is {key, where, pieces}, with a `label` or a `point` if it is on the shown map. */
export let stacks = [];
/** What is drawn otherwise than the files have it: the chosen stack's key, and pieces on their way. */
export const marks = { chosen: undefined, lifted: new Set(), landing: new Set() };

const images = new Map(); // by address
let answeredAt; // the revision of which the list of scenarios is known to be

const update = follow("setup", makeRequest, (answer) => {
  setup = answer;
  stacks = [...Map.groupBy(answer.pieces, makeKey)].map(([key, pieces]) => {
    const [{ where, label, point }] = pieces;
    return { key, where, label, point, pieces };
  });
  redrawPanel();
});

// The scenario may be gone, so its pieces are asked for only once the list is up to date.
function makeRequest() {
  const isDue = editor.tool?.tab === "pieces" && answeredAt === editor.revision;
  return isDue && getScenario() && { scenario: getScenario().name, map: editor.map?.name ?? null };
}

onScenario(() => {
  answeredAt = editor.revision;
  if (!getScenario()) [setup, stacks] = [undefined, []];
  return update();
});

/** The key of the stack that a piece is in, or that a target of a move would put it in. */
export function makeKey({ label, point, box, where }) {
  if (point) return `at ${point.map(Math.round)}`;
  return `in ${label ?? box ?? where ?? ""}`;
}

export const getUnit = (piece) => findUnit(piece.unit) ?? findUnit(piece.versionOf);
export const locateStack = ({ label, point }) => point ?? editor.board?.find(label)?.center;

/** The stack whose pieces cover a point of the map, or else that is in the hex there. */
export function findStackAt(point) {
  const covers = (stack) => {
    const [center, unit] = [locateStack(stack), getUnit(stack.pieces.at(-1))];
    return center && unit?.pixels.every((side, axis) => Math.abs(point[axis] - center[axis]) <= side / 2);
  };
  const hex = editor.board.hexAt(point);
  return stacks.findLast(covers) ?? stacks.find(({ label }) => hex && label === hex.label);
}

addLayer({ tabs: ["pieces"], order: 40, draw: drawStacks });

function drawStacks(pen) {
  const standing = stacks.map((stack) => ({
    key: stack.key,
    center: locateStack(stack),
    pieces: stack.pieces.filter((piece) => !marks.lifted.has(piece)),
  }));
  const drawn = [...standing, ...marks.landing].filter(({ center }) => center);
  for (const { key, center, pieces } of viewer.selectVisible(drawn, 400)) {
    const known = pieces.filter(getUnit);
    if (known.length) drawStack(pen, center, known, key && key === marks.chosen);
  }
}

function drawStack(pen, [x, y], pieces, isChosen) {
  const shown = pieces.slice(-MOST_DRAWN);
  const [width, height] = getUnit(shown.at(-1)).pixels;
  const shift = (i) => (i - (shown.length - 1) / 2) * STACK_SHIFT * width;
  shown.forEach((piece, i) => drawPiece(pen, piece, x + shift(i), y - shift(i)));
  const [across, down] = [width, height].map((side) => side / 2 + shift(shown.length - 1));
  if (isChosen) {
    const path = new Path2D();
    const rim = 3 / viewer.zoom;
    path.roundRect(x - across - rim, y - down - rim, 2 * (across + rim), 2 * (down + rim), rim);
    viewer.paint(path, { ...HIGHLIGHT, width: 3, fill: 0 });
  }
  if (width * viewer.zoom < SMALLEST_BADGED) return;
  const turns = [...new Set(pieces.map(({ turn }) => turn).filter(Boolean))].sort((a, b) => a - b);
  if (pieces.length > 1) drawBadge(pen, `${pieces.length}`, x + across, y - down, "#1b242c");
  if (turns.length) {
    drawBadge(pen, `T${turns[0]}${turns.length > 1 ? "+" : ""}`, x - across, y - down, "#a86400");
  }
  const [condition] = pieces.at(-1).conditions ?? [];
  if (condition) drawBadge(pen, condition[0], x + across, y + down, "#c9241a");
}

function drawPiece(pen, piece, x, y) {
  const unit = getUnit(piece);
  const [width, height] = unit.pixels;
  const image = width * viewer.zoom >= SMALLEST_PICTURED && loadImage(locateFace(unit, piece.step));
  // A block turns to show its steps.
  const degrees = unit.turnsForSteps ? -90 * piece.step : unit.bearings[piece.facing] ?? 0;
  pen.save();
  pen.translate(x, y);
  pen.rotate(degrees * Math.PI / 180);
  if (image?.naturalWidth) {
    Object.assign(pen, { shadowColor: "#0008", shadowBlur: viewer.isAtRest ? 3 : 0, shadowOffsetY: 1 });
    pen.imageSmoothingQuality = viewer.isAtRest ? "high" : "low";
    pen.drawImage(image, -width / 2, -height / 2, width, height);
  } else {
    Object.assign(pen, { fillStyle: unit.color, strokeStyle: "#1b242c", lineWidth: 1 / viewer.zoom });
    pen.fillRect(-width / 2, -height / 2, width, height);
    pen.strokeRect(-width / 2, -height / 2, width, height);
  }
  pen.restore();
}

function loadImage(src) {
  if (!images.has(src)) images.set(src, Object.assign(new Image(), { onload: () => viewer.redraw(), src }));
  return images.get(src);
}

function drawBadge(pen, text, x, y, color) {
  pen.save();
  pen.translate(x, y);
  pen.scale(1 / viewer.zoom, 1 / viewer.zoom);
  Object.assign(pen, { font: "600 10px system-ui, sans-serif", fillStyle: color, strokeStyle: "#fff" });
  const width = Math.max(15, pen.measureText(text).width + 7);
  pen.beginPath();
  pen.roundRect(-width / 2, -7.5, width, 15, 8);
  pen.fill();
  pen.stroke();
  pen.fillStyle = "#fff";
  pen.fillText(text, 0, 0.5);
  pen.restore();
}
