// A large picture, fetched in tiles as they come into view.
import { track } from "./requests.js";

// Each tile takes a megabyte.
const MOST_TILES = 160;

export class TiledPicture {
  #tiles = new Map(); // by "level/column/row", the least lately used first
  #onLoad;
  #former;

  /** The first argument is what PictureShelf.offer gave. `former` is shown until this one's tiles have come. */
  constructor({ url, size, tile }, onLoad, former) {
    Object.assign(this, { url, size, tile });
    this.coarsest = Math.max(0, Math.ceil(Math.log2(Math.max(...size) / tile)));
    this.#onLoad = onLoad;
    this.#former = former;
  }

  /** Whether all that was in view at the last drawing had come. */
  isComplete = false;

  draw(pen, viewer) {
    // A tile may be stretched a little before a finer one is worth its fetching.
    const ideal = Math.floor(Math.log2(1.25 / (viewer.zoom * devicePixelRatio)));
    const level = Math.min(Math.max(ideal, 0), this.coarsest);
    const overview = this.#list(this.coarsest, viewer).map((place) => this.#fetch(place));
    const wanted = this.#list(level, viewer).map((place) => this.#fetch(place));
    this.isComplete = wanted.every((tile) => tile.image);
    if (this.isComplete) this.#former = undefined;
    else if (this.#former) this.#former.#drawWhatHasCome(pen, viewer, level);
    else this.#drawWhatHasCome(pen, viewer, level + 1);
    for (const tile of wanted) this.#drawTile(pen, tile);
    this.#forgetTiles(overview.length + wanted.length);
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

  #fetch(place) {
    const known = this.#tiles.get(place.key);
    const tile = known ?? place;
    this.#tiles.delete(place.key);
    this.#tiles.set(place.key, tile);
    if (!known) track(this.#load(tile));
    return tile;
  }

  async #load(tile) {
    const response = await fetch(`${this.url}/${tile.key}`).catch(() => null);
    if (response?.status !== 200) return;
    tile.image = await createImageBitmap(await response.blob());
    this.#onLoad();
  }

  #forgetTiles(inUse) {
    for (const [key, tile] of this.#tiles) {
      if (this.#tiles.size <= Math.max(MOST_TILES, inUse)) return;
      tile.image?.close();
      this.#tiles.delete(key);
    }
  }
}
