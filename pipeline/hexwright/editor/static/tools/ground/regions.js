// Painting regions, and saying whose Rightful Territory they join.
import {
  button,
  editor,
  el,
  field,
  hint,
  input,
  openDialog,
  section,
  select,
  swatch,
  viewer,
} from "../../editor.js";
import { addPaintTool } from "./brush.js";
import { addGroundLayer, findSpots, ground, isUsing, lookUp, remember, save, saveOnMap } from "./ground.js";
import { Chooser, tidy } from "./kinds.js";
import { drawTerritory, findEra, makeTurnChoice } from "./territories.js";

const REGION = { color: "#7b2fbe", fill: 0.28, width: 2.5, halo: "#fff" };
const TIES = [{ value: "claims", label: "claims it" }, { value: "ceded", label: "has ceded it" }];

const listRegions = remember((era) =>
  Object.entries(era.regions).map(([name, labels]) => ({ name, labels }))
);
const collect = remember((labels) => new Set(labels));

const regions = new Chooser({
  title: "Regions",
  noun: "region",
  list: () => listRegions(findEra()),
  describe: ({ labels }) => labels.length.toLocaleString("en"),
  define: addRegion,
  remove: ({ name }) => save("remove-region", { region: name }),
  advice:
    "A region is a named stretch of ground, for set-ups, rules and nations' claims. Add one, and paint it.",
});

async function addRegion() {
  const body = field("Name", input("name", "", null, { required: true }));
  const typed = await openDialog({ title: "New region", body, confirm: "Add" });
  return typed && await saveOnMap("add-region", typed) && tidy(typed.name);
}

addPaintTool({
  id: "regions",
  name: "Regions",
  key: "g",
  icon: "M7 4.5L11 4M15 4l3.5 1.5M20.5 9l.5 3.5M19 16.5L16 19M12 20l-4-.5M4.5 17L3 13.5M3.5 9.5L4.5 7",
  help: "Paint a region. It joins the Rightful Territory of each nation that claims it or has ceded it.",
  chooser: regions,
  // A fill keeps within one nation, since most regions do.
  read: (label) => `${collect(regions.chosen.labels).has(label)} ${lookUp(ground.nation, label)}`,
  pick: (label) => regions.list().find(({ labels }) => labels.includes(label))?.name,
  makeStroke(labels, kind) {
    const { name } = regions.chosen;
    const change = ({ eras }) => {
      const shown = findEra(eras);
      const [old, stroke] = [new Set(shown.regions[name]), new Set(labels)];
      const painted = { ...shown.regions, [name]: [...(kind ? old.union(stroke) : old.difference(stroke))] };
      return { eras: eras.map((era) => (era === shown ? { ...era, regions: painted } : era)) };
    };
    return { change, save: () => saveOnMap("paint-region", { region: name, labels, erases: !kind }, change) };
  },
  settings:
    () => [makeTurnChoice(), regions.chosen && ground.nations.length > 0 && makeClaims(regions.chosen)],
});

const findTie = (nation, { name }) => TIES.find(({ value }) => nation[value].includes(name))?.value;

function makeClaims(region) {
  const setTie = (nation, tie) => save("claim-region", { region: region.name, nation, tie });
  const { true: tied = [], false: others = [] } = Object.groupBy(
    ground.nations,
    (nation) => Boolean(findTie(nation, region)),
  );
  const describe = (nation) =>
    el(
      "div.claim",
      swatch(nation.color),
      el("span", nation.name),
      select(`tie of ${nation.name}`, TIES, findTie(nation, region), (tie) => setTie(nation.name, tie)),
      button("", () => setTie(nation.name, null), {
        look: "quiet",
        icon: "close",
        title: `Not ${nation.name}`,
      }),
    );
  const choices = [{ value: "", label: "Add a nation…" }, ...others.map(({ name }) => name)];
  const adder = select("claimant", choices, "", (nation) => nation && setTie(nation, "claims"));
  adder.ariaLabel = "Add a nation";
  const lack = !tied.length && hint(`No nation claims ${region.name}.`);
  return el(
    "div.claims",
    section("In the Rightful Territory of", tied.map(describe), lack, others.length > 0 && adder),
  );
}

const traceRegion = remember((board, labels) => board.outline(findSpots(labels)));

addGroundLayer({
  order: 35,
  draw() {
    const region = isUsing("regions") && regions.chosen;
    if (!region) return;
    for (const nation of ground.nations) if (findTie(nation, region)) drawTerritory(nation);
    viewer.paint(traceRegion(editor.board, region.labels), REGION);
  },
});
