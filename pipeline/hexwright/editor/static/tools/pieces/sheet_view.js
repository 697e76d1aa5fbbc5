// A counter sheet's picture with its cuts, on a canvas of its own.
import { button, el, makeCloseUp, TiledPicture, Viewer } from "../../editor.js";

const CLOSE_UP = { width: 380, height: 180 };
const CUT = { color: "#d4007f", width: 1.5 };
const PAIRED = { color: "#1d7f4b", width: 2 };
const VEIL = { color: "#e8f6ee", width: 0, fill: 0.75 };

export const holds = ([left, top, right, bottom], [x, y]) => x >= left && x < right && y >= top && y < bottom;
export const findCenter = ([left, top, right, bottom]) => [(left + right) / 2, (top + bottom) / 2];

export function traceBoxes(boxes) {
  const path = new Path2D();
  for (const [left, top, right, bottom] of boxes) path.rect(left, top, right - left, bottom - top);
  return path;
}

export class SheetView {
  cuts = [];
  #picture;
  #needsFit;

  /** `nameOf(cut)` gives the name of the unit that has it. `drawOver(viewer)` draws what is being done. */
  constructor(nameOf, drawOver) {
    const canvas = el("canvas.sheet", { tabIndex: 0, ariaLabel: "The counter sheet" });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    this.viewer = new Viewer(canvas, (pen) => this.#draw(pen, nameOf, drawOver));
    const zoom = el(
      "div.floating.sheet-zoom",
      button("", () => this.viewer.zoomBy(1.5), { look: "quiet", icon: "plus", title: "Zoom in (+)" }),
      button("", () => this.viewer.zoomBy(1 / 1.5), { look: "quiet", icon: "minus", title: "Zoom out (−)" }),
      button("", () => this.fit(), { look: "quiet", icon: "fit", title: "Show the whole sheet (Home)" }),
    );
    this.element = el("div", canvas, zoom);
  }

  show({ picture, cuts }) {
    this.cuts = cuts;
    if (picture.url !== this.#picture?.url) {
      this.#picture = new TiledPicture(picture, () => this.viewer.redraw());
      this.viewer.bounds = [0, 0, ...picture.size];
      this.#needsFit = true;
    }
    this.viewer.redraw();
  }

  fit() {
    const [width, height] = this.#picture.size;
    const rim = 0.03 * Math.max(width, height);
    this.viewer.fit([-rim, -rim, width + rim, height + rim]);
  }

  cutAt(point) {
    return this.cuts.find(({ box }) => holds(box, point));
  }

  /** A small canvas that shows one box of the sheet. */
  makeCloseUp(box) {
    const [left, top, right, bottom] = box;
    const zoom = Math.min(CLOSE_UP.width / (right - left), CLOSE_UP.height / (bottom - top));
    return makeCloseUp(this.#picture, findCenter(box), zoom, traceBoxes([box]));
  }

  #draw(pen, nameOf, drawOver) {
    const { viewer } = this;
    if (!this.#picture) return;
    if (this.#needsFit) {
      this.#needsFit = false;
      return this.fit();
    }
    this.#picture.draw(pen, viewer);
    const paired = this.cuts.filter(nameOf);
    viewer.paint(traceBoxes(this.cuts.map(({ box }) => box)), CUT);
    for (const look of [VEIL, PAIRED]) viewer.paint(traceBoxes(paired.map(({ box }) => box)), look);
    for (const cut of paired) {
      const [left, , right] = cut.box;
      const fits = nameOf(cut).length * 7 < (right - left) * viewer.zoom;
      viewer.write(fits ? nameOf(cut) : "✓", findCenter(cut.box), {
        color: "#0d4a29",
        size: 11,
      });
    }
    drawOver(viewer);
  }
}
