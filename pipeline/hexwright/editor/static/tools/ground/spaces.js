// The areas and the points of a map that has no hexes.
import {
  button,
  count,
  editor,
  el,
  field,
  HIGHLIGHT,
  hint,
  input,
  openDialog,
  palette,
  redrawPanel,
  section,
  showSpots,
  viewer,
} from "../../editor.js";
import { drawHandle, findNearest, traceDisc } from "./drawing.js";
import {
  addGroundLayer,
  addGroundTool,
  findNamed,
  findSpots,
  ground,
  isUsing,
  saveOnMap,
  showPreview,
} from "./ground.js";
import { tidy } from "./kinds.js";
import {
  drawHandles,
  findHandle,
  findHolder,
  findMiddle,
  isClick,
  isNearEdge,
  isSamePoint,
  keepOnMap,
  limitMove,
  listHandles,
  measureGrip,
  moveHandle,
  shift,
  snap,
  subtract,
  traceOutline,
  Tracing,
} from "./outlines.js";

const INK = "#34386b";
// In screen pixels.
const POINT_RADIUS = 8;

let chosenName;
let press; // {at, reshape(to), changed}
let pointer;
const tracing = new Tracing((outline) => addSpace("area", { outline }));

const listAreas = () => ground.spaces.filter(({ outline }) => outline);
const listPoints = () => ground.spaces.filter(({ outline }) => !outline);
const listOutlines = (areas) => areas.map(({ outline }) => outline);
const findChosen = () => findNamed(isUsing("areas") ? listAreas() : listPoints(), chosenName);
const listAreaHandles = (area) => (area ? listHandles(area.outline, true) : []);

const put = (...changed) => ({ spaces }) => ({
  spaces: [...spaces.filter(({ name }) => !findNamed(changed, name)), ...changed],
});

function choose(name) {
  chosenName = name;
  redrawPanel();
}

async function addSpace(noun, shape) {
  const space = { name: "", center: shape.outline && findMiddle(shape.outline), neighbors: [], ...shape };
  showPreview(put(space));
  const body = field("Name", input("name", "", null, { required: true }));
  const typed = await openDialog({ title: `New ${noun}`, body, confirm: "Add" });
  showPreview(undefined);
  if (!typed) return false;
  chosenName = undefined;
  return saveOnMap("add-space", { ...typed, ...shape }, put({ ...space, name: tidy(typed.name) }));
}

function remove({ name }) {
  const change = ({ spaces }) => ({ spaces: spaces.filter((space) => space.name !== name) });
  return saveOnMap("remove-space", { label: name }, change);
}

// Each of these gives a function from where the pointer is to the spaces that then differ.
const holdWhole = (space, from) => (to) => {
  const move = limitMove(space.outline ?? [space.center], subtract(to, from));
  return [{
    ...space,
    center: shift(space.center, move),
    outline: space.outline?.map((corner) => shift(corner, move)),
  }];
};

function holdCorner(area, handle, isAlone) {
  const findOwn = (other) => listAreaHandles(other).find(({ point }) => isSamePoint(point, handle.point));
  const sharers = (isAlone ? [area] : listAreas()).map((each) => [each, findOwn(each)]).filter(([, own]) =>
    own
  );
  const others = listOutlines(listAreas().filter((each) => !sharers.some(([sharer]) => sharer === each)));
  const ownCorners = area.outline.filter((corner) => !isSamePoint(corner, handle.point)).map((
    corner,
  ) => [corner]);
  return (to) => {
    const point = snap(to, [...others, ...ownCorners]);
    return sharers.map(([each, own]) => ({ ...each, outline: moveHandle(each.outline, own, point) }));
  };
}

const dragging = {
  when: () => !editor.board.hasHexes,
  needs: "a map without hexes",
  leave: () => tracing.corners = [],
  cancel() {
    if (!press && !tracing.isBegun) choose(undefined);
    [press, tracing.corners] = [undefined, []];
    showPreview(undefined);
  },
  drag(at) {
    if (!press || (!press.changed && isClick(press.at, at))) return;
    press.changed = press.reshape(at);
    showPreview(put(...press.changed));
  },
  up() {
    const { changed } = press ?? {};
    press = undefined;
    if (!changed) return;
    const shapes = Object.fromEntries(
      changed.map(({ name, center, outline }) => [name, { center, outline }]),
    );
    saveOnMap("shape-spaces", { shapes }, put(...changed));
  },
  keydown(event) {
    if (tracing.keydown(event)) return true;
    return ["Delete", "Backspace"].includes(event.key) && findChosen() && remove(findChosen());
  },
};

const snapToAreas = (at) => snap(at, listOutlines(listAreas()));

