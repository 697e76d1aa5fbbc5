// Proposing the terrain of a scan from a few painted examples, and going through the doubtful hexes.
// Nothing is saved until it is confirmed. Each hex that is confirmed is one more example.
import {
  button,
  chooseTool,
  count,
  editor,
  el,
  follow,
  hint,
  notice,
  redrawPanel,
  section,
  showSpots,
  swatch,
  TONES,
  viewer,
} from "../../editor.js";
import { ACCENT, Patches } from "./drawing.js";
import {
  addGroundLayer,
  addGroundTool,
  findSpots,
  ground,
  isPlainKey,
  isUsing,
  lookUp,
  remember,
} from "./ground.js";
import { findColor, makeValueStroke, selectPainted, writeNames } from "./terrain.js";

const GOOD_EXAMPLES = 5;
const MOST_SUSPECTS_SHOWN = 2;
const KEYED_TERRAINS = 9;

let answer; // to the query
let current; // the label of the hex that is asked about
let isStepping = false;
const skipped = new Set();
const vouched = new Set(); // the hexes that the user has looked at here, which are not suspected again

const findProposal = () => (answer?.map === editor.map?.name ? answer : undefined);
const findExamples = () => selectPainted(ground.terrain, ground.unlisted);

// The proposal, less what has been painted since it was made.
const selectOpen = remember((proposal, examples) => {
  const isOpen = (label) => !lookUp(examples, label);
  const guesses = Object.entries(proposal?.guesses ?? {}).filter(([label]) => isOpen(label));
  const doubtful = proposal?.doubtful.filter(isOpen) ?? [];
  const terrain = Object.fromEntries(guesses.map(([label, [best]]) => [label, best]));
  return { terrain, size: guesses.length, doubtful, doubts: editor.board.outline(findSpots(doubtful)) };
});
const findOpen = () => selectOpen(findProposal(), findExamples());
const findGuess = (label) => lookUp(findExamples(), label) || lookUp(findOpen().terrain, label);

const listSuspects = () =>
  findProposal()?.suspects.filter(([label, stated]) =>
    !vouched.has(label) && findExamples()[label] === stated
  ) ?? [];

follow("terrain-proposal", () => isUsing("propose") && editor.map && { map: editor.map.name }, (proposal) => {
  answer = proposal;
  redrawPanel();
});

function askAbout(label) {
  current = label;
  if (label) showSpots(findSpots([label]));
  redrawPanel();
}

function goOn() {
  const { doubtful } = findOpen();
  if (doubtful.every((label) => skipped.has(label))) skipped.clear();
  const next = doubtful.find((label) => !skipped.has(label));
  isStepping = Boolean(next);
  askAbout(next);
}

function skip() {
  if (current) skipped.add(current);
  goOn();
}

function settle(label, terrain) {
  vouched.add(label);
  makeValueStroke("terrain", { [label]: terrain }).save();
  if (label === current && isStepping) goOn();
  else if (label === current) askAbout(undefined);
  else redrawPanel();
}

function stop() {
  isStepping = false;
  askAbout(undefined);
}

function acceptAll() {
  makeValueStroke("terrain", findOpen().terrain).save();
  stop();
}

addGroundTool({
  id: "propose",
  name: "Propose",
  key: "p",
  icon: "M4 20L15 9M13 7l4 4M8 3v4M6 5h4M19 14v4M17 16h4M18.5 3.5v3M17 5h3",
  help:
    "Hexwright guesses the rest of the scan from the hexes that you have painted. Click a hex to correct it.",
  keys: { "Enter": "The guess is right; on to the next doubt", "1–9": "It is this terrain", "S": "Skip it" },
  when: () => editor.board.hasHexes && !editor.map.drawn,
  needs: "a scan with a grid of hexes",
  cursor: "pointer",
  panel: makePanel,
  leave: () => [current, isStepping] = [undefined, false],
  cancel: stop,
  click(at) {
    [current, isStepping] = [editor.board.hexAt(at)?.label, false];
    redrawPanel();
  },
  keydown(event) {
    if (!isPlainKey(event) || !findProposal()?.guesses) return false;
    const keyed = /^[1-9]$/.test(event.key) && ground.terrains[event.key - 1]?.name;
    const terrain = current && (event.key === "Enter" ? findGuess(current) : keyed);
    if (terrain) settle(current, terrain);
    else if (event.key === "Enter" || event.key.toLowerCase() === "s") skip();
    else return false;
    return true;
  },
  draw() {
    if (current) {
      viewer.paint(editor.board.outline(findSpots([current])), { color: ACCENT, width: 4, halo: "#fff" });
    }
  },
});

