// Painting hexes or spaces with a brush, a fill or an eraser. Terrain, nations and regions share it.
import { editor, el, HIGHLIGHT, redrawPanel, section, segments, viewer } from "../../editor.js";
import { ERASING, listPointsBetween } from "./drawing.js";
import { addGroundTool, findNamed, findSpots, ground, hasGround, isPlainKey, showPreview } from "./ground.js";

const MODES = [{ value: "brush", label: "Brush" }, { value: "fill", label: "Fill" }, {
  value: "erase",
  label: "Erase",
}];
// How many hexes a brush covers, by how far it reaches from the middle one.
const SIZES = [1, 7, 19, 37].map((hexes, radius) => ({ value: radius, label: `${hexes}` }));
const KEYS = {
  "1–9": "Choose",
  "F": "Fill",
  "E": "Erase; so does Shift",
  "[ ]": "Smaller and larger brush",
  "Alt+click": "Pick up what is there",
};

const brush = { mode: "brush", radius: 0 };

function setBrush(settings) {
  Object.assign(brush, settings);
  redrawPanel();
}

function listNeighbors(spot) {
  if (spot.kind === "hex") return editor.board.neighbors(spot);
  return findSpots(findNamed(ground.spaces, spot.label)?.neighbors ?? []);
}

// The spots that can be reached from one in some steps, each of which `canStep(from, to)` allows.
function spread(start, steps, canStep = () => true) {
  const reached = new Set([start]);
  let rim = [start];
  for (let step = 0; step < steps && rim.length; step++) {
    const next = [];
    for (const from of rim) {
      for (const to of listNeighbors(from)) {
        if (reached.has(to) || !canStep(from, to)) continue;
        reached.add(to);
        next.push(to);
      }
    }
    rim = next;
  }
  return [...reached];
}

/**
 * A tool as `addTool` takes it, with these besides:
 *   chooser                 what to paint with
 *   read(label)             what is there; a fill spreads as far as that is the same
 *   pick(label)             the name to choose for what is there
 *   makeStroke(labels, kind)  {change, save}, as `showPreview` and `save` take them. With no kind, it erases
 *   settings(), below()     more for the panel, under the brush's settings and under the choices
 */
export function addPaintTool({ chooser, read, pick, makeStroke, settings, below, ...tool }) {
  let stroke; // {labels, kind, last}
  let pointed;
  let isShiftHeld = false;

  const isErasing = () => brush.mode === "erase" || isShiftHeld;
  const cover = (spot) => spread(spot, editor.board.hasHexes && brush.mode !== "fill" ? brush.radius : 0);

  function point(at, event) {
    [pointed, isShiftHeld] = [editor.board.groundAt(at), event.shiftKey];
  }

  function extend(spots) {
    const before = stroke.labels.size;
    for (const { label } of spots) stroke.labels.add(label);
    if (stroke.labels.size > before) showPreview(makeStroke([...stroke.labels], stroke.kind).change);
  }

  function cancel() {
    stroke = undefined;
    showPreview(undefined);
  }

  return addGroundTool({
    when: hasGround,
    needs: "a map with a grid, areas or points",
    keys: KEYS,
    enter: () => brush.mode = "brush",
    panel: () => [makeBrushSettings(settings?.()), chooser.render(), below?.()],
    hover: point,
    unhover: () => pointed = undefined,
    cancel,
    down(at, event) {
      point(at, event);
      if (event.altKey && pointed && pick(pointed.label)) chooser.choose(pick(pointed.label));
      if (event.altKey || !pointed || !chooser.require()) return false;
      stroke = { labels: new Set(), kind: isErasing() ? undefined : chooser.chosen, last: at };
      const found = read(pointed.label);
      const isAlike = (_, to) => read(to.label) === found;
      extend(brush.mode === "fill" ? spread(pointed, Infinity, isAlike) : cover(pointed));
    },
    drag(at, event) {
      point(at, event);
      if (!stroke || brush.mode === "fill") return;
      const passed = listPointsBetween(stroke.last, at, editor.board.step / 8);
      stroke.last = at;
      extend(passed.map((each) => editor.board.groundAt(each)).filter(Boolean).flatMap(cover));
    },
    up() {
      if (!stroke) return;
      const { labels, kind } = stroke;
      cancel();
      makeStroke([...labels], kind).save();
    },
    keydown(event) {
      const toggle = (mode) => ({ mode: brush.mode === mode ? "brush" : mode });
      const settings = {
        "f": toggle("fill"),
        "e": toggle("erase"),
        "[": { radius: Math.max(brush.radius - 1, 0) },
        "]": { radius: Math.min(brush.radius + 1, SIZES.length - 1) },
      }[event.key.toLowerCase()];
      if (!settings || !isPlainKey(event)) return chooser.keydown(event);
      setBrush(settings);
      return true;
    },
    draw() {
      if (!pointed || editor.board.find(pointed.label) !== pointed) return;
      const color = isErasing() ? ERASING : HIGHLIGHT.color;
      viewer.paint(editor.board.outline(cover(pointed)), { ...HIGHLIGHT, color, fill: 0 });
    },
    ...tool,
  });
}

function makeBrushSettings(more) {
  const sizes = segments(SIZES, brush.radius, (radius) => setBrush({ radius }));
  const hasSize = editor.board.hasHexes && brush.mode !== "fill";
  sizes.inert = !hasSize;
  return section(
    null,
    segments(MODES, brush.mode, (mode) => setBrush({ mode })),
    editor.board.hasHexes && el("div.beside", el("span", "Hexes at a time"), sizes),
    more,
  );
}
