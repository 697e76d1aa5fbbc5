// The map is drawn on a canvas, and only what is in view, so that 20,000 hexes stay quick.
const TONES = { error: "#d81e12", warning: "#f29a00", note: "#1672c4", waived: "#6b747c" };
const games = JSON.parse(byId("games").textContent);
const maps = games.flatMap((game) => game.maps.map((map) => ({ ...map, game })));
const canvas = byId("canvas");
const pen = canvas.getContext("2d");
const view = { x: 0, y: 0, zoom: 1 };
let map, stacks, shaded, marked, chosen, frame, resting;

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function swatched(color, ...children) {
  const swatch = element("span");
  swatch.className = "swatch";
  swatch.style.background = color;
  return element("p", swatch, ...children);
}

function offer(id, names, chosenIndex = 0) {
  byId(id).replaceChildren(...names.map((name) => new Option(name)));
  byId(id).selectedIndex = Math.min(chosenIndex, names.length - 1);
  byId(id).parentElement.hidden = names.length < 2;
}

function grouped(pairs) {
  const groups = new Map();
  for (const [key, value] of pairs) (groups.get(key) ?? groups.set(key, []).get(key)).push(value);
  return groups;
}

// Positions on the lattice are pairs of integers, which neighbours share exactly.
const onLattice = (hex) => [map.centers[2 * hex], map.centers[2 * hex + 1]];
const toPixel = ([x, y]) => [map.origin[0] + x * map.scale[0], map.origin[1] + y * map.scale[1]];
const center = (hex) => toPixel(onLattice(hex));
const hexSize = () => 2 * Math.max(...map.scale);

