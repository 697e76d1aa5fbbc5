// What is drawn on the map. Only what is in view is drawn, so that 20,000 hexes stay quick.
import { measureBounds } from "../../map_viewer/board.js";
import { TONES, Viewer } from "../../map_viewer/viewer.js";
import { byId } from "./filters.js";
import { board, findSpots, joinCenters, map } from "./spots.js";

const INKS = { space: "#1443a8", box: "#8a1ca8", cell: "#00776b" };

export const scene = { stacks: new Map(), shaded: [], marked: [], chosen: [] };
export const viewer = new Viewer(byId("canvas"), drawScene, { wheelNeedsCtrl: true });

function drawScene(pen) {
  const { stacks, shaded, marked, chosen } = scene;
  pen.imageSmoothingQuality = "high";
  const isSharp = viewer.isAtRest && viewer.zoom * devicePixelRatio > map.shrink;
  if (map.image) pen.drawImage(isSharp ? map.image : map.bitmap, 0, 0, ...map.size);
  const outlined = byId("outlines").checked ? listOutlined() : [];
  if (outlined.length) drawOutlines(outlined);
  for (const { path, color } of shaded) tint(path, { color, width: 3, fill: 0.55, halo: "#0009" });
  for (const { path, level } of marked.toReversed()) {
    tint(path, { color: TONES[level], width: 3, fill: 0.35, halo: "#fff" });
  }
  for (const spot of viewer.selectVisible(findSpots([...stacks.keys()]), map.step)) {
    drawStack(pen, spot.center, stacks.get(spot.index));
  }
  for (const spot of viewer.selectVisible(outlined, map.step)) writeName(spot, INKS[spot.kind]);
  for (const { hexes, level } of marked) {
    for (const spot of findSpots(hexes)) if (spot.kind === "fault") writeName(spot, TONES[level]);
  }
  viewer.paint(board.outline(findSpots(chosen)), { color: "#111", halo: "#fff", dashes: [6, 4] });
}

const tint = (path, look) => viewer.paint(path, { ...look, blend: "multiply" });

// The shapes that are drawn over a scan. A map that has none shows them itself.
export const listOutlined = () => (map.drawn ? [] : board.shapes.filter(({ kind }) => kind in INKS));

function drawOutlines(spots) {
  for (const [kind, color] of Object.entries(INKS)) {
    const path = board.outline(spots.filter((spot) => spot.kind === kind));
    tint(path, { color, width: 1.5, fill: 0.08, halo: "#fffc" });
  }
  if (!map.links) return;
  viewer.paint(joinCenters(map.touching), { color: INKS.space, width: 1, dashes: [2, 4] });
  viewer.paint(joinCenters(map.links), { color: INKS.space, width: 2.5, halo: "#fffc" });
}

// A cell shows only its number. A name goes above any pieces, and is left out where it would not fit.
function writeName({ index, label, kind, corners, center: [x, y] }, color) {
  const text = kind === "cell" ? label.split(" ").at(-1) : label;
  const [left, , right] = measureBounds(corners);
  const room = kind === "fault" ? Infinity : Math.max(right - left, map.step) * 1.3;
  const lift = scene.stacks.has(index) ? pieceSide() * 0.6 + 7 / viewer.zoom : 0;
  viewer.write(text, [x, y - lift], { color, room });
}

const pieceSide = () => map.step * (board.hasHexes ? 0.56 : 0.45);

function drawStack(pen, [x, y], pieces) {
  const side = pieceSide();
  const shown = pieces.slice(side * viewer.zoom < 8 ? -1 : -3);
  Object.assign(pen, { strokeStyle: "#222", lineWidth: Math.min(side / 14, 1 / viewer.zoom) });
  let shift;
  shown.forEach(({ color }, i) => {
    shift = (i - (shown.length - 1) / 2) * side * 0.1;
    pen.fillStyle = color;
    pen.fillRect(x - side / 2 + shift, y - side / 2 - shift, side, side);
    pen.strokeRect(x - side / 2 + shift, y - side / 2 - shift, side, side);
  });
  if (side * viewer.zoom < 20) return;
  const top = shown.at(-1);
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(pen.fillStyle.slice(at, at + 2), 16));
  pen.fillStyle = 0.3 * red + 0.59 * green + 0.11 * blue < 125 ? "#fff" : "#111";
  const write = (text, size, down) => {
    pen.font = `600 ${side * size}px system-ui, sans-serif`;
    pen.fillText(text, x + shift, y - shift + side * down, side * 0.9);
  };
  if (side * viewer.zoom >= 40) {
    write(top.name.length > 14 ? `${top.name.slice(0, 13)}…` : top.name, 0.17, -0.32);
  }
  write(top.factors, 0.3, 0.02);
  if (pieces.length > 1) write(`+${pieces.length - 1}`, 0.22, 0.34);
}
