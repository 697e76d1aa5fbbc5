// The tab for counters, counter sheets, scenarios and set-ups.
import { addStyle, addTab, editor } from "../../editor.js";
import "./counters.js";
import "./sheet.js";
import "./scenarios.js";
import "./setup.js";

addStyle(import.meta.resolve("./style.css"));
addTab({ id: "pieces", name: "Pieces", order: 50, when: () => Boolean(editor.game) });
