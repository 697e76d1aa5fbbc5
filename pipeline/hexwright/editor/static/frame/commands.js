// The top bar's name and buttons.
import { redo, undo } from "./server.js";
import { editor, on } from "./state.js";
import { button, byId } from "./widgets.js";

const undoButton = button("", undo, { look: "quiet", icon: "undo", title: "Undo" });
const redoButton = button("", redo, { look: "quiet", icon: "redo", title: "Redo" });
byId("commands").prepend(undoButton, redoButton);

on("history", () => {
  const { undo: toUndo, redo: toRedo } = editor.history;
  Object.assign(undoButton, {
    disabled: !toUndo,
    title: toUndo ? `Undo: ${toUndo} (Ctrl+Z)` : "Nothing to undo",
  });
  Object.assign(redoButton, {
    disabled: !toRedo,
    title: toRedo ? `Redo: ${toRedo} (Ctrl+Y)` : "Nothing to redo",
  });
});
on("game", () => {
  const name = editor.game?.name ?? editor.folder;
  byId("game-name").textContent = name;
  document.title = `${name} – Hexwright`;
});
