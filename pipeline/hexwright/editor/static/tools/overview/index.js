// The tab on which a game opens: looking at the game as it stands.
import { addTab, editor } from "../../editor.js";
import "./look.js";
import "./files.js";

addTab({ id: "overview", name: "Overview", order: 0, isHome: true, when: () => !editor.isEmpty });
