// The help: every tool with its key, and the keys that work everywhere.
import { icon } from "./icons.js";
import { addShortcut, shortcuts } from "./keys.js";
import { openDialog } from "./messages.js";
import { editor } from "./state.js";
import { tabs, tools } from "./tools.js";
import { button, byId, el, hint, section } from "./widgets.js";

const FILES =
  "Every change is saved at once to your game's own files, and only the rows or keys concerned are " +
  "touched. You may change the same files in a spreadsheet or a text editor meanwhile, and this page follows. " +
  "Rules are written in a text editor.";
const MOVING = {
  "Wheel": "Zoom; so do + and −",
  "Space": "Hold it and drag to move the map, or drag with the right button, or use the arrows",
  "Alt+1": "Go to the first tab, and so on",
};

const listKeys = (keys) =>
  el("dl.keys", keys.map(([name, help]) => [el("dt", el("kbd", name)), el("dd", help)]));

function describeTool(tool) {
  const ownKeys = Object.entries(tool.keys ?? {}).map(([name, help]) =>
    el("span", el("kbd", name), " ", help)
  );
  const words = el("div", el("strong", tool.name), " ", tool.help, ownKeys.length > 0 && hint(ownKeys));
  return el("div.tool-help", icon(tool.icon), words, el("kbd", tool.key.toUpperCase()));
}

function showHelp() {
  const isChosen = (tab) => tab.id === editor.tool?.tab;
  const ordered = tabs.toSorted((a, b) => isChosen(b) - isChosen(a));
  const ofTools = ordered.map(({ id, name }) =>
    section(name, tools.filter(({ tab }) => tab === id).map(describeTool))
  );
  const everywhere = shortcuts.filter(({ help }) => help).map(({ name, help }) => [name, help]);
  const general = [
    section("Everywhere", listKeys([...everywhere, ...Object.entries(MOVING)])),
    section("Your files", el("p", FILES)),
  ];
  openDialog({ title: "Help", body: el("div.help", el("div", ofTools), el("div", general)), wide: true });
}

byId("commands").append(button("", showHelp, { look: "quiet", icon: "help", title: "Help (?)" }));
addShortcut("?", "Show this help", showHelp);
addShortcut("F1", "", showHelp);