addGroundTool({
  ...dragging,
  id: "areas",
  name: "Areas",
  key: "a",
  icon: "M4 7l8-3.5L20.5 8 19 18l-9 2.5L3.5 15zM12 3.5l-.5 8.5L19 18M11.5 12l-8 3",
  help:
    "Click each corner of an area, and then the first again. Corners snap to other areas, which makes them neighbours.",
  keys: {
    ...Tracing.KEYS,
    "Alt+drag": "Move a shared corner for one area only",
    "Delete": "Remove the chosen area",
  },
  panel: () =>
    makePanel(
      "area",
      listAreas(),
      "Drag a corner to reshape it, or a dot between two to add one. Drop a corner on the next to remove it.",
    ),
  hover: (at) => pointer = snapToAreas(at),
  unhover: () => pointer = undefined,
  down(at, { altKey }) {
    if (tracing.isBegun) return false;
    const area = findChosen();
    const handle = findHandle(listAreaHandles(area), at);
    if (handle) press = { at, reshape: holdCorner(area, handle, altKey) };
    else if (area && findHolder(listAreas(), at) === area) press = { at, reshape: holdWhole(area, at) };
    return Boolean(press);
  },
  click(at) {
    // A new area mostly begins on the rim of an old one.
    const isDrawing = tracing.isBegun || isNearEdge(at, listOutlines(listAreas())) ||
      !findHolder(listAreas(), at);
    choose(isDrawing ? undefined : findHolder(listAreas(), at).name);
    if (isDrawing) tracing.add(snapToAreas(at));
  },
  draw() {
    const area = findChosen();
    if (area) viewer.paint(traceOutline(area.outline), HIGHLIGHT);
    drawHandles(listAreaHandles(area));
    tracing.draw(pointer);
    if (pointer && !area) drawHandle(pointer, { radius: 3.5 });
  },
});

addGroundTool({
  ...dragging,
  id: "points",
  name: "Points",
  key: "o",
  icon: "M12 20a8 8 0 100-16 8 8 0 000 16zM12 14a2 2 0 100-4 2 2 0 000 4z",
  help: "Click where a point lies, and name it. Drag one to move it. Join them with Links.",
  keys: { Delete: "Remove the chosen point" },
  panel: () => makePanel("point", listPoints()),
  down(at) {
    const point = findNearest(listPoints(), at, ({ center }) => center, 1.5 * measureGrip());
    press = point && { at, reshape: holdWhole(point, at) };
    choose(point?.name);
    return Boolean(point);
  },
  click: (at) => addSpace("point", { center: keepOnMap(at) }),
  draw: () => findChosen() && viewer.paint(traceDisc(findChosen().center, POINT_RADIUS + 5), HIGHLIGHT),
});

function makePanel(noun, spaces, advice) {
  const show = (name) => {
    showSpots(findSpots([name]));
    choose(name);
  };
  const describe = ({ name, neighbors }) => ({ value: name, detail: count(neighbors.length, "neighbour") });
  const choices = spaces.filter(({ name }) => name).map(describe);
  const chosen = findChosen();
  const rename = async (name) => {
    if (name.trim() && await saveOnMap("rename-space", { label: chosen.name, name })) choose(tidy(name));
  };
  return [
    chosen && section(
      `This ${noun}`,
      field("Name", input("space", chosen.name, rename)),
      hint(chosen.neighbors.length ? `Next to ${chosen.neighbors.join(", ")}.` : "It has no neighbour yet."),
      advice && hint(advice),
      el("div.buttons", button("Remove", () => remove(chosen), { look: "danger", icon: "trash" })),
    ),
    section(
      "On this map",
      choices.length ? palette(choices, chosenName, show) : hint(`There are no ${noun}s yet.`),
    ),
  ];
}

function drawSpaces() {
  if (editor.map.drawn && !isUsing("areas", "points")) return;
  for (const { outline } of listAreas()) {
    viewer.paint(traceOutline(outline), {
      color: INK,
      width: 1.5,
      halo: "#fff",
      fill: isUsing("areas") ? 0.08 : 0,
    });
  }
  for (const { center } of listPoints()) {
    viewer.paint(traceDisc(center, POINT_RADIUS), { color: INK, width: 2, halo: "#fff", fill: 0.45 });
  }
  for (const { name, outline, center: [x, y] } of editor.map.drawn ? [] : ground.spaces) {
    const above = outline ? 0 : (POINT_RADIUS + 10) / viewer.zoom;
    viewer.write(name, [x, y - above], { color: INK, room: 2 * editor.board.step });
  }
}

addGroundLayer({ order: 38, draw: drawSpaces });
