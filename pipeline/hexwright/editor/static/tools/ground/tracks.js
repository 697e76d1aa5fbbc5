// Tracks that are printed on the map. The turn record is one of them, and has null for its name.
import {
  button,
  checkbox,
  count,
  editor,
  el,
  field,
  HIGHLIGHT,
  hint,
  input,
  notice,
  openDialog,
  palette,
  redrawPanel,
  row,
  section,
  select,
  viewer,
} from "../../editor.js";
import { ACCENT, drawHandle, traceLine } from "./drawing.js";
import {
  addGroundLayer,
  addGroundTool,
  findNamed,
  ground,
  isUsing,
  save,
  saveOnMap,
  showPreview,
} from "./ground.js";
import { tidy } from "./kinds.js";
import {
  drawHandles,
  findHandle,
  findHolder,
  findMiddle,
  isClick,
  keepOnMap,
  measureGrip,
  measureSize,
  subtract,
  traceOutline,
} from "./outlines.js";
import { changeTrack, dragHandle, layCells, listTrackHandles, moveTrack } from "./track_cells.js";

const INK = "#a3480a";
const MARKERS = ["One marker", "×1 and ×10", "×1, ×10 and ×100", "×1 to ×1000"].map((label, i) => ({
  value: `${i + 1}`,
  label,
}));
// A drag that strays less than this share of its length from level or upright is taken to be so.
const STRAIGHT = 0.015;

let chosenName;
let press; // {at, track, handle, keys}; it has no track while a new one is drawn
let sketch; // the two ends of a new one

const listPrinted = () => ground.tracks.filter(({ layout }) => layout);
const findChosen = () => findNamed(listPrinted(), chosenName);
const call = ({ name }) => name ?? "Turn record";
const replace = (name, ...others) => ({ tracks }) => ({
  tracks: [...tracks.filter((track) => track.name !== name), ...others],
});

function choose(name) {
  chosenName = name;
  redrawPanel();
}

function straighten(first, last) {
  const [across, down] = subtract(last, first).map(Math.abs);
  if (down < across * STRAIGHT) return [last[0], first[1]];
  return across < down * STRAIGHT ? [first[0], last[1]] : last;
}

function makeNumberFields({ name, numbers: { least, most, digits } }, onchange) {
  const box = (key, value, more) => input(key, value, onchange, { type: "number", required: true, ...more });
  if (name === null) return field("Turns", box("most", most, { min: 2 }));
  const markers = field("Markers", select("digits", MARKERS, `${digits}`, onchange));
  // With several markers, the cells are always the ten digits.
  const locked = { readOnly: digits > 1 };
  const ends = row(
    field("First cell", box("least", least, locked)),
    field("Last cell", box("most", most ?? 9, locked)),
  );
  return el("div.section", ends, markers);
}

function readNumbers(within) {
  const read = (key) => Number(within.querySelector(`[name=${key}]`)?.value ?? 1);
  const numbers = { least: read("least"), most: read("most"), digits: read("digits") };
  return numbers.digits > 1 ? { ...numbers, least: 0, most: 9 } : numbers;
}

async function addTrack(first, last) {
  const fresh = { name: "", numbers: { least: 0, digits: 1 } };
  const offered = [...ground.tracks.filter(({ layout }) => !layout), fresh];
  let [track] = offered;
  const details = el("div.section");
  const showDetails = () => {
    const name = track === fresh && field("Name", input("name", "", null, { required: true }));
    details.replaceChildren(name || "", makeNumberFields(track));
  };
  const choices = offered.map((each, i) => ({ value: `${i}`, label: call(each) || "A new track" }));
  const which = select("which", choices, "0", (place) => {
    track = offered[place];
    showDetails();
  });
  showDetails();
  const body = [
    offered.length > 1 && field("What is it?", which),
    details,
    hint("You dragged from its first cell to its last."),
  ];
  const typed = await openDialog({ title: "New track", body, confirm: "Add" });
  sketch = undefined;
  if (!typed) return viewer.redraw();
  const [name, numbers, layout] = [track === fresh ? tidy(typed.name) : track.name, readNumbers(details), {
    first,
    last,
  }];
  chosenName = name;
  const cells = numbers.most - numbers.least < 1000 ? layCells(layout, numbers) : [];
  saveOnMap(
    "print-track",
    { track: name, is_new: true, numbers, layout },
    replace(name, { name, numbers, layout, cells }),
  );
}

const unprint = ({ name }) => save("unprint-track", { track: name }, replace(name));

function cancel() {
  [press, sketch] = [];
  showPreview(undefined);
}

