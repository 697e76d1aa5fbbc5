// Where things lie on a map. A point is [x, y] in the map's pixels.
// A spot is {index, label, kind, center, corners}. Its kind is hex, space, box, cell, pixel or fault.

// A point is drawn, and can be clicked, as a disc of this share of a step.
const POINT_RADIUS = 0.3;
// Lattice positions are pairs of small integers, which neighbours share exactly.
const keyOf = (x, y) => x * 1e6 + y;

export function inPairs(values) {
  return Array.from({ length: values.length / 2 }, (_, i) => [values[2 * i], values[2 * i + 1]]);
}

export const measureDistance = ([ax, ay], [bx, by]) => Math.hypot(ax - bx, ay - by);

/** The left, top, right and bottom of some points. */
export function measureBounds(points) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) {
    [left, right] = [Math.min(left, x), Math.max(right, x)];
    [top, bottom] = [Math.min(top, y), Math.max(bottom, y)];
  }
  return [left, top, right, bottom];
}

export class Board {
  #map;
  #byLabel = new Map();
  #byLattice = new Map();

  /** `map` is as the server describes it: labels, shapes and, if it has hexes, their lattice. */
  constructor(map) {
    this.#map = map;
    this.size = map.size;
    this.step = map.step; // about the distance between neighbours
    this.hasHexes = Boolean(map.centers);
    this.hexes = inPairs(map.centers ?? []).map((lattice, index) => this.#makeHex(lattice, index));
    this.shapes = map.shapes.map((shape, i) => this.makeShape(shape, this.hexes.length + i));
    this.spots = [...this.hexes, ...this.shapes];
    // What terrain lies on.
    this.ground = this.spots.filter(({ kind }) => kind === "hex" || kind === "space");
    for (const spot of this.spots.toReversed()) this.#byLabel.set(spot.label, spot);
    for (const hex of this.hexes) this.#byLattice.set(keyOf(...hex.lattice), hex);
  }

  makeShape({ kind, center, corners, label }, index) {
    return { index, label: label ?? this.#map.labels[index], kind, center, corners: inPairs(corners) };
  }

  /** The spot with this label, if there is one. */
  find(label) {
    return this.#byLabel.get(label);
  }

  /** The spot at a point. A shape lies over the hexes, and a smaller shape over a larger. */
  spotAt(point) {
    return this.#findShape(point, this.shapes) ?? this.hexAt(point);
  }

  /** The hex or the space at a point, whatever is printed over it. */
  groundAt(point) {
    return this.hasHexes ? this.hexAt(point) : this.#findShape(point, this.ground);
  }

  hexAt(point) {
    if (!this.hasHexes) return undefined;
    const { origin, scale } = this.#map;
    const [x, y] = point.map((value, axis) => Math.round((value - origin[axis]) / scale[axis]));
    for (let across = -2; across <= 2; across++) {
      for (let down = -2; down <= 2; down++) {
        const hex = this.#byLattice.get(keyOf(x + across, y + down));
        if (hex && holdsPoint(hex.corners, point)) return hex;
      }
    }
    return undefined;
  }

  /** The six hexes around one. The nth lies beyond the side from its nth corner, or is undefined. */
  around(hex) {
    const { corners } = this.#map;
    const [x, y] = hex.lattice;
    return corners.map(([ax, ay], i) => {
      const [bx, by] = corners[(i + 1) % 6];
      return this.#byLattice.get(keyOf(x + ax + bx, y + ay + by));
    });
  }

  neighbors(hex) {
    return this.around(hex).filter(Boolean);
  }

  /** The hexside between two hexes, as {from, to, ends}, if they touch. */
  sideBetween(from, to) {
    const i = this.around(from).findIndex((other) => other && other.label === to?.label);
    return i < 0 ? undefined : { from, to, ends: [from.corners[i], from.corners[(i + 1) % 6]] };
  }

  /** The hexside nearest to a point, of those between two hexes. */
  sideAt(point) {
    const hex = this.hexAt(point);
    if (!hex) return undefined;
    const away = (other) => measureDistance(other.center, point);
    const [nearest] = this.neighbors(hex).sort((a, b) => away(a) - away(b));
    return nearest && this.sideBetween(hex, nearest);
  }

  /** A path around the spots. Hexes that touch are joined into one outline. */
  outline(spots) {
    const path = this.#outlineHexes(spots.filter((spot) => spot.lattice));
    for (const shape of spots.filter((spot) => !spot.lattice)) {
      path.addPath(shape.path ??= this.traceRings([shape.corners]));
    }
    return path;
  }

  /** A path of closed rings of points. A ring of one point is a disc. */
  traceRings(rings) {
    const path = new Path2D();
    for (const [[x, y], ...others] of rings) {
      const radius = others.length ? 0 : this.step * POINT_RADIUS;
      path.moveTo(x + radius, y);
      if (radius) path.arc(x, y, radius, 0, 2 * Math.PI);
      for (const corner of others) path.lineTo(...corner);
      path.closePath();
    }
    return path;
  }

  /** All that can be looked at: the picture, and what strays from it by up to its own size. */
  measureAll() {
    const [width, height] = this.size;
    const [left, top, right, bottom] = measureBounds([
      [0, 0],
      this.size,
      ...this.shapes.flatMap((s) => s.corners),
    ]);
    const rim = left < 0 || top < 0 || right > width || bottom > height ? this.step / 2 : 0;
    return [
      Math.max(left, -width) - rim,
      Math.max(top, -height) - rim,
      Math.min(right, 2 * width) + rim,
      Math.min(bottom, 2 * height) + rim,
    ];
  }

  #toPixel([x, y]) {
    const { origin, scale } = this.#map;
    return [origin[0] + x * scale[0], origin[1] + y * scale[1]];
  }

  #makeHex(lattice, index) {
    const [x, y] = lattice;
    const corners = this.#map.corners.map(([across, down]) => this.#toPixel([x + across, y + down]));
    return {
      index,
      label: this.#map.labels[index],
      kind: "hex",
      center: this.#toPixel(lattice),
      corners,
      lattice,
    };
  }

