// All that a tool needs of the frame. "Adding a tool to the editor" in docs/architecture.md has an example.
export { Board, inPairs, measureBounds, measureDistance } from "./viewer/board.js";
export { TONES, Viewer } from "./viewer/viewer.js";
export { makeCloseUp } from "./frame/close_up.js";
export { chooseFile, dropZone, readDropped } from "./frame/drops.js";
export { chooseFinding, listFindingsAt } from "./frame/findings.js";
export { icon } from "./frame/icons.js";
export { openDialog, toast } from "./frame/messages.js";
export { TiledPicture } from "./frame/picture.js";
export { ask, edit, encodeFile, follow, offerCopy } from "./frame/server.js";
export { addLayer, chooseMap, HIGHLIGHT, showSpots, viewer } from "./frame/stage.js";
export { editor, on } from "./frame/state.js";
export { addTab, addTool, chooseTool, redrawPanel } from "./frame/tools.js";
export * from "./frame/widgets.js";
