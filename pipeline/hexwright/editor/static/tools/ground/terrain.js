// Painting terrain.
import { checkbox, count, editor, hint, viewer } from "../../editor.js";
import { addPaintTool } from "./brush.js";
import { darken, hasRoomForNames, Patches } from "./drawing.js";
import { addGroundLayer, findNamed, ground, isUsing, lookUp, remember, saved, saveOnMap } from "./ground.js";
import { Chooser, defineTerrain, describeCost } from "./kinds.js";

// How much of a scan shows through the terrain's colour: more while another tool is in use.
const [TINT, FAINT_TINT] = [0.38, 0.14];

let isMixing = false;

export const terrains = new Chooser({
  title: "Terrain",
  noun: "terrain",
  list: () => ground.terrains,
  describe: describeCost,
  define: defineTerrain,
  advice:
    "This game has no terrain yet. Add each kind that the map's key shows, such as clear, woods and town.",
});

const splitTerrain = (name) => (name ? name.split("|") : []);
/** That of a mix is its last part's. */
export const findColor = (name) => findNamed(ground.terrains, splitTerrain(name).at(-1))?.color ?? "#fff";

/** A stroke that gives hexes values, which are by label, in a part of the ground: "terrain" or "nation". */
export function makeValueStroke(part, values) {
  const change = (before) => ({
    [part]: { ...before[part], ...values },
    unlisted: before.unlisted.filter((label) => !lookUp(values, label)),
  });
  return { change, save: () => saveOnMap(`paint-${part}`, { values }, change) };
}

function mix(old, kind) {
  const chosen = kind ?? terrains.chosen;
  if (!isMixing && !chosen.adds) return kind?.name ?? "";
  const parts = splitTerrain(old);
  return (kind ? [...new Set([...parts, kind.name])] : parts.filter((part) => part !== chosen.name)).join(
    "|",
  );
}

addPaintTool({
  id: "terrain",
  name: "Terrain",
  key: "t",
  icon: "M3 19l6.5-12 4.5 8 2.5-4L21 19zM17 4.5v.01",
  help: "Choose a terrain, and drag over the map. Hold Shift to erase.",
  chooser: terrains,
  read: (label) => lookUp(ground.terrain, label),
  pick: (label) => splitTerrain(lookUp(ground.terrain, label)).at(-1),
  makeStroke(labels, kind) {
    const values = labels.map((label) => [label, mix(lookUp(ground.terrain, label), kind)]);
    return makeValueStroke("terrain", Object.fromEntries(values));
  },
  settings: () => checkbox("Add to the terrain that is there", isMixing, (isOn) => isMixing = isOn),
  below() {
    const bare = editor.board.ground.filter(({ label }) => !lookUp(ground.terrain, label)).length;
    const left = editor.board.hasHexes ? count(bare, "hex", "hexes") : count(bare, "space");
    return ground.terrains.length > 0 && bare > 0 && hint(`Without terrain so far: ${left}.`);
  },
});

/** The terrain of the hexes that have their own, and not just the map's `unlisted`. */
export const selectPainted = remember((terrain, unlisted) => {
  const bare = new Set(unlisted);
  return Object.fromEntries(Object.entries(terrain).filter(([label, name]) => name && !bare.has(label)));
});

const patches = new Patches();
// A drawn map shows its terrain itself, once that is saved.
const selectUnsaved = remember((terrain, before) => {
  const changed = Object.keys(terrain).filter((label) => terrain[label] !== lookUp(before, label));
  return Object.fromEntries(changed.map((label) => [label, terrain[label] || "|"]));
});

/** Write what `name(label)` gives in each hex or space in view, if there is room. */
export function writeNames(name, color) {
  if (!hasRoomForNames()) return;
  const { board } = editor;
  for (const { label, center: [x, y] } of viewer.selectVisible(board.ground, board.step)) {
    const text = name(label);
    const below = board.hasHexes ? board.step * 0.33 : 18 / viewer.zoom;
    if (text) viewer.write(text, [x, y + below], { size: 11, color, room: board.step });
  }
}

function drawTerrain() {
  if (editor.map.drawn) {
    for (const [name, path] of patches.trace(selectUnsaved(ground.terrain, saved.terrain))) {
      viewer.paint(path, { color: findColor(name), fill: 1, width: 0 });
    }
    return;
  }
  if (isUsing("nations", "regions")) return;
  const isInUse = isUsing("terrain", "propose");
  const terrain = isUsing("propose") ? selectPainted(ground.terrain, ground.unlisted) : ground.terrain;
  for (const [name, path] of patches.trace(terrain)) {
    const color = findColor(name);
    viewer.paint(path, { color, fill: isInUse ? TINT : FAINT_TINT, width: 0 });
    if (isInUse) viewer.paint(path, { color: darken(color), width: 1 });
  }
  if (isInUse) writeNames((label) => splitTerrain(lookUp(terrain, label)).join(" + "));
}

addGroundLayer({ name: "Terrain", order: 10, draw: drawTerrain });
