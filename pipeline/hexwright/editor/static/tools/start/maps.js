// Adds a map, from a scan or blank. In an empty folder this begins the game.
import {
  addTool,
  button,
  chooseFile,
  chooseMap,
  chooseTool,
  count,
  dropZone,
  edit,
  editor,
  el,
  field,
  hint,
  input,
  openDialog,
  palette,
  readDropped,
  row,
  section,
  select,
} from "../../editor.js";
import { nextStep } from "./next_step.js";

const STEPS = [
  ["Scan", "Drop the picture of your map."],
  ["Grid", "Click two hexes, and type their labels."],
  ["Trim", "Take out the hexes under charts and margins."],
  ["Game", "Name the game and its sides."],
  ["Units", "Drop your table of units."],
  ["Ground and Pieces", "Paint the terrain, set up a scenario, and press Build."],
];

const listMaps = () => editor.game?.maps ?? [];

addTool({
  tab: "start",
  id: "scan",
  name: "Scan",
  key: "s",
  icon: "M4 5h16v14H4zM4 16l5-5 4 4 2.5-2.5L20 17M15.5 9v.01",
  help: "Drop a picture of your map. It is copied into the game's folder.",
  when: () => editor.isEmpty || Boolean(editor.game),
  drop: addScan,
  stage: () => !editor.map && makeWelcome(),
  panel: () => (editor.map ? describeMaps() : listSteps()),
});

function makeWelcome() {
  return el(
    "div.card",
    el("h2", "Begin with your map"),
    el("p", "Hexwright finds the hexes on it. Margins and charts need no cropping."),
    dropZone("picture", "Drop a scan here", addScan),
    el("div.or", hint("Have you no picture? Hexwright can draw the map."), makeBlankButton()),
  );
}

const makeBlankButton = () => button("Add a blank map…", addBlankMap);

function listSteps() {
  const items = STEPS.map(([name, text]) => el("li", el("strong", name), hint(text)));
  return section("How a game is made", el("ol.steps", items));
}

function describeMaps() {
  const choices = listMaps().map(({ name, size }) => ({ value: name, detail: size.join(" × ") }));
  const replace = button("Change its picture…", () => chooseFile("picture", replaceScan));
  return [
    section(count(choices.length, "map"), palette(choices, editor.map.name, chooseMap), replace),
    section("Another map", dropZone("picture", "Drop a scan here", addScan), makeBlankButton()),
    !editor.map.drawn && nextStep("the grid", "grid"),
  ];
}

const makeNameField = () =>
  field("Name of the map", input("map", listMaps().length ? "" : "Main", null, { required: true }));

async function addScan(file) {
  const scan = await readDropped(file, "picture");
  if (!scan) return;
  const asked = { title: `Add ${file.name} as another map`, body: makeNameField(), confirm: "Add" };
  const typed = listMaps().length ? await openDialog(asked) : { map: "Main" };
  if (typed && await edit("add-scan", { map: typed.map, scan })) showNewMap(typed.map, "grid");
}

async function replaceScan(file) {
  const scan = await readDropped(file, "picture");
  if (scan && await edit("replace-scan", { map: editor.map.name, scan })) chooseTool("grid");
}

async function addBlankMap() {
  const lines = { type: "number", min: 1, max: 400, required: true };
  const tops = [{ value: "flat", label: "A flat side" }, { value: "pointy", label: "A corner" }];
  const body = [
    makeNameField(),
    row(field("Columns", input("columns", 30, null, lines)), field("Rows", input("rows", 20, null, lines))),
    field("At the top of each hex", select("orientation", tops, "flat")),
  ];
  const typed = await openDialog({ title: "Add a blank map", body, confirm: "Add" });
  if (typed && await edit("add-blank-map", typed)) showNewMap(typed.map, "naming");
}

function showNewMap(name, tool) {
  chooseMap(name.trim());
  chooseTool(tool);
}
