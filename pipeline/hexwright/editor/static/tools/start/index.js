// The tab that leads from an empty folder to a game with a map, sides and units.
import { addStyle, addTab } from "../../editor.js";
import "./maps.js";
import "./grid.js";
import "./trim.js";
import "./naming.js";
import "./unit_table.js";

addStyle(import.meta.resolve("./style.css"));
addTab({ id: "start", name: "Start", order: -10, when: () => true });
