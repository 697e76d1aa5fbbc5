// The map's controls, and the panel beside it.
import { inPairs } from "../../map_viewer/board.js";
import { TONES } from "../../map_viewer/viewer.js";
import { listOutlined, scene, viewer } from "./drawing.js";
import { byId, wanted } from "./filters.js";
import { board, findSpots, listNeighbors, map, showMap } from "./spots.js";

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
  const svg = await new Response(packed.stream().pipeThrough(new DecompressionStream("deflate")))
    .arrayBuffer();
  const image = new Image();
  image.addEventListener("load", () => {
    const shrink = Math.min(1, Math.sqrt(8e6 / of.size[0] / of.size[1]));
    const bitmap = Object.assign(element("canvas"), {
      width: of.size[0] * shrink,
      height: of.size[1] * shrink,
    });
    bitmap.getContext("2d").drawImage(image, 0, 0, bitmap.width, bitmap.height);
    Object.assign(of, { image, bitmap, shrink });
    viewer.redraw();
  });
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
}

function chooseMap(index) {
  showMap(maps[index]);
  scene.chosen = [];
  byId("which-map").selectedIndex = index;
  map.loading ??= loadPicture(map);
  Object.assign(viewer, { bounds: board.measureAll(), closestZoom: 240 / map.step });
  byId("outlines").parentElement.hidden = !listOutlined().length;
  offer("scenario", ["None", ...map.scenarios.map((scenario) => scenario.name)], 1);
  const nations = map.territories.map((territory) => territory.name);
  offer("territory", nations.length ? ["None", "All", ...nations] : []);
  chooseScenario();
  viewer.fit();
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
  scene.stacks = grouped(pieces.map((piece) => [piece.spot, piece]));
  const territory = byId("territory").selectedIndex;
  const shaded = map.territories.filter((_, i) => territory === 1 || territory === i + 2);
  const marked = map.marks.filter((mark) =>
    mark.anchor ? !byId(mark.anchor).hidden : wanted(mark.level, mark.check)
  );
  Object.assign(scene, { shaded, marked });
  for (const area of [...shaded, ...marked]) {
    area.path ??= area.rings
      ? board.traceRings(area.rings.map(inPairs))
      : board.outline(findSpots(area.hexes));
  }
  const elsewhere = map.scenarios[byId("scenario").selectedIndex - 1]?.elsewhere;
  byId("legend").replaceChildren(
    ...[...grouped(marked.map((mark) => [mark.level, mark.hexes]))].map(([level, lists]) =>
      swatched(TONES[level], `${countSpots([...new Set(lists.flat())])}: ${level}`)
    ),
    ...shaded.map(({ name, color }) => swatched(color, `${name}: Rightful Territory`)),
    element(
      "p",
      pieces.length ? `Pieces shown: ${pieces.length.toLocaleString("en")}.` : "",
      elsewhere ? ` Elsewhere: ${elsewhere.toLocaleString("en")}.` : "",
    ),
    element("p", "Drag to move. Ctrl and the wheel, or a double click, zooms."),
  );
  describe();
  viewer.redraw();
}

function describe() {
  const { chosen: [spot], marked, stacks } = scene;
  if (spot === undefined) {
    return byId("hex").replaceChildren(element("p", "Click a place to see what is in it."));
  }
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
      swatched(color, [name, factors, turn && `turn ${turn}`].filter(Boolean).join(", "))
    ),
  );
}

function countSpots(spots) {
  const [one, many] = findSpots(spots).some(({ kind }) => kind !== "hex")
    ? ["place", "places"]
    : ["hex", "hexes"];
  return `${spots.length.toLocaleString("en")} ${spots.length === 1 ? one : many}`;
}

function goTo(indexes) {
  scene.chosen = indexes;
  viewer.showAround(findSpots(indexes).flatMap(({ corners }) => corners), 3 * map.step);
  describe();
}

viewer.handler.click = (point) => {
  const spot = board.spotAt(point);
  scene.chosen = spot ? [spot.index] : [];
  describe();
  viewer.redraw();
};
viewer.canvas.addEventListener("dblclick", (event) => viewer.zoomBy(2, viewer.locate(event)));
byId("zoom-in").addEventListener("click", () => viewer.zoomBy(1.5));
byId("zoom-out").addEventListener("click", () => viewer.zoomBy(1 / 1.5));
byId("zoom-fit").addEventListener("click", () => viewer.fit());
byId("which-map").addEventListener("change", (event) => chooseMap(event.target.selectedIndex));
byId("scenario").addEventListener("change", chooseScenario);
byId("arrivals").addEventListener("change", update);
byId("territory").addEventListener("change", update);
byId("outlines").addEventListener("change", () => viewer.redraw());
byId("find-hex").addEventListener("input", (event) => {
  const text = event.target.value.trim().toLowerCase();
  const found = [...map.labels.entries(), ...map.places].find(([, name]) => name.toLowerCase() === text);
  if (found) goTo([found[0]]);
});
document.addEventListener("filtered", update);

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
