// Each nation's Rightful Territory, which is its own hexes with the regions that it has ceded or claims.
import { editor, field, redrawPanel, select, viewer } from "../../editor.js";
import { darken, hatch } from "./drawing.js";
import { findSpots, ground, lookUp, remember } from "./ground.js";

let turn = 1;

/** The regions as they stand on the turn that is shown. */
export const findEra = (eras = ground.eras) => eras.findLast((era) => era.turn <= turn);

/** A choice of turn, where some region changes in the course of the game. */
export function makeTurnChoice() {
  const turns = ground.eras.map((era) => ({ value: era.turn, label: `Turn ${era.turn}` }));
  const choose = (chosen) => {
    turn = chosen;
    redrawPanel();
  };
  return turns.length > 1 &&
    field("Regions as they stand from", select("turn", turns, findEra().turn, choose));
}

const makeTerritories = remember((_board, owners, era, nations) => {
  const home = Map.groupBy(Object.keys(owners), (label) => owners[label]);
  return new Map(nations.map(({ name, ceded, claims }) => {
    const own = home.get(name) ?? [];
    const regions = [...ceded, ...claims].flatMap((region) => lookUp(era.regions, region) || []);
    return [name, { own, abroad: [...new Set(regions)].filter((label) => owners[label] !== name) }];
  }));
});

/** The labels of a nation's `own` hexes, and of those `abroad` that are rightfully its. */
export const findTerritory = ({ name }) =>
  makeTerritories(editor.board, ground.nation, findEra(), ground.nations).get(name);

export function drawTerritory(nation) {
  const territory = findTerritory(nation);
  const outline = (labels) => editor.board.outline(findSpots(labels));
  territory.paths ??= [outline(territory.abroad), outline([...territory.own, ...territory.abroad])];
  const [abroad, border] = territory.paths;
  if (territory.abroad.length) hatch(abroad, nation.color);
  viewer.paint(border, { color: darken(nation.color), width: 3, halo: "#fff" });
}
