// Ways of drawing that several tools share.
import { editor, measureDistance, viewer } from "../../editor.js";
import { findSpots } from "./ground.js";

export const ACCENT = "#0b6bcb";
export const ERASING = "#c9241a";
// Names are written in hexes that are at least this many screen pixels across.
const LEAST_FOR_NAMES = 58;
const HANDLE_RADIUS = 4.5;

export const hasRoomForNames = () => editor.board.step * viewer.zoom >= LEAST_FOR_NAMES;

/** The outline of the hexes or spaces of each value. After a stroke, only those that changed are traced again. */
export class Patches {
  #board;
  #values;
  #patches = new Map();

  /** `values` is by label. Gives pairs of a value and its path. */
  trace(values) {
    if (this.#board !== editor.board) this.#patches.clear();
    if (this.#board !== editor.board || this.#values !== values) {
      const groups = Map.groupBy(Object.keys(values), (label) => values[label]);
      groups.delete("");
      this.#patches = new Map([...groups].map(([value, labels]) => [value, this.#makePatch(value, labels)]));
    }
    [this.#board, this.#values] = [editor.board, values];
    return [...this.#patches].map(([value, { path }]) => [value, path]);
  }

  #makePatch(value, labels) {
    const old = this.#patches.get(value);
    const isSame = old?.labels.length === labels.length &&
      labels.every((label, i) => label === old.labels[i]);
    return isSame ? old : { labels, path: editor.board.outline(findSpots(labels)) };
  }
}

export function traceLine(points, path = new Path2D()) {
  points.forEach((point, i) => (i ? path.lineTo(...point) : path.moveTo(...point)));
  return path;
}

/** A disc whose radius is in screen pixels. */
export function traceDisc([x, y], radius) {
  const path = new Path2D();
  path.arc(x, y, radius / viewer.zoom, 0, 2 * Math.PI);
  return path;
}

export function drawHandle(point, { isFilled = false, radius = HANDLE_RADIUS } = {}) {
  const disc = traceDisc(point, radius);
  viewer.paint(disc, { color: isFilled ? ACCENT : "#fff", fill: 1, width: 0 });
  viewer.paint(disc, { color: isFilled ? "#fff" : ACCENT, width: 1.5 });
}

/** Slanting lines within a path, some screen pixels apart. */
export function hatch(path, color) {
  const [left, top, right, bottom] = viewer.measureView();
  const lines = new Path2D();
  const [gap, height] = [8 / viewer.zoom, bottom - top];
  for (let x = left - height; x < right; x += gap) traceLine([[x, bottom], [x + height, top]], lines);
  viewer.pen.save();
  viewer.pen.clip(path);
  viewer.paint(lines, { color, width: 2.5 });
  viewer.pen.restore();
}

export const darken = (color) => `color-mix(in srgb, ${color} 65%, black)`;

export const interpolate = ([ax, ay], [bx, by], share) => [ax + (bx - ax) * share, ay + (by - ay) * share];

/** Points along the way from one to another, at most `gap` apart, so that a quick drag skips nothing. */
export function listPointsBetween(from, to, gap) {
  const steps = Math.max(1, Math.ceil(measureDistance(from, to) / gap));
  return Array.from({ length: steps }, (_, i) => interpolate(from, to, (i + 1) / steps));
}

/** The point of a stretch of line that is nearest to a point. */
export function projectOnto([[ax, ay], [bx, by]], [x, y]) {
  const share = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2 || 1);
  return interpolate([ax, ay], [bx, by], Math.min(1, Math.max(0, share)));
}

/** That one of some things whose `locate(thing)` is nearest to a point, if any is within `reach`. */
export function findNearest(things, point, locate, reach = Infinity) {
  let nearest;
  for (const thing of things) {
    const away = measureDistance(locate(thing), point);
    if (away <= reach) [nearest, reach] = [thing, away];
  }
  return nearest;
}
