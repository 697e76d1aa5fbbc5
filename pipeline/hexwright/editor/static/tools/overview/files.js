// Lists the tables that edits are saved in, and offers a CSV copy of any that is read-only.
import {
  addTool,
  button,
  edit,
  editor,
  el,
  follow,
  hint,
  icon,
  offerCopy,
  redrawPanel,
  section,
} from "../../editor.js";

let tables;

const tool = addTool({
  tab: "overview",
  id: "files",
  name: "Files",
  key: "f",
  icon: "file",
  help: "The tables that your changes are saved in. One that cannot be written without loss is read-only.",
  when: () => Boolean(editor.map),
  panel: () =>
    tables &&
    section(editor.folder, tables.length ? tables.map(describe) : hint("The game has no tables yet.")),
});

follow("tables", () => editor.tool === tool && {}, (answer) => {
  tables = answer;
  redrawPanel();
});

function describe(table) {
  const copy = async () => await offerCopy(table) && edit("copy-to-csv", table.copy);
  const readOnly = table.reason &&
    [el("p", `Read-only, since ${table.reason}.`), button("Make a CSV copy…", copy)];
  const words = el("div", el("strong", table.file), hint(table.contents), readOnly);
  return el("div.file", icon(table.reason ? "lock" : "file"), words);
}
