// Painting the nations' Home Territories.
import { editor, el, section, viewer } from "../../editor.js";
import { addPaintTool } from "./brush.js";
import { darken, Patches } from "./drawing.js";
import { addGroundLayer, findNamed, ground, isUsing, lookUp } from "./ground.js";
import { Chooser, defineNation } from "./kinds.js";
import { makeValueStroke, writeNames } from "./terrain.js";
import { drawTerritory, findTerritory, makeTurnChoice } from "./territories.js";

const nations = new Chooser({
  title: "Nations",
  noun: "nation",
  list: () => ground.nations,
  describe: ({ side }) => side,
  define: defineNation,
  advice: "This game has no nations yet. Add one, and then paint the ground that is its own.",
});

addPaintTool({
  id: "nations",
  name: "Nations",
  key: "n",
  icon: "M5 21V4M5 4.5c5-2.5 8 3 14 .5v9c-6 2.5-9-3-14-.5",
  help:
    "Paint each nation's own ground. The thick line is the border of the chosen one's Rightful Territory.",
  chooser: nations,
  read: (label) => lookUp(ground.nation, label),
  pick: (label) => lookUp(ground.nation, label),
  makeStroke(labels, nation) {
    return makeValueStroke("nation", Object.fromEntries(labels.map((label) => [label, nation?.name ?? ""])));
  },
  settings: () => nations.chosen && describeTerritory(nations.chosen),
});

function describeTerritory(nation) {
  const { own, abroad } = findTerritory(nation);
  const tally = (hexes, words) => el("div", el("strong", hexes.toLocaleString("en")), el("span", words));
  return section(
    null,
    el(
      "div.tallies",
      tally(own.length, "of its own"),
      tally(own.length + abroad.length, "in its Rightful Territory"),
    ),
    makeTurnChoice(),
  );
}

const patches = new Patches();

function drawNations() {
  if (!isUsing("nations", "regions")) return;
  for (const [name, path] of patches.trace(ground.nation)) {
    const color = findNamed(ground.nations, name)?.color ?? "#fff";
    viewer.paint(path, { color, fill: isUsing("nations") ? 0.5 : 0.22, width: 0 });
    viewer.paint(path, { color: darken(color), width: 1 });
  }
  if (isUsing("nations") && editor.board.hasHexes) writeNames((label) => lookUp(ground.nation, label));
}

addGroundLayer({ name: "Nations", order: 15, draw: drawNations });
addGroundLayer({
  order: 35,
  draw: () => isUsing("nations") && nations.chosen && drawTerritory(nations.chosen),
});
