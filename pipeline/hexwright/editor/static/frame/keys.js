// The keyboard. The chosen tool hears a key first.
import { redo, undo } from "./server.js";
import { fitMap, holdSpace, viewer } from "./stage.js";
import { editor } from "./state.js";
import { chooseTab, chooseTool, listChoosable, tabs } from "./tools.js";

/** The frame's own keys, as {name, help, run}. A name is like "Ctrl+Z". */
export const shortcuts = [];

export function addShortcut(name, help, run) {
  shortcuts.push({ name, help, run });
}

function nameKey({ key, ctrlKey, metaKey, shiftKey }) {
  const name = key.length === 1 ? key.toUpperCase() : key;
  if (!ctrlKey && !metaKey) return name;
  return shiftKey ? `Ctrl+Shift+${name}` : `Ctrl+${name}`;
}

function isTyping({ target }) {
  return target.matches("input:not([type=checkbox], [type=radio], [type=range]), textarea, select");
}

// Do what the key means, and tell whether it meant anything.
function obey(event) {
  if (event.altKey) {
    const tab = tabs.find((_, i) => event.code === `Digit${i + 1}`);
    if (tab) chooseTab(tab);
    return Boolean(tab);
  }
  if (event.key === "Escape" && viewer.cancelPress()) return true;
  if (editor.tool?.keydown?.(event)) return true;
  const name = nameKey(event);
  const tool = listChoosable(editor.tool?.tab).find(({ key }) => key.toUpperCase() === name);
  const shortcut = shortcuts.find((each) => each.name === name);
  if (tool) chooseTool(tool.id);
  else shortcut?.run();
  return Boolean(tool ?? shortcut);
}

addEventListener("keydown", (event) => {
  if (event.defaultPrevented || document.querySelector("dialog[open]")) return;
  if (isTyping(event)) {
    if (event.key === "Escape") viewer.canvas.focus();
    return;
  }
  const isOnControl = event.target.matches(":is(button, input, summary):focus-visible");
  const isOverMap = viewer.canvas.matches(":hover");
  if (isOnControl && !isOverMap && [" ", "Enter"].includes(event.key)) return;
  if (obey(event)) event.preventDefault();
  else if (!event.target.matches("input")) viewer.pressKey(event);
  viewer.redraw();
});
addEventListener("keyup", (event) => event.key === " " && holdSpace(false));
addEventListener("blur", () => holdSpace(false));

addShortcut("Ctrl+Z", "Undo", undo);
addShortcut("Ctrl+Y", "Redo", redo);
addShortcut("Ctrl+Shift+Z", "", redo);
addShortcut("Home", "Show the whole map", fitMap);
addShortcut("Escape", "Give up what you have begun", () => editor.tool?.cancel?.());
addShortcut(" ", "", () => holdSpace(true));
