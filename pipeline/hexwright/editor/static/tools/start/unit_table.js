// Takes a table of units as the maker has it, and shows and changes how each column is read.
import {
  addTool,
  button,
  checkbox,
  chooseFile,
  count,
  dropZone,
  edit,
  editor,
  el,
  field,
  follow,
  hint,
  notice,
  palette,
  readDropped,
  redrawPanel,
  section,
  select,
} from "../../editor.js";
import { facts, listNations } from "./facts.js";
import { nextStep } from "./next_step.js";

const EXAMPLE = [
  ["name", "nation", "type", "size", "factors", "reduced"],
  ["1st Guards", "Arland", "infantry", "division", "6-4", "3-4"],
  ["Lancers", "Korsk", "cavalry", "brigade", "3-6", ""],
];

let place = 0; // of the chosen table among the game's
let known; // as the server describes the tables
const frame = el("div.table-frame"); // stays, and so keeps its scrolling

const tool = addTool({
  tab: "start",
  id: "unit-table",
  name: "Units",
  key: "u",
  icon: "M3.5 5h17v14h-17zM3.5 10h17M3.5 14.5h17M9.5 5v14",
  help: "Drop your table of units, and say above each column what it holds. The file itself is not changed.",
  when: () => Boolean(editor.game),
  drop: addTable,
  stage: makeStage,
  panel: () => known && facts && makePanel(),
});

const update = follow("unit-tables", () => editor.tool === tool && editor.game && { place }, (answer) => {
  known = answer;
  redrawPanel();
});
const change = (name, request) => edit(name, { place: known.place, ...request });

async function addTable(file) {
  const table = await readDropped(file, "table");
  if (table && await edit("add-unit-table", table)) choose(known.files.length - 1);
}

function choose(chosen) {
  place = chosen;
  update();
}

function makeStage() {
  if (!known) return el("div");
  if (known.problem) {
    return el("div.card", el("h2", "This table cannot be read"), el("p", `${known.problem}.`));
  }
  if (!known.table) return makeWelcome();
  const { columns, rows, unshown } = known.table;
  const focused = document.activeElement.name;
  frame.replaceChildren(el(
    "table.cells",
    el("thead", el("tr", el("th"), columns.map(makeHeading))),
    el("tbody", rows.map(makeRow)),
    unshown > 0 && el("caption", `And ${count(unshown, "row")} more.`),
  ));
  [...frame.querySelectorAll("select")].find(({ name }) => name === focused)?.focus();
  return frame;
}

function makeWelcome() {
  const [headings, ...rows] = EXAMPLE;
  return el(
    "div.card",
    el("h2", "Add your units"),
    el("p", "Give the table as you have it, with a row for each counter. Its headings may be your own."),
    dropZone("table", "Drop a unit table here", addTable),
    el(
      "table.cells.example",
      el("tr", headings.map((heading) => el("th", heading))),
      rows.map((cells) => el("tr", cells.map((cell) => el("td", cell)))),
    ),
  );
}

function makeHeading({ heading, letter, field: chosen }, column) {
  const name = heading || `Column ${letter}`;
  const choices = [{ value: "", label: heading ? "property" : "not read" }, ...known.table.fields];
  const read = (value) => change("read-unit-column", { column, field: value });
  const choice = Object.assign(select(`column ${column}`, choices, chosen, read), {
    ariaLabel: `Read ${name} as`,
  });
  return el(chosen ? "th.known" : "th", el("div", { title: name }, name), choice);
}

function makeRow({ line, cells, isRead }) {
  const shown = cells.map((cell, column) => el(known.table.columns[column].field ? "td" : "td.own", cell));
  return el(
    isRead ? "tr" : "tr.left-out",
    { title: isRead ? "" : "Not read as a unit" },
    el("th", line),
    shown,
  );
}

function makePanel() {
  const { files, table } = known;
  if (!files.length) {
    return hint("If you have no table, add units one by one under Pieces, or cut them from a counter sheet.");
  }
  const choices = files.map((label, value) => ({ value, label }));
  return [
    section(
      "Tables",
      palette(choices, known.place, choose),
      el(
        "div.chips",
        button("Add…", () => chooseFile("table", addTable), { icon: "plus" }),
        button("Stop reading it", () => change("remove-unit-table"), { look: "danger" }),
      ),
    ),
    section("How it is read", describeLayout(table), table && describeReading(table)),
    describeNations(table?.unknownNations ?? []),
    nextStep("see the counters", "counters"),
  ];
}

function describeReading({ read, error, header, madeIds, guesses, columns }) {
  const below = header ? `, under the headings on line ${header}` : "";
  const offerGuess = ({ heading, field }) => {
    const column = columns.findIndex((each) => each.heading === heading);
    const accept = button(`Read it as ${field}`, () => change("read-unit-column", { column, field }));
    return column >= 0 && notice("warning", `“${heading}” seems to hold each unit's ${field}.`, accept);
  };
  return [
    notice(read && !error ? "good" : "warning", `${count(read, "unit")}${below}.`),
    error && notice("error", `The table has an error: ${error}.`),
    guesses.map(offerGuess),
    madeIds.length > 0 && hint(`It has no ids, so they are made from ${madeIds.join(" and ")}.`),
    hint("Several columns that are read as factors are joined."),
  ];
}

function describeLayout(table) {
  const layOut = (sheet, hasHeadings) =>
    change("lay-out-unit-table", { sheet, headings: hasHeadings ? "found" : "none" });
  const sheets = table?.sheet ? known.sheets : ["", ...known.sheets];
  return [
    known.sheets.length > 1 &&
    field("Sheet", select("sheet", sheets, table?.sheet, (sheet) => layOut(sheet || null, true))),
    table && checkbox("It has a row of headings", Boolean(table.header), (has) => layOut(table.sheet, has)),
  ];
}

function describeNations(unknown) {
  const add = button("Add them to the game", () => change("add-nations-of-units"));
  return unknown.length + facts.nations.length > 0 && section(
    "Nations and their sides",
    unknown.length > 0 && notice("error", `The game lacks these nations: ${unknown.join(", ")}.`, add),
    listNations(),
  );
}
