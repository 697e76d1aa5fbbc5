// Where things lie on the map that is shown. A spot is the index of a hex, or after those of a shape.
let map;

const hexCount = () => map.labels.length - map.shapes.length;
const shapeOf = (spot) => map.shapes[spot - hexCount()];
const shapeSpots = () => map.shapes.map((_, i) => hexCount() + i);
const isFault = (spot) => shapeOf(spot)?.kind === "fault";
const inPairs = (values) => Array.from({ length: values.length / 2 }, (_, i) => values.slice(2 * i, 2 * i + 2));

// Positions on the lattice are pairs of integers, which neighbours share exactly.
const onLattice = (hex) => [map.centers[2 * hex], map.centers[2 * hex + 1]];
const toPixel = ([x, y]) => [map.origin[0] + x * map.scale[0], map.origin[1] + y * map.scale[1]];
const center = (spot) => shapeOf(spot)?.center ?? toPixel(onLattice(spot));

function outline(spots) {
  const path = outlineHexes(spots.filter((spot) => !shapeOf(spot)));
  for (const shape of spots.map(shapeOf).filter(Boolean)) path.addPath(shape.path ??= traceRings([shape.corners]));
  return path;
}

// A ring of one corner is a point, and is drawn as a disc.
function traceRings(rings) {
  const path = new Path2D();
  for (const [[x, y], ...others] of rings.map(inPairs)) {
    const radius = others.length ? 0 : map.step * 0.3;
    path.moveTo(x + radius, y);
    if (radius) path.arc(x, y, radius, 0, 2 * Math.PI);
    for (const corner of others) path.lineTo(...corner);
    path.closePath();
  }
  return path;
}

// The sides of a set of hexes that no two of them share, as closed rings.
function outlineHexes(hexes) {
  const sides = new Map();
  const key = (x, y) => x * 1e6 + y;
  for (const hex of hexes) {
    const [x, y] = onLattice(hex);
    map.corners.forEach(([ax, ay], i) => {
      const [bx, by] = map.corners[(i + 1) % 6];
      const middle = key(2 * x + ax + bx, 2 * y + ay + by);
      if (!sides.delete(middle)) sides.set(middle, [[x + ax, y + ay], [x + bx, y + by]]);
    });
  }
  const next = new Map([...sides.values()].map(([from, to]) => [key(...from), to]));
  const path = new Path2D();
  for (const [, start] of next) {
    path.moveTo(...toPixel(start));
    for (let at = start, to; (to = next.get(key(...at))); at = to) {
      next.delete(key(...at));
      path.lineTo(...toPixel(to));
    }
    path.closePath();
  }
  return path;
}

function joinCenters(pairs) {
  const path = new Path2D();
  for (const [from, to] of pairs) {
    path.moveTo(...center(from));
    path.lineTo(...center(to));
  }
  return path;
}

// The left, top, right and bottom of some spots, and of any further points.
function measure(spots, points = []) {
  const corners = spots.flatMap((spot) => (shapeOf(spot) ? inPairs(shapeOf(spot).corners) : [center(spot)]));
  const extreme = (choose, axis) => [...corners, ...points].map((point) => point[axis]).reduce((a, b) => choose(a, b));
  return [extreme(Math.min, 0), extreme(Math.min, 1), extreme(Math.max, 0), extreme(Math.max, 1)];
}

// All that can be looked at: the picture, and what strays from it by up to its own size.
function measureAll() {
  const [width, height] = map.size;
  const [left, top, right, bottom] = measure(shapeSpots(), [[0, 0], map.size]);
  const rim = left < 0 || top < 0 || right > width || bottom > height ? map.step / 2 : 0;
  return [
    Math.max(left, -width) - rim, Math.max(top, -height) - rim,
    Math.min(right, 2 * width) + rim, Math.min(bottom, 2 * height) + rim,
  ];
}

// The spot at a pixel. A shape lies over the hexes, and a smaller shape over a larger.
function spotAt(x, y) {
  const probe = document.createElement("canvas").getContext("2d");
  const size = (spot) => {
    const [left, top, right, bottom] = measure([spot]);
    return (right - left) * (bottom - top);
  };
  const holders = shapeSpots().filter((spot) => probe.isPointInPath(outline([spot]), x, y));
  if (holders.length) return holders.sort((a, b) => size(a) - size(b))[0];
  const away = Array.from({ length: hexCount() }, (_, hex) => Math.hypot(center(hex)[0] - x, center(hex)[1] - y));
  const nearest = away.indexOf(away.reduce((a, b) => Math.min(a, b), map.step * 0.58));
  return nearest < 0 ? undefined : nearest;
}

// The neighbours of a space, each with the feature of its link if it has one.
function listNeighbors(spot) {
  const names = [];
  for (const [from, to, feature] of [...(map.touching ?? []), ...(map.links ?? [])]) {
    if (from !== spot && to !== spot) continue;
    const name = map.labels[from === spot ? to : from];
    names.push(feature ? `${name} (${feature})` : name);
  }
  return names;
}
