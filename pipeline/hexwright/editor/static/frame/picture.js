// A large picture, fetched in tiles as they come into view.
import { track } from "./requests.js";

// Tiles are forgotten past this many pixels, at four bytes each.
const MOST_PIXELS = 32e6;
// A browser has six connections, and an edit must never wait for one.
const MOST_AT_ONCE = 2;

export class TiledPicture {
  #tiles = new Map(); // by "level/column/row", the least lately used first
  #onLoad;
  #former;
  #isDue = true;
  #isAwaited;
  #loading = 0;

  /** Whether all that was in view at the last drawing had come. */
  isComplete = false;

  /**
   * The first argument is what PictureShelf.offer gave. `onLoad` must draw again. `former` is shown until this
   * one's tiles have come, and they are not asked for until `delay` milliseconds have passed.
   */
  constructor({ url, size, tile }, onLoad, former, { delay = 0, isAwaited = true } = {}) {
    Object.assign(this, { url, size, tile });
    this.coarsest = Math.max(0, Math.ceil(Math.log2(Math.max(...size) / tile)));
    this.#onLoad = onLoad;
    this.#former = former && former.#tiles.size === 0 ? former.#former : former;
    this.#isAwaited = isAwaited;
    if (!delay) return;
    this.#isDue = false;
    setTimeout(() => {
      this.#isDue = true;
      onLoad();
    }, delay);
  }

  /** Whether something can be drawn over all that is in view. */
  covers(viewer) {
    const hasCome = (level) => this.#list(level, viewer).every(({ key }) => this.#tiles.get(key)?.image);
    return hasCome(this.coarsest) || hasCome(this.#chooseLevel(viewer)) || this.#former?.covers(viewer);
  }

  draw(pen, viewer) {
    const level = this.#chooseLevel(viewer);
    const wanted = this.#list(level, viewer).map((place) => this.#fetch(place));
    this.isComplete = wanted.every((tile) => tile?.image);
    // The whole picture in one tile is what shows while the view moves on to new ground.
    const [whole] = this.isComplete ? this.#list(this.coarsest, viewer) : [];
    if (whole && this.#fetch(whole)?.image) this.#former = undefined;
    if (!this.isComplete) this.#drawWhatHasCome(pen, viewer, level);
    else for (const tile of wanted) this.#drawTile(pen, tile);
    this.#forgetTiles(wanted.length + 1);
  }

  // A tile may be stretched a little before a finer one is worth its fetching.
  #chooseLevel(viewer) {
    const ideal = Math.floor(Math.log2(1.25 / (viewer.zoom * devicePixelRatio)));
    return Math.min(Math.max(ideal, 0), this.coarsest);
  }

  #drawWhatHasCome(pen, viewer, finest) {
    this.#former?.#drawWhatHasCome(pen, viewer, finest);
    for (let level = this.coarsest; level >= finest; level--) {
      for (const { key } of this.#list(level, viewer)) this.#drawTile(pen, this.#tiles.get(key));
    }
  }

  // Edges are put on whole screen pixels, or seams would show.
  #drawTile(pen, tile) {
    if (!tile?.image) return;
    const { left, top, span, image } = tile;
    const transform = pen.getTransform();
    const place = (x, y) => {
      const point = transform.transformPoint({ x: Math.min(x, this.size[0]), y: Math.min(y, this.size[1]) });
      return [Math.round(point.x), Math.round(point.y)];
    };
    const [[x, y], [right, bottom]] = [place(left, top), place(left + span, top + span)];
    pen.resetTransform();
    pen.drawImage(image, x, y, right - x, bottom - y);
    pen.setTransform(transform);
  }

  #list(level, viewer) {
    const span = this.tile * 2 ** level;
    const [viewLeft, viewTop, viewRight, viewBottom] = viewer.measureView();
    const [right, bottom] = [Math.min(viewRight, this.size[0]), Math.min(viewBottom, this.size[1])];
    const places = [];
    for (let row = Math.max(0, Math.floor(viewTop / span)); row * span < bottom; row++) {
      for (let column = Math.max(0, Math.floor(viewLeft / span)); column * span < right; column++) {
        places.push({ key: `${level}/${column}/${row}`, left: column * span, top: row * span, span });
      }
    }
    return places;
  }

  // The tile, if it has been asked for. One that must wait its turn is asked for at a later drawing.
  #fetch(place) {
    const known = this.#tiles.get(place.key);
    if (!known && (!this.#isDue || this.#loading >= MOST_AT_ONCE)) return undefined;
    const tile = known ?? place;
    this.#tiles.delete(place.key);
    this.#tiles.set(place.key, tile);
    if (!known) {
      const loading = this.#load(tile);
      if (this.#isAwaited) track(loading);
    }
    return tile;
  }

  async #load(tile) {
    this.#loading += 1;
    const response = await fetch(`${this.url}/${tile.key}`).catch(() => null);
    if (response?.ok) tile.image = await response.blob().then(createImageBitmap).catch(() => null);
    this.#loading -= 1;
    this.#onLoad();
    await new Promise(requestAnimationFrame);
  }

  #forgetTiles(inUse) {
    for (const [key, tile] of this.#tiles) {
      if (this.#tiles.size <= Math.max(MOST_PIXELS / this.tile ** 2, inUse)) return;
      tile.image?.close();
      this.#tiles.delete(key);
    }
  }
}
