// The tab Ground: what lies on the map. The tools stand in the rail in the order in which they are imported.
import { addStyle, addTab } from "../../editor.js";
import "./terrain.js";
import "./propose.js";
import "./nations.js";
import "./regions.js";
import "./lines.js";
import "./places.js";
import "./boxes.js";
import "./tracks.js";
import "./spaces.js";
import "./links.js";

addTab({ id: "ground", name: "Ground", order: 20 });
addStyle(import.meta.resolve("./style.css"));
