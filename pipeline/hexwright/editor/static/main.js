// Starts the page: the frame first, then each folder of tools, then the game.
import "./frame/commands.js";
import "./frame/help.js";
import "./frame/building.js";
import { listTools, watchGame } from "./frame/server.js";

const folders = await listTools();
await Promise.all(folders.map((folder) => import(`./tools/${folder}/index.js`)));
await watchGame();
document.body.dataset.ready = "";
