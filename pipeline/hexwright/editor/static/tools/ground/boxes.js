// Boxes that are printed on the map.
import {
  button,
  editor,
  field,
  HIGHLIGHT,
  hint,
  input,
  openDialog,
  palette,
  redrawPanel,
  row,
  section,
  segments,
  viewer,
} from "../../editor.js";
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
import { suggesting, tidy } from "./kinds.js";
import {
  drawHandles,
  findHandle,
  findHolder,
  findMiddle,
  isClick,
  isRect,
  keepOnMap,
  limitMove,
  listHandles,
  measureGrip,
  measureSize,
  moveHandle,
  outlineRect,
  shift,
  subtract,
  traceOutline,
  Tracing,
} from "./outlines.js";

const SHAPES = [{ value: "rect", label: "Rectangle" }, { value: "polygon", label: "Any shape" }];
const INK = "#0d7a6b";

let shape = "rect";
let chosenName;
let press; // {at, box, handle, outline}; it has no box while a new one is drawn
let pointer;
const tracing = new Tracing(addBox);

const listPrinted = () => ground.boxes.filter(({ outline }) => outline);
const findChosen = () => findNamed(listPrinted(), chosenName);
const listBoxHandles = (box) => (box ? listHandles(box.outline, !isRect(box.outline)) : []);
const replace = (name, ...others) => ({ boxes }) => ({
  boxes: [...boxes.filter((box) => box.name !== name), ...others],
});

function choose(name) {
  chosenName = name;
  redrawPanel();
}

async function addBox(outline) {
  showPreview(replace("", { name: "", outline }));
  const unprinted = ground.boxes.filter((box) => !box.outline).map(({ name }) => name);
  const body = [
    field("Name", suggesting("name", "", unprinted, { required: true })),
    unprinted.length > 0 &&
    hint(`Give a new name, or one of a box that is not printed yet, such as ${unprinted[0]}.`),
  ];
  const typed = await openDialog({ title: "New box", body, confirm: "Add" });
  showPreview(undefined);
  if (!typed) return false;
  chosenName = tidy(typed.name);
  const name = chosenName;
  return saveOnMap("outline-box", { name, outline, is_new: true }, replace(name, { name, outline }));
}

// The outline that the press makes, with the pointer here.
function reshape({ at: from, box, handle }, to) {
  if (!box) return outlineRect(keepOnMap(from), keepOnMap(to));
  const { outline } = box;
  if (!handle) {
    const move = limitMove(outline, subtract(to, from));
    return outline.map((corner) => shift(corner, move));
  }
  if (isRect(outline)) return outlineRect(outline[(handle.index + 2) % 4], keepOnMap(to));
  return moveHandle(outline, handle, keepOnMap(to));
}

const remove = ({ name }) => save("remove-box", { name }, replace(name));

addGroundTool({
  id: "boxes",
  name: "Boxes",
  key: "b",
  icon: "M4 5h16v14H4zM4 9.5h16",
  help:
    "Drag over a holding box that is printed on the map. Drag a box to move it, or its corners to reshape it.",
  keys: { Delete: "Remove the chosen box", ...Tracing.KEYS },
  panel: makePanel,
  hover: (at) => pointer = at,
  leave: () => tracing.corners = [],
  cancel() {
    if (!press && !tracing.isBegun) choose(undefined);
    [press, tracing.corners] = [undefined, []];
    showPreview(undefined);
  },
  down(at) {
    if (tracing.isBegun) return false;
    const handle = findHandle(listBoxHandles(findChosen()), at);
    const box = handle ? findChosen() : findHolder(listPrinted(), at);
    choose(box?.name);
    press = box || shape === "rect" ? { at, box, handle } : undefined;
    return Boolean(press);
  },
  drag(at) {
    if (!press || (!press.outline && isClick(press.at, at))) return;
    const [name, outline] = [press.box?.name ?? "", reshape(press, at)];
    press.outline = outline;
    showPreview(replace(name, { name, outline }));
  },
  up() {
    const { box, outline } = press ?? {};
    press = undefined;
    showPreview(undefined);
    if (!outline || Math.min(...measureSize(outline)) < measureGrip() / 2) return;
    if (!box) addBox(outline);
    else saveOnMap("outline-box", { name: box.name, outline }, replace(box.name, { ...box, outline }));
  },
  click: (at) => tracing.add(keepOnMap(at)),
  keydown(event) {
    if (tracing.keydown(event)) return true;
    return ["Delete", "Backspace"].includes(event.key) && findChosen() && remove(findChosen());
  },
  draw() {
    const box = findChosen();
    if (box) viewer.paint(traceOutline(box.outline), HIGHLIGHT);
    drawHandles(listBoxHandles(box));
    tracing.draw(pointer);
  },
});

function makePanel() {
  const setShape = (chosen) => {
    [shape, tracing.corners] = [chosen, []];
    redrawPanel();
  };
  const show = (name) => {
    viewer.showAround(findNamed(ground.boxes, name).outline, 3 * editor.board.step);
    choose(name);
  };
  const describe = ({ name, outline }) => ({
    value: name,
    detail: measureSize(outline).map(Math.round).join(" × "),
  });
  const boxes = listPrinted().filter(({ name }) => name);
  return [
    section(
      null,
      segments(SHAPES, shape, setShape),
      shape === "polygon" && hint("Click each corner, and then the first again."),
    ),
    findChosen() && describeChosen(findChosen()),
    section(
      "On this map",
      boxes.length ? palette(boxes.map(describe), chosenName, show) : hint("There are no boxes yet."),
    ),
  ];
}

function describeChosen(box) {
  const { name } = box;
  const rename = async (typed) => {
    if (typed.trim() && await save("rename-box", { name, new_name: typed })) choose(tidy(typed));
  };
  const title = "It stays in the game, in the module's Boxes window";
  return section(
    "This box",
    field("Name", input("box", name, rename)),
    row(
      button("Take off the map", () => save("unprint-box", { name }, replace(name)), { title }),
      button("Remove", () => remove(box), { look: "danger", icon: "trash" }),
    ),
  );
}

addGroundLayer({
  name: "Boxes",
  order: 45,
  draw() {
    if (editor.map.drawn && !isUsing("boxes")) return;
    for (const { name, outline } of listPrinted()) {
      viewer.paint(traceOutline(outline), { color: INK, fill: 0.12, width: 2, halo: "#fff" });
      viewer.write(name, findMiddle(outline), { color: INK, size: 13, room: measureSize(outline)[0] });
    }
  },
});
