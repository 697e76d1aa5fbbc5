// Drags units into a scenario, and moves, stacks and removes them there.
import {
  addTool,
  button,
  count,
  edit,
  editor,
  el,
  field,
  HIGHLIGHT,
  hint,
  input,
  notice,
  openDialog,
  redrawPanel,
  row,
  section,
  select,
  viewer,
} from "../../editor.js";
import { aim, cancelCarrying, carry, findTarget } from "./carrying.js";
import { makeStateControls } from "./piece_state.js";
import { addScenario, chooseScenario, getScenario, scenarios } from "./scenario_choice.js";
import { findStackAt, getUnit, locateStack, makeKey, marks, setup, stacks } from "./stacks.js";
import { catalog, listFiltered, locateFace, makeFace, makeFilter } from "./units.js";

const SHELF = { isShelf: true };
const LATER = {}; // no place, and so only a turn
// More would make each edit slow. The search reaches the others.
const MOST_ON_SHELF = 400;

let singled = new Set(); // the ids of some of the chosen stack's pieces; with none, all of them are chosen
let inHand; // the id of a unit on the shelf, which a click on the map places

const identify = ({ unit, nth }) => `${nth} ${unit}`;
const isReady = () => catalog && setup && setup.scenario === getScenario()?.name;
const getStack = () => stacks.find(({ key }) => key === marks.chosen);

addTool({
  tab: "pieces",
  id: "setup",
  name: "Set-up",
  key: "s",
  icon: "M3 10h11v11H3zM7 10V6.5h10.5V17H14M10.5 6.5V3H21v10.5h-3.5",
  help: "Drag units from the shelf onto hexes and boxes. Click a stack to set its state and its turn.",
  keys: { F: "Flip the chosen pieces", Delete: "Take them out of the scenario" },
  cursor: "default",
  down: pressMap,
  click: () => choose(undefined),
  cancel() {
    cancelCarrying();
    inHand = undefined;
    choose(undefined);
  },
  leave() {
    cancelCarrying();
    marks.chosen = inHand = undefined;
  },
  keydown: pressKey,
  shelf: () => isReady() && makeShelf(),
  panel: makePanel,
  draw() {
    const spot = aim?.map && editor.board.find(aim.label);
    if (spot) viewer.paint(editor.board.outline([spot]), HIGHLIGHT);
  },
});

function choose(key, pieces = []) {
  [marks.chosen, singled] = [key, new Set(pieces.map(identify))];
  redrawPanel();
}

function listChosen() {
  const pieces = getStack()?.pieces.filter(getUnit) ?? [];
  const some = pieces.filter((piece) => singled.has(identify(piece)));
  return some.length ? some : pieces;
}

function change(name, request, pieces = listChosen()) {
  return edit(name, {
    scenario: setup.scenario,
    pieces: pieces.map(({ unit, nth }) => ({ unit, nth })),
    ...request,
  });
}

function pressMap(point, event) {
  if (!isReady()) return false;
  const unit = listOnShelf().find(({ id }) => id === inHand);
  if (unit) return void place(unit, findTarget(point));
  const stack = findStackAt(point);
  if (!stack) return false;
  if (stack.key !== marks.chosen) choose(stack.key);
  carryPieces(event, listChosen());
}

function pressKey({ key, ctrlKey, metaKey }) {
  const pieces = listChosen();
  if (!pieces.length || ctrlKey || metaKey) return false;
  if (key === "Delete" || key === "Backspace") return change("remove-pieces");
  return key.toUpperCase() === "F" && change("set-state", { step: pieces.at(-1).step ? 0 : 1 });
}

function carryPieces(event, pieces) {
  const top = pieces.at(-1);
  if (!top) return;
  carry(event, locateFace(getUnit(top), top.step), {
    lift: () => pieces.forEach((piece) => marks.lifted.add(piece)),
    async drop(to) {
      if (to === SHELF) await change("remove-pieces", {}, pieces);
      else if (to && makeKey(to) !== makeKey(top)) await move(pieces, to);
      for (const piece of pieces) marks.lifted.delete(piece);
      viewer.redraw();
    },
  });
}

async function move(pieces, to) {
  const turn = to === LATER && pieces.some(({ turn }) => !turn) ? await askTurn() : "";
  if (turn !== undefined) await land(pieces, to, change("move-pieces", { to, turn }, pieces));
}

async function place(unit, to) {
  if (!to || to === SHELF) return;
  const turn = to === LATER ? await askTurn() : "";
  if (turn === undefined) return;
  const saving = edit("place-unit", { scenario: setup.scenario, unit: unit.id, to, turn });
  await land([{ unit: unit.id, step: 0, facing: 0 }], to, saving);
}

// Show the pieces at their new place until they are saved there, and then choose them.
async function land(pieces, to, saving) {
  const landing = { center: to.map && locateStack(to), pieces, isNew: pieces[0].nth === undefined };
  marks.landing.add(landing);
  redrawPanel();
  const isSaved = await saving;
  marks.landing.delete(landing);
  const units = new Set(pieces.map(({ unit }) => unit));
  const there = stacks.find(({ key }) => key === makeKey(to))?.pieces.filter(({ unit }) => units.has(unit));
  if (isSaved) choose(makeKey(to), there);
  else redrawPanel();
}

