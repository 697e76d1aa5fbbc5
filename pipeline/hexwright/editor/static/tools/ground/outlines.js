// Drawing and reshaping outlines, as boxes and areas are. An outline is a list of corners.
import { editor, measureBounds, measureDistance, viewer } from "../../editor.js";
import { ACCENT, drawHandle, findNearest, interpolate, projectOnto, traceLine } from "./drawing.js";

// In screen pixels: how near the pointer must be to take hold of a thing, and how far a click may slip.
const [GRIP, SLIP] = [9, 4];

export const measureGrip = () => GRIP / viewer.zoom;
export const isClick = (from, to) => measureDistance(from, to) < SLIP / viewer.zoom;
export const isSamePoint = (a, b) => measureDistance(a, b) < 1;
export const traceOutline = (outline) => editor.board.traceRings([outline]);
export const listEdges = (outline) => outline.map((corner, i) => [corner, outline[(i + 1) % outline.length]]);
export const outlineRect = ([ax, ay], [bx, by]) => [[ax, ay], [bx, ay], [bx, by], [ax, by]];
export const shift = ([x, y], [across, down]) => [x + across, y + down];
export const subtract = ([x, y], [fromX, fromY]) => [x - fromX, y - fromY];

export function findMiddle(outline) {
  const [left, top, right, bottom] = measureBounds(outline);
  return [(left + right) / 2, (top + bottom) / 2];
}

export function measureSize(outline) {
  const [left, top, right, bottom] = measureBounds(outline);
  return [right - left, bottom - top];
}

export const isRect = (outline) =>
  outline.length === 4 && listEdges(outline).every(([[ax, ay], [bx, by]]) => ax === bx || ay === by);

export function holds(outline, point) {
  const { x, y } = viewer.pen.getTransform().transformPoint({ x: point[0], y: point[1] });
  return viewer.pen.isPointInPath(traceOutline(outline), x, y);
}

/** The smallest of some things whose outline holds a point. */
export function findHolder(things, point) {
  const measure = ({ outline }) => measureSize(outline).reduce((a, b) => a * b);
  return things.filter(({ outline }) => holds(outline, point)).sort((a, b) => measure(a) - measure(b))[0];
}

/** The nearest whole pixel of the picture. A drawn map grows to the right and downwards. */
export function keepOnMap(point) {
  const { size, drawn } = editor.map;
  return point.map((value, axis) => Math.round(Math.min(Math.max(value, 0), drawn ? Infinity : size[axis])));
}

/** As much of a move as keeps all the points on the picture. */
export function limitMove(points, move) {
  const [left, top, right, bottom] = measureBounds(points);
  for (const corner of [[right, bottom], [left, top]]) {
    move = subtract(keepOnMap(shift(corner, move)), corner);
  }
  return move;
}

function findOnEdge(point, outlines) {
  const onEdges = outlines.flatMap(listEdges).map((edge) => projectOnto(edge, point));
  return findNearest(onEdges, point, (each) => each, measureGrip());
}

export const isNearEdge = (point, outlines) => Boolean(findOnEdge(point, outlines));

/** A corner of the outlines that is near a point, or else a point on a near edge, or else the point itself. */
export function snap(point, outlines) {
  const corner = findNearest(outlines.flat(), point, (each) => each, measureGrip());
  return keepOnMap(corner ?? findOnEdge(point, outlines) ?? point);
}

/** The handles of an outline, as {point, index, isNew}. With `canGrow`, the middle of an edge makes a corner. */
export function listHandles(outline, canGrow) {
  const corners = outline.map((point, index) => ({ point, index }));
  const middles = listEdges(outline).map(([a, b], i) => ({
    point: interpolate(a, b, 0.5),
    index: i + 1,
    isNew: true,
  }));
  const hasRoom = ({ point, index }) => measureDistance(point, outline[index - 1]) > 2 * measureGrip();
  return canGrow ? [...middles.filter(hasRoom), ...corners] : corners;
}

export const findHandle = (handles, at) => findNearest(handles, at, ({ point }) => point, measureGrip());

export function drawHandles(handles) {
  for (const { point, isNew } of handles) drawHandle(point, isNew ? { radius: 3.5, isFilled: true } : {});
}

/** The outline with a handle at another point. A corner that is dropped on its neighbour is gone. */
export function moveHandle(outline, { index, isNew }, point) {
  const moved = outline.toSpliced(index, isNew ? 0 : 1, point);
  const distinct = listEdges(moved).filter(([a, b]) => !isSamePoint(a, b)).map(([corner]) => corner);
  return distinct.length >= 3 ? distinct : moved;
}

/** An outline that is being drawn, a click for each corner. `finish(outline)` takes it once it is closed. */
export class Tracing {
  static KEYS = { Enter: "Close the outline", Backspace: "Take the last corner back" };
  corners = [];

  constructor(finish) {
    this.finish = finish;
  }

  get isBegun() {
    return this.corners.length > 0;
  }

  add(point) {
    const isNear = (corner) => corner && measureDistance(corner, point) <= measureGrip();
    if (isNear(this.corners[0]) || isNear(this.corners.at(-1))) this.#close();
    else this.corners.push(point);
  }

  keydown({ key }) {
    if (!this.isBegun || !Object.hasOwn(Tracing.KEYS, key)) return false;
    if (key === "Enter") this.#close();
    else this.corners.pop();
    return true;
  }

  draw(next) {
    if (!this.isBegun) return;
    const line = traceLine([...this.corners, next].filter(Boolean));
    viewer.paint(line, { color: ACCENT, width: 2, fill: 0.12, halo: "#fff" });
    this.corners.forEach((corner, i) => drawHandle(corner, { isFilled: i === 0, radius: i ? 4 : 6 }));
  }

  // The corners stay if it is not taken, so that a slip in its name does not lose them.
  async #close() {
    if (this.corners.length >= 3 && await this.finish([...this.corners])) this.corners = [];
    viewer.redraw();
  }
}
