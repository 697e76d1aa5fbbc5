// The map's controls, and the panel beside it.
const games = JSON.parse(byId("games").textContent);
const maps = games.flatMap((game) => game.maps.map((map) => ({ ...map, game })));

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
  map.bounds ??= measureAll();
  byId("outlines").parentElement.hidden = !outlinedSpots().length;
  offer("scenario", ["None", ...map.scenarios.map((scenario) => scenario.name)], 1);
  const nations = map.territories.map((territory) => territory.name);
  offer("territory", nations.length ? ["None", "All", ...nations] : []);
  chooseScenario();
  fit();
}

function placements() {
  const placed = map.scenarios[byId("scenario").selectedIndex - 1]?.placed ?? [];
  return Array.from({ length: placed.length / 4 }, (_, i) => {
    const [spot, unit, step, turn] = placed.slice(4 * i, 4 * i + 4);
    const [name, color, faces] = map.game.units[unit];
    return { spot, name, color, factors: faces[step] ?? "", turn };
  });
}

function chooseScenario() {
  offer("arrivals", placements().some((piece) => piece.turn) ? ["At start", "Reinforcements", "Both"] : []);
  update();
}

function update() {
  const when = byId("arrivals").value || "At start";
  const pieces = placements().filter((piece) => when === "Both" || !piece.turn === (when === "At start"));
  stacks = grouped(pieces.map((piece) => [piece.spot, piece]));
  const territory = byId("territory").selectedIndex;
  shaded = map.territories.filter((_, i) => territory === 1 || territory === i + 2);
  marked = map.marks.filter((mark) =>
    mark.anchor ? !byId(mark.anchor).hidden : wanted(mark.level, mark.check));
  for (const area of [...shaded, ...marked]) area.path ??= area.rings ? traceRings(area.rings) : outline(area.hexes);
  const elsewhere = map.scenarios[byId("scenario").selectedIndex - 1]?.elsewhere;
  byId("legend").replaceChildren(
    ...[...grouped(marked.map((mark) => [mark.level, mark.hexes]))].map(([level, lists]) =>
      swatched(TONES[level], `${countSpots([...new Set(lists.flat())])}: ${level}`)),
    ...shaded.map(({ name, color }) => swatched(color, `${name}: Rightful Territory`)),
    element("p", pieces.length ? `Pieces shown: ${pieces.length.toLocaleString("en")}.` : "",
      elsewhere ? ` Elsewhere: ${elsewhere.toLocaleString("en")}.` : ""),
    element("p", "Drag to move. Ctrl and the wheel, or a double click, zooms."),
  );
  describe();
  redraw();
}

function describe() {
  const [spot] = chosen;
  if (spot === undefined) return byId("hex").replaceChildren(element("p", "Click a place to see what is in it."));
  const places = map.places.filter(([at]) => at === spot).map(([, name]) => name);
  const nations = map.territories.filter(({ hexes }) => hexes.includes(spot)).map(({ name }) => name);
  const neighbors = listNeighbors(spot);
  byId("hex").replaceChildren(
    element("h3", [...new Set([map.labels[spot], ...places])].join(" · ")),
    element("p", map.terrains[map.terrain[spot]] ?? ""),
    element("p", nations.length ? `Rightful Territory of ${nations.join(", ")}` : ""),
    element("p", neighbors.length ? `Next to ${neighbors.join(", ")}` : ""),
    ...marked.filter(({ hexes }) => hexes.includes(spot)).map(({ level, check, anchor }) => {
      const link = element("a", anchor ? byId(anchor).querySelector(".message").textContent : check);
      link.href = `#${anchor ?? `check-${check}`}`;
      return swatched(TONES[level], link);
    }),
    ...(stacks.get(spot) ?? []).slice(0, 200).map(({ name, color, factors, turn }) =>
      swatched(color, [name, factors, turn && `turn ${turn}`].filter(Boolean).join(", "))),
  );
}

function countSpots(spots) {
  const [one, many] = spots.some(shapeOf) ? ["place", "places"] : ["hex", "hexes"];
  return `${spots.length.toLocaleString("en")} ${spots.length === 1 ? one : many}`;
}

function fitting() {
  const [left, top, right, bottom] = map.bounds;
  return Math.min(canvas.clientWidth / (right - left), canvas.clientHeight / (bottom - top));
}

function look(x, y, zoom) {
  const within = (value, least, most) => Math.max(least, Math.min(value, most));
  const [left, top, right, bottom] = map.bounds;
  view.zoom = within(zoom, fitting(), Math.max(fitting(), 240 / map.step));
  [view.x, view.y] = [within(x, left, right), within(y, top, bottom)];
  redraw();
}

function fit() {
  const [left, top, right, bottom] = map.bounds;
  look((left + right) / 2, (top + bottom) / 2, 0);
}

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

function goTo(spots) {
  chosen = spots;
  const [left, top, right, bottom] = measure(spots);
  const room = (length, span) => length / (span + 7 * map.step);
  look((left + right) / 2, (top + bottom) / 2,
    Math.min(room(canvas.clientWidth, right - left), room(canvas.clientHeight, bottom - top)));
  describe();
}

function pick(event) {
  const spot = spotAt(...under(event));
  chosen = spot === undefined ? [] : [spot];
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
byId("outlines").addEventListener("change", redraw);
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
// A slip of geometry is what the reader has come for.
chooseMap(Math.max(0, maps.findIndex(({ shapes }) => shapes.some(({ kind }) => kind === "fault"))));