async function askTurn() {
  const body = field("Turn", input("turn", setup.start + 1, null, { required: true }));
  return (await openDialog({ title: "When does it arrive?", body, confirm: "Set" }))?.turn;
}

// The units of which some copy is not in the scenario yet.
function listOnShelf() {
  const coming = [...marks.landing].filter(({ isNew }) => isNew).flatMap(({ pieces }) => pieces);
  const placed = Map.groupBy([...setup.pieces, ...coming], ({ unit, versionOf }) => versionOf ?? unit);
  const countLeft = (unit) => (unit.count ?? Infinity) - (placed.get(unit.id)?.length ?? 0);
  return listFiltered().map((unit) => ({ ...unit, left: countLeft(unit) })).filter(({ left }) => left > 0);
}

function makeShelf() {
  const units = listOnShelf();
  const empty = catalog.units.length
    ? "No unit is left. Drag a piece here to take it out."
    : "The game has no units yet.";
  return el(
    "div.unit-shelf.drop-target",
    { dropTarget: SHELF },
    el("div.shelf-filter", makeFilter(), hint(`${count(units.length, "unit")} to place`)),
    el("div.shelf-units", units.length ? units.slice(0, MOST_ON_SHELF).map(makeShelfUnit) : hint(empty)),
  );
}

function makeShelfUnit(unit) {
  const onclick = () => {
    inHand = inHand === unit.id ? undefined : unit.id;
    redrawPanel();
  };
  const onpointerdown = (event) => carry(event, locateFace(unit), { drop: (to) => place(unit, to) });
  return el(
    "button.tile",
    { title: unit.name, ariaLabel: unit.name, ariaPressed: unit.id === inHand, onclick, onpointerdown },
    makeFace(unit),
    el("span.caption", unit.name),
    unit.left > 1 && el("span.copies", unit.left === Infinity ? "∞" : unit.left),
  );
}

function makePanel() {
  if (!scenarios) return null;
  if (!scenarios.length) {
    return notice(
      "note",
      "The game has no scenario yet.",
      button("Add a scenario…", addScenario, { look: "primary" }),
    );
  }
  const names = scenarios.map(({ name }) => name);
  const choice = Object.assign(select("scenario", names, getScenario().name, chooseScenario), {
    ariaLabel: "Scenario",
  });
  return [
    row(choice, button("", addScenario, { icon: "plus", title: "Add a scenario" })),
    isReady() && [listChosen().length > 0 && describeStack(getStack()), listOffMap()],
  ];
}

function describeStack({ where, label, pieces }) {
  const chosen = listChosen();
  const isPart = chosen.length < pieces.length;
  const title = editor.board?.find(label)?.kind === "hex" ? `Hex ${where}` : where || "Arriving later";
  return section(
    title,
    el("div.palette.stack", pieces.filter(getUnit).toReversed().map((piece) => makeStackRow(piece, chosen))),
    makeStateControls(chosen, change),
    el(
      "div.chips",
      button("Take out", () => change("remove-pieces"), { look: "danger", icon: "trash" }),
      isPart && button("Put on top", () => change("put-on-top")),
      isPart && button("All", () => choose(marks.chosen), { title: "Choose the whole stack" }),
    ),
  );
}

function makeStackRow(piece, chosen) {
  const isChosen = chosen.includes(piece);
  const onclick = ({ ctrlKey, metaKey, shiftKey }) => {
    const toggled = isChosen ? chosen.filter((other) => other !== piece) : [...chosen, piece];
    choose(marks.chosen, ctrlKey || metaKey || shiftKey ? toggled : [piece]);
  };
  const onpointerdown = (event) => carryPieces(event, isChosen && singled.size ? chosen : [piece]);
  const detail = [piece.stateText, piece.turn && `turn ${piece.turn}`].filter(Boolean).join(", ");
  return el(
    "button",
    { ariaPressed: isChosen, onclick, onpointerdown },
    makeFace(getUnit(piece), piece.step),
    el("span.label", getUnit(piece).name),
    el("span.detail", detail),
  );
}

// The boxes that no map shows, the reinforcements that have no place, and any other pieces that are not in sight.
function listOffMap() {
  const zones = new Map([[makeKey(LATER), { name: "Arriving later", target: LATER }]]);
  for (const label of setup.boxes) zones.set(makeKey({ label }), { name: label, target: { label } });
  for (const stack of stacks.filter((stack) => !locateStack(stack) && !zones.has(stack.key))) {
    zones.set(stack.key, { name: stack.where });
  }
  return section("Off this map", el("div.zones", [...zones].map(makeZone)));
}

function makeZone([key, { name, target }]) {
  const pieces = stacks.find((stack) => stack.key === key)?.pieces ?? [];
  const onclick = () => {
    const unit = target && listOnShelf().find(({ id }) => id === inHand);
    return unit ? place(unit, target) : choose(key);
  };
  return el(
    target ? "button.drop-target" : "button",
    { dropTarget: target, ariaPressed: key === marks.chosen && pieces.length > 0, onclick },
    el("span.label", name),
    pieces.length > 0 && el("span.copies", pieces.length),
  );
}