addGroundTool({
  id: "tracks",
  name: "Tracks",
  key: "k",
  icon: "M2.5 8h19v8h-19zM7.25 8v8M12 8v8M16.75 8v8",
  help:
    "Drag from the middle of a printed track's first cell to the middle of its last. The turn record is one too.",
  keys: { Delete: "Take the chosen track off the map" },
  panel: makePanel,
  cancel() {
    if (!press) choose(undefined);
    cancel();
  },
  down(at) {
    const handle = findChosen() && findHandle(listTrackHandles(findChosen()), at);
    const track = handle ? findChosen() : listPrinted().find(({ cells }) => findHolder(cells, at));
    press = { at, track, handle };
    choose(track?.name);
  },
  drag(at) {
    if (!press || (!press.keys && !sketch && isClick(press.at, at))) return;
    const { track, handle } = press;
    if (!track) return sketch = [keepOnMap(press.at), straighten(keepOnMap(press.at), keepOnMap(at))];
    const keys = handle ? dragHandle(track, handle, at) : moveTrack(track, subtract(at, press.at));
    press.keys = keys;
    showPreview(replace(track.name, changeTrack(track, keys)));
  },
  up() {
    const { track, keys } = press ?? {};
    press = undefined;
    if (sketch && Math.max(...measureSize(sketch)) > measureGrip()) return addTrack(...sketch);
    cancel();
    if (keys) {
      saveOnMap(
        "print-track",
        { track: track.name, layout: keys },
        replace(track.name, changeTrack(track, keys)),
      );
    }
  },
  keydown: ({ key }) => ["Delete", "Backspace"].includes(key) && findChosen() && unprint(findChosen()),
  draw() {
    const track = findChosen();
    for (const { outline } of track?.cells ?? []) {
      viewer.paint(traceOutline(outline), { ...HIGHLIGHT, fill: 0 });
    }
    if (track) drawHandles(listTrackHandles(track));
    if (!sketch) return;
    viewer.paint(traceLine(sketch), { color: ACCENT, width: 2.5, halo: "#fff" });
    for (const end of sketch) drawHandle(end);
  },
});

function makePanel() {
  const show = (name) => {
    const points = listTrackHandles(findNamed(ground.tracks, name)).map(({ point }) => point);
    if (points.length) viewer.showAround(points, 3 * editor.board.step);
    choose(name);
  };
  const choices = listPrinted().map((track) => ({
    value: track.name,
    label: call(track),
    detail: count(track.cells.length, "cell"),
  }));
  return [
    findChosen() && describeChosen(findChosen()),
    section(
      "On this map",
      choices.length ? palette(choices, chosenName, show) : hint("There are no tracks yet."),
    ),
  ];
}

function describeChosen(track) {
  const { name, layout, cells } = track;
  const change = (request) => saveOnMap("print-track", { track: name, ...request });
  const numbers = makeNumberFields(track, () => change({ numbers: readNumbers(numbers) }));
  const size = layout.size ?? (cells.length ? measureSize(cells[0].outline).map(Math.round) : [50, 50]);
  const makeSide = (label, axis) => {
    const resize = (typed) => change({ layout: { size: typed ? size.with(axis, Number(typed)) : null } });
    return field(label, input(label, size[axis], resize, { type: "number", min: 1 }));
  };
  const setRows = (typed) =>
    change({ layout: typed ? { per_row: Number(typed) } : { per_row: null, snake: null } });
  const perRow = input("per_row", layout.per_row, setRows, { type: "number", min: 2, placeholder: "All" });
  return section(
    call(track),
    !cells.length && notice("error", "Its cells cannot be laid out. The findings say why."),
    numbers,
    row(
      makeSide("Cell width", 0),
      makeSide("Cell height", 1),
      !layout.cells && field("Cells in a row", perRow),
    ),
    layout.per_row &&
      checkbox(
        "Every other row runs backwards",
        Boolean(layout.snake),
        (snake) => change({ layout: { snake } }),
      ),
    hint("Drag a dot to move an end or to bend the track, and the first cell's corner to size the cells."),
    el(
      "div.buttons",
      layout.via && button("Straighten", () => change({ layout: { via: null } })),
      button("Take off the map", () => unprint(track), { title: "The game still keeps count of it" }),
      name &&
        button("Remove", () => save("remove-track", { track: name }, replace(name)), {
          look: "danger",
          icon: "trash",
        }),
    ),
  );
}

function drawTracks() {
  if (editor.map.drawn && !isUsing("tracks")) return;
  for (const track of listPrinted()) {
    for (const { number, outline } of track.cells) {
      viewer.paint(traceOutline(outline), { color: INK, fill: 0.1, width: 1.5, halo: "#fff" });
      const [[left, top], [width, height]] = [outline[0], measureSize(outline)];
      const inset = Math.min(11 / viewer.zoom, width / 2, height / 2);
      viewer.write(`${number}`, [left + inset, top + inset], {
        color: INK,
        room: Math.min(width, height) * 0.6,
      });
    }
    const corners = track.cells.flatMap(({ outline }) => outline);
    if (!corners.length) continue;
    writeName(call(track), findMiddle(corners), measureSize(corners));
  }
}

// Upright tracks often stand side by side, so their names run along them.
function writeName(name, middle, [width, height]) {
  const { pen } = viewer;
  pen.save();
  pen.translate(...middle);
  if (height > width) pen.rotate(-Math.PI / 2);
  const above = Math.min(width, height) / 2 + 8 / viewer.zoom;
  viewer.write(name, [0, -above], { color: INK, size: 11, room: 1.2 * Math.max(width, height) });
  pen.restore();
}

addGroundLayer({ name: "Tracks", order: 46, draw: drawTracks });
