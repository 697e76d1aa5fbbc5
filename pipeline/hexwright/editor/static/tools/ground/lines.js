// Rivers, which run along hexsides, and roads, which cross them.
import { editor, field, input, redrawPanel, section, segments, toast, viewer } from "../../editor.js";
import { ACCENT, ERASING, traceLine } from "./drawing.js";
import {
  addGroundLayer,
  addGroundTool,
  ground,
  isPlainKey,
  isUsing,
  remember,
  saveOnMap,
  showPreview,
} from "./ground.js";
import { Chooser, defineFeature, describeCost } from "./kinds.js";
import { ACROSS, ALONG, Trail } from "./trails.js";

const MODES = [{ value: false, label: "Draw" }, { value: true, label: "Erase" }];
// The widths of lines, as shares of a hex, and the least and the most in screen pixels.
const WIDTHS = { "great river": 0.13, "strait": 0.13, "stream": 0.07, "highway": 0.11, "track": 0.07 };
const [USUAL_WIDTH, THINNEST, THICKEST] = [0.09, 2, 8];

const nameSide = ([a, b]) => JSON.stringify(a < b ? [a, b] : [b, a]);

function traceSides(sides, type) {
  const { board } = editor;
  const path = new Path2D();
  for (const [a, b] of sides) {
    const side = board.find(a)?.lattice && board.sideBetween(board.find(a), board.find(b));
    if (side) traceLine(type === "edge" ? side.ends : [side.from.center, side.to.center], path);
  }
  return path;
}

export function drawFeature(path, { color, style }, isFaint = false) {
  const wanted = (WIDTHS[style] ?? USUAL_WIDTH) * editor.board.step * viewer.zoom;
  const width = Math.min(Math.max(wanted, THINNEST), THICKEST) * (isFaint ? 0.7 : 1);
  viewer.pen.lineCap = "round";
  viewer.paint(path, { color, width, halo: width > THINNEST ? "#fff" : undefined });
  viewer.pen.lineCap = "butt";
  if (style === "railway" && width > 3) {
    viewer.paint(path, { color: "#fff", width: width - 2.5, dashes: [7, 7] });
  }
}

/** `type` is the kind of its features, "edge" or "link". */
function addLineTool({ type, way, title, advice, placeholder, ...tool }) {
  const features = new Chooser({
    title,
    noun: "kind",
    list: () => ground.features.filter(({ kind }) => kind === type),
    describe: describeCost,
    define: (feature) => defineFeature(type, feature),
    advice,
  });
  let [isEraserOn, isShiftHeld, name] = [false, false, ""];
  let trail;
  let pointed; // the labels of a side

  const isErasing = () => isEraserOn || isShiftHeld;

  function point(at, event) {
    const side = editor.board.sideAt(at);
    pointed = side && [side.from.label, side.to.label];
    if (!trail) isShiftHeld = event.shiftKey;
  }

  function makeChange(sides) {
    const [feature, stroke] = [features.chosen.name, new Set(sides.map(nameSide))];
    const added = isErasing() ? [] : sides.map((side) => [...side, feature, name]);
    const stays = ([a, b, other]) => other !== feature || !stroke.has(nameSide([a, b]));
    return ({ hexsides }) => ({ hexsides: [...hexsides.filter(stays), ...added] });
  }

  function cancel() {
    trail = undefined;
    showPreview(undefined);
  }

  function finish() {
    // A click takes the one side that is nearest.
    const sides = trail.hasMoved ? trail.sides : [pointed].filter(Boolean);
    cancel();
    if (!sides.length) return;
    const [change, feature] = [makeChange(sides), features.chosen.name];
    if (isErasing() && change(ground).hexsides.length === ground.hexsides.length) {
      return toast(`There is no ${feature} there. The eraser takes only the kind that is chosen.`);
    }
    saveOnMap(isErasing() ? "erase-line" : "draw-line", { feature, sides, name }, change);
  }

  function setEraser(isOn) {
    isEraserOn = isOn;
    redrawPanel();
  }

  addGroundTool({
    ...tool,
    when: () => editor.board.hasHexes,
    needs: "a map with hexes",
    keys: { "1–9": "Choose", "E": "Erase; so does Shift" },
    enter: () => isEraserOn = false,
    panel: () => [
      section(null, segments(MODES, isEraserOn, setEraser)),
      features.render(),
      features.chosen && field(
        "Name for what you draw next",
        input("line", name, null, { placeholder, oninput: ({ target }) => name = target.value.trim() }),
      ),
    ],
    hover: point,
    unhover: () => pointed = undefined,
    cancel,
    down(at, event) {
      point(at, event);
      if (!pointed || !features.require()) return false;
      trail = new Trail(way, at);
    },
    drag(at, event) {
      if (!trail) return;
      point(at, event);
      const before = `${trail.sides}`;
      trail.extend(at);
      if (`${trail.sides}` !== before) showPreview(makeChange(trail.sides));
    },
    up: () => trail && finish(),
    keydown(event) {
      if (event.key.toLowerCase() !== "e" || !isPlainKey(event)) return features.keydown(event);
      setEraser(!isEraserOn);
      return true;
    },
    draw(pen) {
      const sides = trail?.sides.length ? trail.sides : [pointed].filter(Boolean);
      Object.assign(pen, { lineCap: "round", globalAlpha: 0.35 });
      viewer.paint(traceSides(sides, type), { color: isErasing() ? ERASING : ACCENT, width: 14 });
    },
  });
}

addLineTool({
  id: "rivers",
  name: "Rivers",
  key: "r",
  icon: "M3 8.5c3-3.5 6-3.5 9 0s6 3.5 9 0M3 15.5c3-3.5 6-3.5 9 0s6 3.5 9 0",
  help: "Drag along the hexsides, or click one. Drag back to take a step away. Hold Shift to erase.",
  type: "edge",
  way: ALONG,
  title: "Along hexsides",
  advice: "Add each kind of thing that runs along this map's hexsides, such as river, stream or cliff.",
  placeholder: "None, or such as Meuse",
});

addLineTool({
  id: "roads",
  name: "Roads",
  key: "d",
  icon: "M8.5 4L4 20M15.5 4L20 20M12 5v2.5M12 11v2.5M12 17v3",
  help: "Drag from hex to hex. Drag back to take a step away. Hold Shift to erase.",
  type: "link",
  way: ACROSS,
  title: "From hex to hex",
  advice: "Add each kind of way that leads from hex to hex on this map, such as road, track or railway.",
  placeholder: "None, or such as Route 4",
});

const traceFeatures = remember((_board, hexsides, features) => {
  const sides = Map.groupBy(hexsides, ([, , feature]) => feature);
  // Roads lie over the rivers that they bridge.
  const ordered = features.toSorted((a, b) => a.kind.localeCompare(b.kind));
  return ordered.map((feature) => [feature, traceSides(sides.get(feature.name) ?? [], feature.kind)]);
});

addGroundLayer({
  name: "Rivers and roads",
  order: 30,
  draw() {
    for (const [feature, path] of traceFeatures(editor.board, ground.hexsides, ground.features)) {
      const isInUse = isUsing(feature.kind === "edge" ? "rivers" : "roads");
      // A drawn map shows them itself.
      if (isInUse || !editor.map.drawn) drawFeature(path, feature, !isInUse);
    }
  },
});
