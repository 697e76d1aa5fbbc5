// Names the game and its sides.
import { addTool, button, edit, editor, field, hint, input, row, section, textArea } from "../../editor.js";
import { facts, listNations } from "./facts.js";
import { nextStep } from "./next_step.js";

addTool({
  tab: "start",
  id: "naming",
  name: "Game",
  key: "n",
  icon: "M5 21V4M5 4.5c5-2.5 8 3 14 0v9c-6 3-9-2.5-14 0",
  help: "Name the game, and the sides that players can take.",
  when: () => Boolean(editor.game),
  panel: () =>
    facts && [
      describeGame(),
      section("Sides", facts.sides.map(describeSide), makeSideAdder()),
      facts.nations.length > 0 && section("Nations", listNations()),
      nextStep("the units", "unit-table"),
    ],
});

function describeGame() {
  const change = (key) => (text) => edit("set-game-facts", { [key]: text.trim() || null });
  const rename = (text) => text.trim() && change("name")(text);
  return section(
    "",
    field("Name of the game", input("name", facts.name, rename)),
    row(
      field("Version", input("version", facts.version, change("version"))),
      field("Turns", input("turns", facts.turns, change("turns"), { type: "number", min: 1 })),
    ),
    field("Description", textArea("description", facts.description, change("description"))),
  );
}

function describeSide(side, i) {
  const rename = (text) => text.trim() && edit("change-side", { old: side, new: text });
  const remove = () => edit("change-side", { old: side });
  return row(
    input(`side ${i}`, side, rename, { ariaLabel: `Side ${i + 1}` }),
    button("", remove, { look: "quiet", icon: "trash", title: `Remove ${side}` }),
  );
}

function makeSideAdder() {
  const add = (text) => text.trim() && edit("change-side", { new: text });
  return [
    input("new side", "", add, { placeholder: "Add a side, and press Enter", ariaLabel: "New side" }),
    facts.sides.length === 0 && hint("Most games have two, such as Allied and Axis."),
  ];
}
