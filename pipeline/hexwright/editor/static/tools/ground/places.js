// Naming places.
import {
  count,
  editor,
  el,
  field,
  HIGHLIGHT,
  hint,
  input,
  openDialog,
  palette,
  row,
  section,
  select,
  showSpots,
  viewer,
} from "../../editor.js";
import { traceDisc } from "./drawing.js";
import {
  addGroundLayer,
  addGroundTool,
  findSpots,
  ground,
  hasGround,
  isUsing,
  saveOnMap,
  showPreview,
} from "./ground.js";
import { dialogAction, tidy } from "./kinds.js";

const RANKS = [{ value: "town", label: "Town" }, { value: "city", label: "City" }, {
  value: "capital",
  label: "Capital",
}];
// For each rank: the radius of its dot, and how wide a hex must be for its name to be written, in screen pixels.
const LOOKS = { town: [3.5, 16], city: [5, 11], capital: [6.5, 0] };
const INK = "#8f1d3c";

let pointed;
let held; // the place that is being dragged
let sought = "";

const findPlace = (spot) => spot && ground.places.find(({ labels }) => labels.includes(spot.label));
const replace = (id, ...others) => ({ places }) => ({
  places: [...places.filter((place) => place.id !== id), ...others],
});

const makeFields = ({ name, rank } = {}) =>
  row(
    field("Name", input("name", name, null, { required: true })),
    field("Size", select("rank", RANKS, rank)),
  );

async function addPlace({ label }) {
  const typed = await openDialog({ title: `Name ${label}`, body: makeFields(), confirm: "Add" });
  if (!typed) return;
  const name = tidy(typed.name);
  const shown = { id: `${name} at ${label}`, name, rank: typed.rank, labels: [label] };
  saveOnMap("add-place", { ...typed, label }, replace(shown.id, shown));
}

async function changePlace(place) {
  const remove = () => saveOnMap("remove-place", { place: place.id }, replace(place.id));
  const body = [makeFields(place), dialogAction("Remove", remove)];
  const typed = await openDialog({ title: `Change ${place.name}`, body, confirm: "Save" });
  if (typed) {
    saveOnMap("change-place", { place: place.id, ...typed }, replace(place.id, { ...place, ...typed }));
  }
}

const move = (place, { label }) => replace(place.id, { ...place, labels: [label] });

function cancel() {
  held = undefined;
  showPreview(undefined);
}

addGroundTool({
  id: "places",
  name: "Places",
  key: "c",
  icon: "M12 21c-4.5-4.5-6.5-8-6.5-11a6.5 6.5 0 0113 0c0 3-2 6.5-6.5 11zM12 12a2 2 0 100-4 2 2 0 000 4z",
  help: "Click a hex to name it. Click a place to change it, or drag it to another hex.",
  when: hasGround,
  needs: "a map with a grid, areas or points",
  cursor: "pointer",
  panel: makePanel,
  hover: (at) => pointed = editor.board.groundAt(at),
  unhover: () => pointed = undefined,
  cancel,
  down(at) {
    pointed = editor.board.groundAt(at);
    held = findPlace(pointed);
    return Boolean(held);
  },
  drag(at) {
    pointed = editor.board.groundAt(at) ?? pointed;
    if (held && pointed) showPreview(held.labels.includes(pointed.label) ? undefined : move(held, pointed));
  },
  up() {
    const place = held;
    cancel();
    if (!place || !pointed) return;
    if (place.labels.includes(pointed.label)) changePlace(place);
    else saveOnMap("change-place", { place: place.id, label: pointed.label }, move(place, pointed));
  },
  click: () => pointed && addPlace(pointed),
  draw: () => pointed && viewer.paint(editor.board.outline(findSpots([pointed.label])), HIGHLIGHT),
});

function makePanel() {
  if (!ground.places.length) {
    return hint("Nothing on this map has a name yet. Set-ups and rules can use the names.");
  }
  const list = el("div");
  const showList = () => {
    const found = ground.places.filter(({ name }) => name.toLowerCase().includes(sought.toLowerCase()));
    const choices = found.map((place) => ({ value: place, label: place.name, detail: place.labels[0] }));
    choices.sort((a, b) => a.label.localeCompare(b.label));
    list.replaceChildren(palette(choices, null, ({ labels }) => showSpots(findSpots(labels))));
  };
  const oninput = ({ target }) => {
    sought = target.value;
    showList();
  };
  showList();
  const search = input("sought", sought, null, { type: "search", placeholder: "Find a place", oninput });
  return section(count(ground.places.length, "place"), search, list);
}

function drawPlaces() {
  // A drawn map shows its names itself.
  const isDrawn = editor.map.drawn;
  if (isDrawn && !isUsing("places")) return;
  const across = editor.board.step * viewer.zoom;
  for (const { name, rank, labels } of ground.places) {
    const [radius, leastForName] = LOOKS[rank];
    const spots = viewer.selectVisible(findSpots(labels), editor.board.step);
    for (const { center } of spots) {
      viewer.paint(traceDisc(center, radius), { color: INK, fill: 1, width: 1, halo: "#fff" });
    }
    if (!spots.length || (isDrawn ? name !== held?.name : across < leastForName)) continue;
    const [x, y] = spots[0].center;
    viewer.write(name, [x, y - (radius + 9) / viewer.zoom], { color: INK, size: rank === "town" ? 12 : 14 });
  }
}

addGroundLayer({ name: "Places", order: 40, draw: drawPlaces });
