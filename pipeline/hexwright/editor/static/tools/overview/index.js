// The first tab: looking at the game as it stands.
import { addTab, addTool, editor, HIGHLIGHT, hint, redrawPanel, section } from "../../editor.js";

let chosen; // a label

addTab({ id: "overview", name: "Overview", order: 0, when: () => !editor.isEmpty });
addTool({
  tab: "overview",
  id: "look",
  name: "Look",
  key: "v",
  icon: "pointer",
  help: "Click a place to see what is there. Drag to move the map, and turn the wheel to zoom.",
  click(point) {
    chosen = editor.board.spotAt(point)?.label;
    redrawPanel();
  },
  panel: () => section(chosen, !chosen && hint("Nothing is chosen.")),
  draw(_pen, viewer) {
    const spot = editor.board.find(chosen);
    if (spot) viewer.paint(editor.board.outline([spot]), HIGHLIGHT);
  },
});
