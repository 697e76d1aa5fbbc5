// The picture under all the layers. A drawn map takes the server a moment, so flat colours stand in for it.
import { TiledPicture } from "./picture.js";

const PAPER = "#f1ecdf";
// After an edit, a drawn map waits this many milliseconds. Another stroke may follow, and findings come first.
const REDRAW_AFTER = 700;

export class MapPicture {
  #map;
  #board;
  #tiles;
  #redraw;
  #drawnColors; // of the ground, in the last picture that came whole
  #sketches = new Map(); // the paths by colour, for each list of colours that they differ from

  constructor(redraw) {
    this.#redraw = redraw;
  }

  show(map, board, isSameSheet) {
    if (board !== this.#board) this.#drawnColors = undefined;
    [this.#map, this.#board] = [map, board];
    this.#sketches.clear();
    if (map.picture.url === this.#tiles?.url) return;
    const former = isSameSheet ? this.#tiles : undefined;
    const delay = map.drawn && former ? REDRAW_AFTER : 0;
    this.#tiles = new TiledPicture(map.picture, this.#redraw, former, { delay, isAwaited: !map.drawn });
  }

  draw(pen, viewer) {
    const tiles = this.#tiles;
    if (!tiles.covers(viewer)) {
      pen.fillStyle = PAPER;
      pen.fillRect(0, 0, ...this.#map.size);
      this.#sketch(pen, undefined);
    }
    tiles.draw(pen, viewer);
    if (tiles.isComplete) this.#drawnColors = this.#map.colors;
    else if (this.#drawnColors) this.#sketch(pen, this.#drawnColors);
    const standIn = this.#map.colors ? "sketch" : "coming";
    viewer.canvas.dataset.picture = tiles.isComplete ? "whole" : standIn;
  }

  // Fill the ground whose colour is not the one in `except`.
  #sketch(pen, except) {
    const { colors } = this.#map;
    if (!colors) return;
    if (!this.#sketches.has(except)) {
      const changed = this.#board.ground.filter((_, i) => colors[i] !== except?.[i]);
      const outline = (color) => this.#board.outline(changed.filter(({ index }) => colors[index] === color));
      this.#sketches.set(except, [...new Set(colors)].map((color) => [color, outline(color)]));
    }
    for (const [color, path] of this.#sketches.get(except)) {
      pen.fillStyle = color;
      pen.fill(path);
    }
  }
}
