// A part of a large picture, for a dialog that would otherwise hide what it asks about.
import { Viewer } from "../viewer/viewer.js";
import { TiledPicture } from "./picture.js";
import { HIGHLIGHT } from "./stage.js";
import { el } from "./widgets.js";

/** A canvas that shows an offered picture around a pixel, with any `path` outlined. */
export function makeCloseUp(offer, [x, y], zoom, path) {
  const picture = new TiledPicture(offer, () => lens.redraw());
  const lens = new Viewer(el("canvas.close-up"), (pen) => {
    picture.draw(pen, lens);
    if (path) lens.paint(path, { ...HIGHLIGHT, fill: 0 });
  });
  return Object.assign(lens, { x, y, zoom, bounds: [0, 0, ...offer.size] }).canvas;
}
