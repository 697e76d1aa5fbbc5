// Where a track's cells lie while it is dragged, and what a drag does to its keys.
import { interpolate } from "./drawing.js";
import { findMiddle, keepOnMap, limitMove, measureSize, outlineRect, shift, subtract } from "./outlines.js";

export const outlineCell = ([x, y], [width, height]) =>
  outlineRect([x - width / 2, y - height / 2], [x + width / 2, y + height / 2]);

/** The cells of a track that runs straight between the cells that its keys give. */
export function layCells({ first, last, via = {}, cells, size }, { least, most }) {
  const known = cells ? cells.map((point, i) => [least + i, point]) : [
    [least, first],
    ...Object.entries(via).map(([number, point]) => [Number(number), point]).sort(([a], [b]) => a - b),
    [most, last],
  ];
  const centers = [known[0][1]];
  known.slice(1).forEach(([end, to], i) => {
    const [start, from] = known[i];
    for (let step = 1; step <= end - start; step++) centers.push(interpolate(from, to, step / (end - start)));
  });
  const gaps = centers.slice(1).map((center, i) => Math.max(...subtract(center, centers[i]).map(Math.abs)));
  const side = Math.min(...gaps);
  return centers.map((center, i) => ({
    number: least + i,
    outline: outlineCell(center, size ?? [side, side]),
  }));
}

/** Each is {point, number} for the middle of a cell, or {point, around} for the corner that sizes them all. */
export function listTrackHandles({ layout, cells, numbers }) {
  if (!cells.length) {
    const ends = [{ point: layout.first, number: numbers.least }, {
      point: layout.last,
      number: numbers.most,
    }];
    return ends.filter(({ point }) => point);
  }
  const [{ outline }] = cells;
  const middles = cells.map(({ number, outline }) => ({ point: findMiddle(outline), number }));
  const isBend = ({ number }) => number !== numbers.least && number !== numbers.most && !layout.via?.[number];
  return [...middles.map((handle) => ({ ...handle, isNew: isBend(handle) })), {
    point: outline[2],
    around: findMiddle(outline),
  }];
}

/** The keys that change when a handle is dragged to a point. */
export function dragHandle({ layout, numbers }, { number, around }, point) {
  if (around) {
    return { size: subtract(point, around).map((half) => Math.max(Math.round(2 * Math.abs(half)), 1)) };
  }
  const to = keepOnMap(point);
  if (layout.cells) return { cells: layout.cells.with(number - numbers.least, to) };
  if (number === numbers.least) return { first: to };
  if (number === numbers.most) return { last: to };
  // Rows are fixed by three cells.
  return { via: { ...(layout.per_row ? {} : layout.via), [number]: to } };
}

/** The keys that change when the whole track is moved. */
export function moveTrack({ layout: { first, last, via, cells } }, wanted) {
  const move = limitMove(cells ?? [first, last, ...Object.values(via ?? {})], wanted);
  const moved = (point) => shift(point, move);
  if (cells) return { cells: cells.map(moved) };
  const bends = Object.entries(via ?? {}).map(([number, point]) => [number, moved(point)]);
  return { first: moved(first), last: moved(last), via: Object.fromEntries(bends) };
}

/** The track with some keys changed. Only the server lays out rows, so until it has, their cells just follow. */
export function changeTrack(track, keys) {
  const layout = { ...track.layout, ...keys };
  if (!layout.per_row) return { ...track, layout, cells: layCells(layout, track.numbers) };
  const { least, most } = track.numbers;
  const stated = { ...layout.via, [least]: layout.first, [most]: layout.last };
  const move = keys.first && keys.last ? subtract(keys.first, track.layout.first) : [0, 0];
  const cells = track.cells.map(({ number, outline }) => {
    const center = stated[number] ?? shift(findMiddle(outline), move);
    return { number, outline: outlineCell(center, layout.size ?? measureSize(outline)) };
  });
  return { ...track, layout, cells };
}
