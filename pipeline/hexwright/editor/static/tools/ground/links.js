// Links: between points or areas, between hexes that do not touch, and to boxes.
import {
  button,
  count,
  editor,
  el,
  field,
  HIGHLIGHT,
  hint,
  input,
  openDialog,
  palette,
  redrawPanel,
  section,
  select,
  viewer,
} from "../../editor.js";
import { ACCENT, findNearest, projectOnto, traceDisc, traceLine } from "./drawing.js";
import {
  addGroundLayer,
  addGroundTool,
  findNamed,
  findSpots,
  ground,
  hasGround,
  isUsing,
  saveOnMap,
} from "./ground.js";
import { Chooser, defineFeature, describeCost } from "./kinds.js";
import { drawFeature } from "./lines.js";
import { isClick, measureGrip, shift } from "./outlines.js";

const PLAIN = { name: "", label: "Plain link", color: "#4a5560", passable: true };

let move = "";
let chosenId;
let press; // {at, from, to}; `from` is a spot, and `to` the pointer
let pointed;

const features = new Chooser({
  title: "Kind of link",
  noun: "kind",
  list: () => [PLAIN, ...ground.features.filter(({ kind }) => kind === "link")],
  describe: describeCost,
  define: (feature) => defineFeature("link", feature),
});

const identify = ({ ends, feature }) => JSON.stringify([ends.toSorted(), feature]);
const findChosen = () => ground.links.find((link) => identify(link) === chosenId);
const without = (link, links) => links.filter((other) => identify(other) !== identify(link));

function choose(link) {
  chosenId = link && identify(link);
  redrawPanel();
}

function findEnd(at) {
  const { board } = editor;
  const spot = board.spotAt(at);
  const near = !board.hasHexes && findNearest(board.ground, at, ({ center }) => center, 1.5 * measureGrip());
  return near || (spot?.kind === "cell" ? undefined : spot);
}

// The two ends of its line. One that leads off this map is a short stub.
function locate({ shown }) {
  const [from, to] = findSpots(shown).map(({ center }) => center);
  return from ? [from, to ?? shift(from, [26 / viewer.zoom, -26 / viewer.zoom])] : [];
}

function findLink(at) {
  const located = ground.links.filter((link) => locate(link).length);
  return findNearest(located, at, (link) => projectOnto(locate(link), at), measureGrip());
}

function addLink(ends, shown) {
  const link = { ends, shown, feature: features.chosen.name };
  const change = ({ links }) => ({ links: [...without(link, links), link] });
  saveOnMap("add-link", { ends, feature: link.feature, move }, change);
}

async function linkOffMap({ label }) {
  const boxes = ground.boxes.filter(({ outline }) => !outline).map(({ name }) => name);
  if (!boxes.length) return;
  const body = field("To this box off the map", select("box", boxes));
  const typed = await openDialog({ title: `Link ${label}`, body, confirm: "Link" });
  if (typed) addLink([label, typed.box], [label]);
}

function remove(link) {
  const change = ({ links }) => ({ links: without(link, links) });
  return saveOnMap("remove-link", { ends: link.ends, feature: link.feature }, change);
}

addGroundTool({
  id: "links",
  name: "Links",
  key: "l",
  icon: "M6 20.5a2.5 2.5 0 100-5 2.5 2.5 0 000 5zM18 8.5a2.5 2.5 0 100-5 2.5 2.5 0 000 5zM7.8 16.2l8.4-8.4",
  help:
    "Drag between two places that do not touch, such as two points or the ends of a ferry. Click a link to choose it.",
  keys: { "1–9": "Choose", "Delete": "Remove the chosen link; so does Shift+click" },
  when: hasGround,
  needs: "a map with a grid, areas or points",
  panel: makePanel,
  hover: (at) => pointed = findEnd(at),
  unhover: () => pointed = undefined,
  cancel() {
    press = undefined;
    choose(undefined);
  },
  down(at) {
    press = findEnd(at) && { at, from: findEnd(at), to: at };
    return Boolean(press);
  },
  drag(at) {
    pointed = findEnd(at);
    if (press) press.to = at;
  },
  up(at, event) {
    const [{ at: start, from } = {}, to] = [press, findEnd(at)];
    press = undefined;
    if (!from) return;
    if (isClick(start, at)) this.click(at, event);
    else if (!to) linkOffMap(from);
    else if (to.label !== from.label) addLink([from.label, to.label], [from.label, to.label]);
  },
  click(at, { shiftKey }) {
    const link = findLink(at);
    if (link && shiftKey) remove(link);
    else choose(link);
  },
  keydown(event) {
    return (["Delete", "Backspace"].includes(event.key) && findChosen() && remove(findChosen())) ||
      features.keydown(event);
  },
  draw(pen) {
    const ends = findSpots([press?.from.label, pointed?.label]);
    viewer.paint(editor.board.outline(ends), HIGHLIGHT);
    if (press) {
      viewer.paint(traceLine([press.from.center, press.to]), { color: ACCENT, width: 3, halo: "#fff" });
    }
    Object.assign(pen, { lineCap: "round", globalAlpha: 0.35 });
    if (findChosen()) viewer.paint(traceLine(locate(findChosen())), { color: ACCENT, width: 14 });
  },
});

function makePanel() {
  const placeholder = editor.board.hasHexes && !features.chosen.name
    ? "Needed, such as 4"
    : "As its kind or the terrain says";
  const cost = input("cost", move, null, {
    placeholder,
    oninput: ({ target }) => move = target.value.trim(),
  });
  const show = (id) => {
    const link = ground.links.find((each) => identify(each) === id);
    viewer.showAround(locate(link), 3 * editor.board.step);
    choose(link);
  };
  const describe = (link) => ({ value: identify(link), label: link.ends.join(" – "), detail: link.feature });
  const hasBoxes = ground.boxes.some(({ outline }) => !outline);
  const chosen = findChosen();
  return [
    features.render(),
    section(
      null,
      field("Movement points for what you draw next", cost),
      hasBoxes &&
        hint("To link a place to a box that is not on the map, drag from it to beyond the map's edge."),
    ),
    chosen && section(
      chosen.ends.join(" – "),
      el("div.buttons", button("Remove", () => remove(chosen), { look: "danger", icon: "trash" })),
    ),
    ground.links.length > 0 &&
    section(count(ground.links.length, "link"), palette(ground.links.map(describe), chosenId, show)),
  ];
}

function drawLinks() {
  if (editor.map.drawn && !isUsing("links")) return;
  for (const link of ground.links) {
    const [line, feature] = [locate(link), findNamed(ground.features, link.feature) ?? PLAIN];
    drawFeature(traceLine(line), feature, !isUsing("links"));
    for (const end of line) {
      viewer.paint(traceDisc(end, 3.5), { color: feature.color, fill: 1, width: 1, halo: "#fff" });
    }
    const beyond = link.ends.find((end) => !link.shown.includes(end));
    if (beyond && line.length) {
      viewer.write(`to ${beyond}`, shift(line[1], [0, -12 / viewer.zoom]), { size: 11 });
    }
  }
}

addGroundLayer({ name: "Links", order: 32, draw: drawLinks });