function makePanel() {
  const proposal = findProposal();
  if (!proposal) return el("p.hint", "Reading the scan…");
  if (!proposal.guesses) {
    const advice =
      `First paint about ${GOOD_EXAMPLES} hexes of each terrain, and of two terrains at least. ` +
      "Choose some with roads, rivers or names in them.";
    return [
      notice("note", advice, button("Paint examples", () => chooseTool("terrain"))),
      describeExamples(),
    ];
  }
  const suspects = listSuspects().slice(0, MOST_SUSPECTS_SHOWN);
  return [
    describeProgress(),
    current && describeCurrent(),
    suspects.map(describeSuspect),
    !current && describeExamples(),
  ];
}

function describeProgress() {
  const { size, doubtful } = findOpen();
  if (!size) return notice("good", "Every hex on the scan has its terrain.");
  const tally = (hexes, words) => el("div", el("strong", hexes.toLocaleString("en")), el("span", words));
  const hasDoubts = doubtful.length > 0;
  // One takes the other's place, or a double click would land on Accept all.
  const stepper = isStepping
    ? button("Stop checking", stop)
    : button("Check the doubtful", goOn, { look: "primary" });
  return section(
    null,
    el("div.tallies", tally(size, "proposed"), tally(doubtful.length, "of them doubtful")),
    el(
      "div.buttons.proposal",
      hasDoubts && stepper,
      button("Accept all", acceptAll, { look: hasDoubts ? undefined : "primary" }),
    ),
  );
}

function describeCurrent() {
  const guess = findGuess(current);
  const [, runnerUp] = lookUp(findProposal().guesses, current) || [];
  const remarks = new Map([[runnerUp, "or this"], [
    guess,
    lookUp(findExamples(), current) ? "painted" : "the guess",
  ]]);
  const makeChoice = ({ name, color }, place) =>
    el(
      "button",
      { type: "button", ariaPressed: name === guess, ariaLabel: name, onclick: () => settle(current, name) },
      swatch(color),
      el("span.label", name),
      el("span.detail", remarks.get(name)),
      place < KEYED_TERRAINS && el("kbd", place + 1),
    );
  return section(
    `What is ${current}?`,
    el("div.palette", ground.terrains.map(makeChoice)),
    isStepping && [
      el("div.buttons", button("Skip", skip)),
      hint(
        "Enter takes the guess. Each answer makes the other guesses better, so you need not check them all.",
      ),
    ],
  );
}

function describeSuspect([label, stated, likelier]) {
  const show = () => {
    isStepping = false;
    askAbout(label);
  };
  return notice(
    "warning",
    el("p", el("strong", label), ` is painted ${stated}, but looks like ${likelier}.`),
    el(
      "div.buttons",
      button("Show", show),
      button(`Make it ${likelier}`, () => settle(label, likelier)),
      button("Keep", () => settle(label, stated)),
    ),
  );
}

function describeExamples() {
  const examples = Map.groupBy(Object.values(findExamples()), (terrain) => terrain);
  const describe = ({ name, color }) => {
    const number = examples.get(name)?.length ?? 0;
    const remark = number ? count(number, "hex", "hexes") : "none, so never proposed";
    return el(
      "div.example-count",
      swatch(color),
      el("span", name),
      el(number < GOOD_EXAMPLES ? "span.detail.few" : "span.detail", remark),
    );
  };
  return ground.terrains.length > 0 && section("Painted so far", ground.terrains.map(describe));
}

const patches = new Patches();

function drawProposal() {
  if (!isUsing("propose")) return;
  const { terrain, doubts } = findOpen();
  // The print must be plain to see while a hex is asked about.
  for (const [name, path] of patches.trace(terrain)) {
    viewer.paint(path, { color: findColor(name), fill: current ? 0.1 : 0.3, width: 0 });
  }
  viewer.paint(doubts, { color: "#1b242c", width: 1.5, dashes: [4, 3] });
  writeNames((label) => lookUp(terrain, label) && `${terrain[label]}?`, "#44505b");
  const suspects = findSpots(listSuspects().map(([label]) => label));
  viewer.paint(editor.board.outline(suspects), { color: TONES.warning, width: 4, halo: "#fff" });
}

addGroundLayer({ order: 12, draw: drawProposal });