// The sides of a set of hexes that no two of them share, as closed rings.
function outline(hexes) {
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

// The picture is deflated SVG. A bitmap of it stands in while the view moves, since that is quicker to draw.
async function loadPicture(of) {
  const packed = new Blob([Uint8Array.from(atob(of.picture), (letter) => letter.charCodeAt(0))]);
  const svg = await new Response(packed.stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
  const image = new Image();
  image.addEventListener("load", () => {
    const shrink = Math.min(1, Math.sqrt(8e6 / of.size[0] / of.size[1]));
    const bitmap = Object.assign(element("canvas"), { width: of.size[0] * shrink, height: of.size[1] * shrink });
    bitmap.getContext("2d").drawImage(image, 0, 0, bitmap.width, bitmap.height);
    Object.assign(of, { image, bitmap, shrink });
    redraw();
  });
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
}

function chooseMap(index) {
  map = maps[index];
  chosen = [];
  byId("which-map").selectedIndex = index;
  map.loading ??= loadPicture(map);
  offer("scenario", ["None", ...map.scenarios.map((scenario) => scenario.name)], 1);
  const nations = map.territories.map((territory) => territory.name);
  offer("territory", nations.length ? ["None", "All", ...nations] : []);
  chooseScenario();
  fit();
}

function placements() {
  const placed = map.scenarios[byId("scenario").selectedIndex - 1]?.placed ?? [];
  return Array.from({ length: placed.length / 4 }, (_, i) => {
    const [hex, unit, step, turn] = placed.slice(4 * i, 4 * i + 4);
    const [name, color, faces] = map.game.units[unit];
    return { hex, name, color, factors: faces[step] ?? "", turn };
  });
}

function chooseScenario() {
  offer("arrivals", placements().some((piece) => piece.turn) ? ["At start", "Reinforcements", "Both"] : []);
  update();
}

function update() {
  const when = byId("arrivals").value || "At start";
  const pieces = placements().filter((piece) => when === "Both" || !piece.turn === (when === "At start"));
  stacks = grouped(pieces.map((piece) => [piece.hex, piece]));
  const territory = byId("territory").selectedIndex;
  shaded = map.territories.filter((_, i) => territory === 1 || territory === i + 2);
  marked = map.marks.filter((mark) =>
    mark.anchor ? !byId(mark.anchor).hidden : wanted(mark.level, mark.check));
  for (const area of [...shaded, ...marked]) area.path ??= outline(area.hexes);
  const elsewhere = map.scenarios[byId("scenario").selectedIndex - 1]?.elsewhere;
  byId("legend").replaceChildren(
    ...[...grouped(marked.map((mark) => [mark.level, mark.hexes]))].map(([level, lists]) => {
      const count = new Set(lists.flat()).size;
      return swatched(TONES[level], `${count.toLocaleString("en")} ${count === 1 ? "hex" : "hexes"}: ${level}`);
    }),
    ...shaded.map(({ name, color }) => swatched(color, `${name}: Rightful Territory`)),
    element("p", pieces.length ? `Pieces shown: ${pieces.length.toLocaleString("en")}.` : "",
      elsewhere ? ` In no hex of this map: ${elsewhere.toLocaleString("en")}.` : ""),
    element("p", "Drag to move. Ctrl and the wheel, or a double click, zooms."),
  );
  describe();
  redraw();
}

function describe() {
  const [hex] = chosen;
  if (hex === undefined) return byId("hex").replaceChildren(element("p", "Click a hex to see what is in it."));
  const places = map.places.filter(([at]) => at === hex).map(([, name]) => name);
  const nations = map.territories.filter(({ hexes }) => hexes.includes(hex)).map(({ name }) => name);
  byId("hex").replaceChildren(
    element("h3", [map.labels[hex], ...places].join(" · ")),
    element("p", map.terrains[map.terrain[hex]] ?? ""),
    element("p", nations.length ? `Rightful Territory of ${nations.join(", ")}` : ""),
    ...marked.filter(({ hexes }) => hexes.includes(hex)).map(({ level, check, anchor }) => {
      const link = element("a", anchor ? byId(anchor).querySelector(".message").textContent : check);
      link.href = `#${anchor ?? `check-${check}`}`;
      return swatched(TONES[level], link);
    }),
    ...(stacks.get(hex) ?? []).slice(0, 200).map(({ name, color, factors, turn }) =>
      swatched(color, [name, factors, turn && `turn ${turn}`].filter(Boolean).join(", "))),
  );
}

function redraw() {
  frame ??= requestAnimationFrame(() => draw(false));
  clearTimeout(resting);
  resting = setTimeout(() => draw(true), 200);
}

function draw(sharp) {
  cancelAnimationFrame(frame);
  frame = null;
  const density = window.devicePixelRatio;
  const scale = view.zoom * density;
  [canvas.width, canvas.height] = [canvas.clientWidth * density, canvas.clientHeight * density];
  pen.setTransform(scale, 0, 0, scale, canvas.width / 2 - view.x * scale, canvas.height / 2 - view.y * scale);
  Object.assign(pen, { lineJoin: "round", textAlign: "center", textBaseline: "middle", imageSmoothingQuality: "high" });
  const inView = (hex) => {
    const [x, y] = center(hex);
    return Math.abs(x - view.x) < canvas.width / 2 / scale + hexSize()
      && Math.abs(y - view.y) < canvas.height / 2 / scale + hexSize();
  };
  if (map.image) pen.drawImage(sharp && scale > map.shrink ? map.image : map.bitmap, 0, 0, ...map.size);
  for (const { path, color } of shaded) paint(path, color, 3, 0.55, "#0009");
  for (const { path, level } of [...marked].reverse()) paint(path, TONES[level], 3, 0.35, "#fff");
  for (const [hex, pieces] of stacks) if (inView(hex)) drawStack(center(hex), pieces);
  if (chosen.length) paint(outline(chosen), "#111", 2, 0, "#fff", [6, 4]);
}

function paint(path, color, width, opacity, halo = color, dashes = []) {
  Object.assign(pen, { fillStyle: color, globalAlpha: opacity, globalCompositeOperation: "multiply" });
  pen.fill(path);
  Object.assign(pen, { strokeStyle: halo, lineWidth: (width + 2) / view.zoom, globalAlpha: 1 });
  pen.globalCompositeOperation = "source-over";
  pen.stroke(path);
  Object.assign(pen, { strokeStyle: color, lineWidth: width / view.zoom });
  pen.setLineDash(dashes.map((length) => length / view.zoom));
  pen.stroke(path);
  pen.setLineDash([]);
}

function drawStack([x, y], pieces) {
  const side = hexSize() * 0.56;
  const shown = pieces.slice(side * view.zoom < 8 ? -1 : -3);
  Object.assign(pen, { strokeStyle: "#222", lineWidth: Math.min(side / 14, 1 / view.zoom) });
  let shift;
  shown.forEach(({ color }, i) => {
    shift = (i - (shown.length - 1) / 2) * side * 0.1;
    pen.fillStyle = color;
    pen.fillRect(x - side / 2 + shift, y - side / 2 - shift, side, side);
    pen.strokeRect(x - side / 2 + shift, y - side / 2 - shift, side, side);
  });
  if (side * view.zoom < 20) return;
  const top = shown.at(-1);
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(pen.fillStyle.slice(at, at + 2), 16));
  pen.fillStyle = 0.3 * red + 0.59 * green + 0.11 * blue < 125 ? "#fff" : "#111";
  const write = (text, size, down) => {
    pen.font = `600 ${side * size}px system-ui, sans-serif`;
    pen.fillText(text, x + shift, y - shift + side * down, side * 0.9);
  };
  if (side * view.zoom >= 40) write(top.name.length > 14 ? `${top.name.slice(0, 13)}…` : top.name, 0.17, -0.32);
  write(top.factors, 0.3, 0.02);
  if (pieces.length > 1) write(`+${pieces.length - 1}`, 0.22, 0.34);
}

const fitting = () => Math.min(canvas.clientWidth / map.size[0], canvas.clientHeight / map.size[1]);

function look(x, y, zoom) {
  const within = (value, least, most) => Math.max(least, Math.min(value, most));
  view.zoom = within(zoom, fitting(), Math.max(fitting(), 240 / hexSize()));
  [view.x, view.y] = [within(x, 0, map.size[0]), within(y, 0, map.size[1])];
  redraw();
}

const fit = () => look(map.size[0] / 2, map.size[1] / 2, 0);
const pan = (dx, dy) => look(view.x + dx / view.zoom, view.y + dy / view.zoom, view.zoom);
const under = (event) => [
  view.x + (event.offsetX - canvas.clientWidth / 2) / view.zoom,
  view.y + (event.offsetY - canvas.clientHeight / 2) / view.zoom,
];

function zoomBy(factor, [x, y] = [view.x, view.y]) {
  const before = view.zoom;
  look(view.x, view.y, before * factor);
  look(x + (view.x - x) * before / view.zoom, y + (view.y - y) * before / view.zoom, view.zoom);
}

function goTo(hexes) {
  chosen = hexes;
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const values = hexes.map((hex) => center(hex)[axis]).sort((a, b) => a - b);
    return [values[0], values.at(-1)];
  });
  const room = (length, span) => length / (span + 7 * hexSize());
  look((left + right) / 2, (top + bottom) / 2,
    Math.min(room(canvas.clientWidth, right - left), room(canvas.clientHeight, bottom - top)));
  describe();
}

