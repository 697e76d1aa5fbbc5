// Draws a grid and its labels over the print, so that the two can be compared.

export const GRID_INK = "#d4007f"; // which few maps use
// In screen pixels. On smaller hexes labels would run together, and lines would hide the map.
const SMALLEST_LABELLED = 34;
const SMALLEST_BOLD = 24;

const outlines = new WeakMap();

/** Outline each of some hexes. Their path is kept for as long as that very list is. */
export function drawGrid(viewer, board, hexes, look = {}) {
  const across = board.step * viewer.zoom;
  const visible = viewer.selectVisible(hexes, board.step);
  const trace = (some) => board.traceRings(some.map(({ corners }) => corners));
  if (!outlines.has(hexes)) outlines.set(hexes, trace(hexes));
  const path = visible.length < hexes.length / 2 ? trace(visible) : outlines.get(hexes);
  viewer.paint(path, { color: GRID_INK, width: across < SMALLEST_BOLD ? 0.5 : 1, ...look });
}

/** Write each hex's label in its middle, where it hides no printed one. */
export function drawLabels(viewer, board) {
  const across = board.step * viewer.zoom;
  if (across < SMALLEST_LABELLED) return;
  const size = Math.min(Math.max(across / 5.5, 9), 22);
  for (const hex of viewer.selectVisible(board.hexes, board.step)) {
    viewer.write(hex.label, hex.center, { color: GRID_INK, size });
  }
}