  #findShape(point, shapes) {
    const holds = ({ corners }) => {
      if (corners.length > 1) return holdsPoint(corners, point);
      return measureDistance(corners[0], point) <= this.step * POINT_RADIUS;
    };
    const measureArea = ({ corners }) => {
      const [left, top, right, bottom] = measureBounds(corners);
      return (right - left) * (bottom - top);
    };
    return shapes.filter(holds).sort((a, b) => measureArea(a) - measureArea(b))[0];
  }

  // The sides that no two of the hexes share, as closed rings.
  #outlineHexes(hexes) {
    const { corners } = this.#map;
    const sides = new Map();
    for (const { lattice: [x, y] } of new Set(hexes)) {
      corners.forEach(([ax, ay], i) => {
        const [bx, by] = corners[(i + 1) % 6];
        const middle = keyOf(2 * x + ax + bx, 2 * y + ay + by);
        if (!sides.delete(middle)) sides.set(middle, [[x + ax, y + ay], [x + bx, y + by]]);
      });
    }
    const next = new Map([...sides.values()].map(([from, to]) => [keyOf(...from), to]));
    const path = new Path2D();
    for (const [, start] of next) {
      path.moveTo(...this.#toPixel(start));
      for (let at = start, to; (to = next.get(keyOf(...at))); at = to) {
        next.delete(keyOf(...at));
        path.lineTo(...this.#toPixel(to));
      }
      path.closePath();
    }
    return path;
  }
}

function holdsPoint(corners, [x, y]) {
  let isInside = false;
  corners.forEach(([ax, ay], i) => {
    const [bx, by] = corners[(i + 1) % corners.length];
    if (ay <= y !== by <= y && x < ax + ((y - ay) * (bx - ax)) / (by - ay)) isInside = !isInside;
  });
  return isInside;
}