function pick(event) {
  const [x, y] = under(event);
  const away = map.labels.map((_, hex) => Math.hypot(center(hex)[0] - x, center(hex)[1] - y));
  const least = away.reduce((a, b) => Math.min(a, b), hexSize() * 0.58);
  chosen = away.includes(least) ? [away.indexOf(least)] : [];
  describe();
  redraw();
}

let drag;
canvas.addEventListener("pointerdown", (event) => {
  drag = { x: event.clientX, y: event.clientY, length: 0 };
  if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
});
canvas.addEventListener("pointermove", (event) => {
  if (!drag || !event.buttons) return;
  const [dx, dy] = [drag.x - event.clientX, drag.y - event.clientY];
  drag = { x: event.clientX, y: event.clientY, length: drag.length + Math.hypot(dx, dy) };
  pan(dx, dy);
});
canvas.addEventListener("click", (event) => {
  if (!(drag?.length > 4)) pick(event);
  drag = null;
});
canvas.addEventListener("dblclick", (event) => zoomBy(2, under(event)));
canvas.addEventListener("wheel", (event) => {
  // The plain wheel scrolls the page. A pinch on a touchpad arrives as the wheel with Ctrl.
  if (!event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  zoomBy(Math.exp(-Math.max(-30, Math.min(event.deltaY, 30)) / 100), under(event));
}, { passive: false });
canvas.addEventListener("keydown", (event) => {
  const way = { ArrowLeft: [-80, 0], ArrowRight: [80, 0], ArrowUp: [0, -80], ArrowDown: [0, 80] }[event.key];
  const factor = { "+": 1.5, "=": 1.5, "-": 1 / 1.5 }[event.key];
  if (way || factor) event.preventDefault();
  if (way) pan(...way);
  if (factor) zoomBy(factor);
});
byId("zoom-in").addEventListener("click", () => zoomBy(1.5));
byId("zoom-out").addEventListener("click", () => zoomBy(1 / 1.5));
byId("zoom-fit").addEventListener("click", fit);
byId("which-map").addEventListener("change", (event) => chooseMap(event.target.selectedIndex));
byId("scenario").addEventListener("change", chooseScenario);
byId("arrivals").addEventListener("change", update);
byId("territory").addEventListener("change", update);
byId("find-hex").addEventListener("input", (event) => {
  const text = event.target.value.trim().toLowerCase();
  const found = [...map.labels.entries(), ...map.places].find(([, name]) => name.toLowerCase() === text);
  if (found) goTo([found[0]]);
});
document.addEventListener("filtered", update);
window.addEventListener("resize", () => pan(0, 0));

maps.forEach(({ marks, name, game }, index) => {
  for (const { anchor, hexes, scenario } of marks.filter((mark) => mark.anchor)) {
    const button = element("button", game.maps.length > 1 ? `Show on ${name}` : "Show on the map");
    button.addEventListener("click", () => {
      if (map !== maps[index]) chooseMap(index);
      if (scenario !== null) byId("scenario").selectedIndex = scenario + 1;
      chooseScenario();
      goTo(hexes);
      byId("map").scrollIntoView();
    });
    byId(anchor).querySelector("p.at").append(button);
  }
});
byId("viewer").hidden = false;
offer("which-map", maps.map(({ name, game }) => (games.length > 1 ? `${game.name}: ${name}` : name)));
chooseMap(0);
