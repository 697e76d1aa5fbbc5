// The map that is shown. The page's data names a spot by its index among those of the Board.
import { Board } from "../../map_viewer/board.js";

export let map;
export let board;

export function showMap(next) {
  map = next;
  board = map.board ??= new Board(map);
}

export const findSpots = (indexes) => indexes.map((index) => board.spots[index]);

export function joinCenters(pairs) {
  const path = new Path2D();
  for (const [from, to] of pairs) {
    path.moveTo(...board.spots[from].center);
    path.lineTo(...board.spots[to].center);
  }
  return path;
}

// The neighbours of a space, each with the feature of its link if it has one.
export function listNeighbors(spot) {
  const names = [];
  for (const [from, to, feature] of [...(map.touching ?? []), ...(map.links ?? [])]) {
    if (from !== spot && to !== spot) continue;
    const name = map.labels[from === spot ? to : from];
    names.push(feature ? `${name} (${feature})` : name);
  }
  return names;
}
