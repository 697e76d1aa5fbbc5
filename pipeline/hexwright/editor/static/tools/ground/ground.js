// The shown map's ground: as the server last described it, with the changes that are not saved yet.
import { addLayer, addTool, edit, editor, follow, on, redrawPanel, viewer } from "../../editor.js";

const makeEmpty = () => ({
  terrains: [],
  features: [],
  nations: [],
  sides: [],
  eras: [{ turn: 1, regions: {} }],
  terrain: {},
  unlisted: [],
  nation: {},
  hexsides: [],
  places: [],
  boxes: [],
  tracks: [],
  spaces: [],
  links: [],
});

/** As the query "ground" gives it. Its parts are replaced and never changed, so `remember` can go by them. */
export let ground = makeEmpty();
export let saved = ground;

const unsaved = new Set(); // each is {map, change}
let preview;

follow("ground", () => editor.tool?.tab === "ground" && editor.map && { map: editor.map.name }, (answer) => {
  saved = answer;
  update();
  redrawPanel();
});
on("map", () => {
  if (saved.map === editor.map?.name) return;
  saved = makeEmpty();
  editor.tool?.tab === "ground" && editor.tool.cancel?.();
  update();
  redrawPanel();
});

function update() {
  ground = saved;
  for (const { map, change } of unsaved) if (map === saved.map) ground = { ...ground, ...change?.(ground) };
  if (preview) ground = { ...ground, ...preview(ground) };
  viewer.redraw();
}

/** Show a change that is still being made, or none. A change gives the parts of a ground that it replaces. */
export function showPreview(change) {
  preview = change;
  update();
}

/** Save an edit, and show its `change` meanwhile. It may then be made twice, which must do no harm. */
export async function save(name, request, change) {
  const waiting = { map: saved.map, change };
  unsaved.add(waiting);
  showPreview(undefined);
  const isSaved = await edit(name, request);
  unsaved.delete(waiting);
  update();
  redrawPanel();
  return isSaved;
}

export const saveOnMap = (name, request, change) => save(name, { map: editor.map.name, ...request }, change);

/** A function that works its result out again only when it is given other arguments. */
export function remember(work) {
  let [given, result] = [];
  return (...now) => {
    if (!given || now.some((value, i) => value !== given[i])) [given, result] = [now, work(...now)];
    return result;
  };
}

export const addGroundTool = (tool) => addTool(Object.assign(tool, { tab: "ground", pansAtEdge: true }));
export const addGroundLayer = (layer) => addLayer({ tabs: ["ground"], ...layer });
export const isUsing = (...ids) => editor.tool?.tab === "ground" && ids.includes(editor.tool.id);
export const hasGround = () => editor.board.ground.length > 0;
export const findNamed = (things, name) => things.find((thing) => thing.name === name);
export const findSpots = (labels) => [...labels].map((label) => editor.board.find(label)).filter(Boolean);
/** The value for a label. A space may well be called "constructor". */
export const lookUp = (values, label) => (Object.hasOwn(values, label) ? values[label] : "");
export const isPlainKey = ({ ctrlKey, metaKey, altKey }) => !ctrlKey && !metaKey && !altKey;
