// A canvas that can be panned and zoomed. It knows nothing of what is drawn on it.
import { measureBounds } from "./board.js";

export const TONES = { error: "#d81e12", warning: "#f29a00", note: "#1672c4", waived: "#6b747c" };

// The view is at rest, and worth drawing sharply, after this many milliseconds.
const UNTIL_REST = 200;
// A press that moves fewer screen pixels than this is a click.
const CLICK_SLACK = 4;
const ARROWS = { ArrowLeft: [-80, 0], ArrowRight: [80, 0], ArrowUp: [0, -80], ArrowDown: [0, 80] };
const ZOOM_KEYS = { "+": 1.5, "=": 1.5, "-": 1 / 1.5 };
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class Viewer {
  x = 0; // the map's pixel in the middle of the canvas
  y = 0;
  zoom = 1; // screen pixels to one of the map's
  isAtRest = true;
  bounds = [0, 0, 1, 1]; // left, top, right and bottom of all that there is to see
  closestZoom = 4;
  /** Takes the left button, with any of down, drag, up, cancel, click and hover. Without `down`, a drag pans. */
  handler = {};
  #draw;
  #frame = null;
  #resting = null;
  #press = null;

  /** `draw(pen, viewer)` draws in the map's pixels. With `wheelNeedsCtrl`, the plain wheel scrolls the page. */
  constructor(canvas, draw, { wheelNeedsCtrl = false } = {}) {
    this.canvas = canvas;
    this.pen = canvas.getContext("2d");
    this.#draw = draw;
    canvas.addEventListener("pointerdown", (event) => this.#startPress(event));
    canvas.addEventListener("pointermove", (event) => this.#move(event));
    canvas.addEventListener("pointerup", (event) => this.#endPress(event));
    canvas.addEventListener("pointercancel", () => this.cancelPress());
    canvas.addEventListener("pointerleave", () => this.handler.leave?.());
    canvas.addEventListener("wheel", (event) => this.#turnWheel(event, wheelNeedsCtrl), { passive: false });
    canvas.addEventListener("keydown", (event) => this.pressKey(event));
    new ResizeObserver(() => this.pan(0, 0)).observe(canvas);
  }

  /** Draw again, at the next frame. */
  redraw() {
    this.#frame ??= requestAnimationFrame(() => this.drawNow());
  }

  drawNow() {
    cancelAnimationFrame(this.#frame);
    this.#frame = null;
    const { canvas, pen } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((n) =>
      Math.round(n * devicePixelRatio)
    );
    if (!width || !height) return;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen.reset();
    const scale = this.zoom * devicePixelRatio;
    pen.setTransform(scale, 0, 0, scale, width / 2 - this.x * scale, height / 2 - this.y * scale);
    Object.assign(pen, { lineJoin: "round", textAlign: "center", textBaseline: "middle" });
    this.#draw(pen, this);
  }

  /** The left, top, right and bottom of what the canvas shows. */
  measureView() {
    const [across, down] = [
      this.canvas.clientWidth / 2 / this.zoom,
      this.canvas.clientHeight / 2 / this.zoom,
    ];
    return [this.x - across, this.y - down, this.x + across, this.y + down];
  }

  /** Those of the things whose `center` is in view, or within `margin` of it. */
  selectVisible(things, margin) {
    const [left, top, right, bottom] = this.measureView();
    return things.filter(({ center: [x, y] }) =>
      x > left - margin && x < right + margin && y > top - margin && y < bottom + margin
    );
  }

  /** The map's pixel under a mouse event. */
  locate({ clientX, clientY }) {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    return [
      this.x + (clientX - left - width / 2) / this.zoom,
      this.y + (clientY - top - height / 2) / this.zoom,
    ];
  }

  /** Where a pixel of the map is in the window. */
  toWindow([x, y]) {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    return [left + width / 2 + (x - this.x) * this.zoom, top + height / 2 + (y - this.y) * this.zoom];
  }

  /** Move the view by some screen pixels. */
  pan(across, down) {
    const [left, top, right, bottom] = this.bounds;
    this.x = clamp(this.x + across / this.zoom, left, right);
    this.y = clamp(this.y + down / this.zoom, top, bottom);
    this.isAtRest = false;
    clearTimeout(this.#resting);
    this.#resting = setTimeout(() => {
      this.isAtRest = true;
      this.redraw();
    }, UNTIL_REST);
    this.redraw();
  }

  /** Zoom, and keep a pixel of the map where it is. */
  zoomBy(factor, [x, y] = [this.x, this.y]) {
    const widest = this.#measureZoom(this.bounds);
    const zoom = clamp(this.zoom * factor, widest / 2, Math.max(widest, this.closestZoom));
    const kept = this.zoom / zoom;
    Object.assign(this, { x: x + (this.x - x) * kept, y: y + (this.y - y) * kept, zoom });
    this.pan(0, 0);
  }

  /** Show an area, or else all that there is, no closer than `closest`. */
  fit(area = this.bounds, closest = Infinity) {
    const [left, top, right, bottom] = area;
    const zoom = Math.min(this.#measureZoom(area), closest) || 1;
    Object.assign(this, { x: (left + right) / 2, y: (top + bottom) / 2, zoom });
    this.pan(0, 0);
  }

  /** Bring some points into the middle, with `room` around them. */
  showAround(points, room) {
    const [left, top, right, bottom] = measureBounds(points);
    this.fit([left - room, top - room, right + room, bottom + room]);
  }

  /** Pan or zoom if the key is an arrow, + or -. */
  pressKey(event) {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey) return;
    if (event.key in ARROWS) this.pan(...ARROWS[event.key]);
    else if (event.key in ZOOM_KEYS) this.zoomBy(ZOOM_KEYS[event.key]);
    else return;
    event.preventDefault();
  }

  /** Forget the drag that is under way, and tell whether there was one. */
  cancelPress() {
    const press = this.#press;
    this.#press = null;
    if (press && !press.pans) press.handler.cancel?.();
    return Boolean(press);
  }

  /** Fill and outline a path. `width` and `dashes` are in screen pixels, and `fill` is an opacity. */
  paint(path, { color, width = 2, fill = 0, halo, dashes = [], blend = "source-over" }) {
    const { pen, zoom } = this;
    pen.save();
    if (fill) {
      Object.assign(pen, { fillStyle: color, globalAlpha: fill, globalCompositeOperation: blend });
      pen.fill(path);
      Object.assign(pen, { globalAlpha: 1, globalCompositeOperation: "source-over" });
    }
    if (halo) {
      Object.assign(pen, { strokeStyle: halo, lineWidth: (width + 2) / zoom });
      pen.stroke(path);
    }
    if (width) {
      Object.assign(pen, { strokeStyle: color, lineWidth: width / zoom });
      pen.setLineDash(dashes.map((length) => length / zoom));
      pen.stroke(path);
    }
    pen.restore();
  }

  /** Write words centred on a point, `size` screen pixels high, unless they are wider than `room`. */
  write(text, [x, y], { color = "#111", halo = "#fff", size = 12, room = Infinity } = {}) {
    const { pen, zoom } = this;
    pen.save();
    pen.translate(x, y);
    pen.scale(1 / zoom, 1 / zoom);
    Object.assign(pen, { font: `600 ${size}px system-ui, sans-serif`, fillStyle: color, strokeStyle: halo });
    if (pen.measureText(text).width <= room * zoom) {
      pen.lineWidth = 4;
      pen.strokeText(text, 0, 0);
      pen.fillText(text, 0, 0);
    }
    pen.restore();
  }

  #measureZoom([left, top, right, bottom]) {
    return Math.min(this.canvas.clientWidth / (right - left), this.canvas.clientHeight / (bottom - top));
  }

  #startPress(event) {
    if (this.#press) return;
    if (event.isTrusted) this.canvas.setPointerCapture(event.pointerId);
    const { handler } = this;
    // A handler's `down` may give false, to leave this drag for panning.
    const isTaken = event.button === 0 && handler.down && handler.down(this.locate(event), event) !== false;
    this.#press = { handler, pans: !isTaken, last: event, moved: 0 };
  }

  #move(event) {
    const press = this.#press;
    if (!press) return this.handler.hover?.(this.locate(event), event);
    const [across, down] = [press.last.clientX - event.clientX, press.last.clientY - event.clientY];
    Object.assign(press, { last: event, moved: press.moved + Math.hypot(across, down) });
    if (press.pans) this.pan(across, down);
    else press.handler.drag?.(this.locate(event), event);
  }

  #endPress(event) {
    const press = this.#press;
    this.#press = null;
    if (!press) return;
    if (!press.pans) press.handler.up?.(this.locate(event), event);
    else if (event.button === 0 && press.moved < CLICK_SLACK) {
      press.handler.click?.(this.locate(event), event);
    }
  }

  #turnWheel(event, needsCtrl) {
    if (needsCtrl && !event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    this.zoomBy(Math.exp(-clamp(pixels, -150, 150) / 400), this.locate(event));
  }
}
