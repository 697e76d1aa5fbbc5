// What the page knows, and how its parts hear of a change.

export const editor = {
  revision: -1, // of the sources, as the server counts
  folder: "",
  isEmpty: true, // the folder has no game.yaml
  game: null, // {name, maps}; null if none could be read
  map: null, // the one of game.maps that is shown
  remains: null, // a map that can only be looked at, where errors have left the game with none
  board: null, // the Board of `map`
  tool: null,
  history: { undo: null, redo: null },
};

const events = new EventTarget();

/**
 * Listen for "game" (the sources have changed), "map" (`editor.map` is new, which follows every "game"),
 * "tool" (another is chosen), "findings" or "history".
 */
export function on(name, listener) {
  events.addEventListener(name, () => listener());
}

export function announce(name) {
  events.dispatchEvent(new Event(name));
}
