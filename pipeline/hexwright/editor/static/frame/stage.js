// The map in the middle of the page: its picture, the layers over it, and the chosen tool's pointer.
import { Board } from "../viewer/board.js";
import { Viewer } from "../viewer/viewer.js";
import { EdgePanner } from "./edge_panning.js";
import { icon } from "./icons.js";
import { MapPicture } from "./map_picture.js";
import { announce, editor, on } from "./state.js";
import { button, byId, checkbox, el, fill, select } from "./widgets.js";

/** How to `viewer.paint` what is pointed at or chosen. */
export const HIGHLIGHT = { color: "#0b6bcb", width: 2, fill: 0.12, halo: "#fff" };
// At the closest zoom, a hex is this many screen pixels across.
const LARGEST_STEP = 400;

const layers = [];
const picture = new MapPicture(() => viewer.redraw());
let shown; // the map, or its remains
let board;
let pointed; // the map's pixel under the pointer

export const viewer = new Viewer(byId("map"), drawMap);

/**
 * Draw over the map with `draw(pen, viewer)`, in the map's pixels; a higher `order` lies on top.
 * With `tabs` it shows only in those. With a `name` the user can switch it off.
 */
export function addLayer(layer) {
  layers.push(Object.assign(layer, { order: layer.order ?? 50, isOn: layer.isOn ?? true }));
  layers.sort((a, b) => a.order - b.order);
  return layer;
}

/** Show the map of this name, or else the first. */
export function chooseMap(name) {
  const maps = editor.game?.maps ?? [];
  const map = maps.find((each) => each.name === name) ?? maps[0] ?? null;
  const next = map ?? editor.remains;
  const isSameSheet = next && next.name === shown?.name && `${next.size}` === `${shown.size}`;
  // While the ground keeps its shape so does the Board, and a drag that is under way keeps its spots.
  if (next && !(isSameSheet && writeShape(next) === writeShape(shown))) board = new Board(next);
  shown = next;
  Object.assign(editor, { map, board: map && board });
  if (shown) {
    picture.show(shown, board, isSameSheet);
    viewer.bounds = board.measureAll();
    viewer.closestZoom = Math.max(LARGEST_STEP / shown.step, 2);
    if (!isSameSheet) fitWhenShown();
  }
  announce("map");
}

function writeShape({ labels, shapes, origin, scale, corners, centers, step }) {
  return JSON.stringify([labels, shapes, origin, scale, corners, centers, step]);
}

/** Bring some spots of the shown map into the middle, with their surroundings. */
export function showSpots(spots) {
  needsFit = false;
  viewer.showAround(spots.flatMap((spot) => spot.corners), 3 * editor.board.step);
}

export function fitMap() {
  const [left, top, right, bottom] = viewer.bounds;
  const rim = 0.03 * Math.max(right - left, bottom - top);
  viewer.fit([left - rim, top - rim, right + rim, bottom + rim], viewer.closestZoom);
}

let needsFit = false;

// A tool's own stage may hide the canvas, which then has no size to fit to.
function fitWhenShown() {
  needsFit = !viewer.canvas.clientWidth;
  if (!needsFit) fitMap();
}

const listLayers = () => layers.filter(({ tabs }) => !tabs || tabs.includes(editor.tool?.tab));

function drawMap(pen) {
  if (!shown) return;
  if (needsFit) return fitWhenShown();
  picture.draw(pen, viewer);
  if (!editor.map) return;
  for (const layer of [...listLayers().filter(({ isOn }) => isOn), editor.tool]) {
    pen.save();
    layer?.draw?.(pen, viewer);
    pen.restore();
  }
}

function showChoices() {
  const names = editor.game?.maps.map(({ name }) => name) ?? [];
  const switches = listLayers().filter(({ name }) => name).map((layer) =>
    checkbox(layer.name, layer.isOn, (isOn) => {
      layer.isOn = isOn;
      viewer.redraw();
    })
  );
  const open = byId("map-choices").querySelector("details")?.open;
  fill(
    byId("map-choices"),
    names.length > 1 && Object.assign(select("map", names, editor.map.name, chooseMap), { ariaLabel: "Map" }),
    editor.map && switches.length > 0 &&
      el("details", { open }, el("summary", icon("layers"), "Show"), el("div", switches)),
  );
}

function point(at) {
  pointed = at;
  const spot = at && editor.board?.spotAt(at);
  fill(byId("pointed"), spot && el("strong", spot.label), at && el("span", at.map(Math.round).join(", ")));
}

let isSpaceHeld = false;

// The tool's handlers, each followed by a fresh drawing. A drag with the space bar held always pans.
function pass(name, at, event) {
  if (at) point(at);
  if (!editor.map || !editor.tool?.[name]) return false;
  viewer.redraw();
  return editor.tool[name](at, event);
}

const panner = new EdgePanner(viewer, (at, event) => pass("drag", at, event));

viewer.handler = {
  down: (at, event) => !isSpaceHeld && pass("down", at, event),
  drag: (at, event) => editor.tool?.pansAtEdge ? panner.follow(event) : pass("drag", at, event),
  up(at, event) {
    panner.stop();
    pass("up", at, event);
  },
  click: (at, event) => !isSpaceHeld && pass("click", at, event),
  hover: (at, event) => pass("hover", at, event),
  cancel() {
    panner.stop();
    pass("cancel");
  },
  leave() {
    point(undefined);
    pass("unhover");
  },
};

export function holdSpace(isHeld) {
  isSpaceHeld = isHeld;
  viewer.canvas.style.cursor = isHeld
    ? "grab"
    : editor.tool?.cursor ?? (editor.tool?.down ? "crosshair" : "");
}

// What is half typed is saved for what it was typed for, before the press chooses something else.
viewer.canvas.addEventListener("pointerdown", () => viewer.canvas.focus(), { capture: true });
viewer.canvas.addEventListener("contextmenu", (event) => event.preventDefault());
fill(
  byId("map-zoom"),
  button("", () => viewer.zoomBy(1.5), { look: "quiet", icon: "plus", title: "Zoom in (+)" }),
  button("", () => viewer.zoomBy(1 / 1.5), { look: "quiet", icon: "minus", title: "Zoom out (−)" }),
  button("", fitMap, { look: "quiet", icon: "fit", title: "Show the whole map (Home)" }),
);
on("game", () => chooseMap(editor.map?.name));
for (const change of ["map", "tool"]) {
  on(change, () => {
    showChoices();
    holdSpace(isSpaceHeld);
    point(pointed);
    viewer.redraw();
  });
}
