// Shows what is in a hex, a space or a box.
import {
  addTool,
  chooseFinding,
  editor,
  el,
  follow,
  HIGHLIGHT,
  hint,
  input,
  listFindingsAt,
  notice,
  on,
  redrawPanel,
  section,
  showSpots,
  toast,
} from "../../editor.js";

let chosen; // a label
let facts = [];
let summary = [];

const tool = addTool({
  tab: "overview",
  id: "look",
  name: "Look",
  key: "v",
  icon: "pointer",
  help: "Click a place to see what is there. Drag to move the map, and turn the wheel to zoom.",
  click: (point) => choose(editor.board.spotAt(point)),
  cancel: () => choose(undefined),
  stage: () => !editor.map && !editor.remains && makeCard(),
  panel: () => (editor.map ? [makeSearch(), describeChosen(), describeGame()] : explainLack()),
  draw(_pen, viewer) {
    const spot = editor.board.find(chosen);
    if (spot) viewer.paint(editor.board.outline([spot]), HIGHLIGHT);
  },
});

const isChosen = () => editor.tool === tool;
const updateFacts = follow(
  "spot",
  () => isChosen() && editor.board?.find(chosen) && { map: editor.map.name, label: chosen },
  (answer) => {
    facts = answer;
    redrawPanel();
  },
);
follow("summary", () => isChosen() && {}, (answer) => {
  summary = answer;
  redrawPanel();
});
on("findings", () => isChosen() && redrawPanel());

function choose(spot) {
  if (spot?.label === chosen) return;
  [chosen, facts] = [spot?.label, []];
  updateFacts();
  redrawPanel();
}

function makeSearch() {
  const goTo = (text) => {
    const spot = editor.board.spots.find(({ label }) => label.toLowerCase() === text.trim().toLowerCase());
    if (!spot) return text && toast(`This map has no '${text}'.`, "warning");
    showSpots([spot]);
    choose(spot);
  };
  const placeholder = editor.board.hasHexes ? "Go to a hex" : "Go to a space or a box";
  return input("find", "", goTo, { type: "search", placeholder, ariaLabel: placeholder });
}

const listFacts = (pairs) =>
  el("dl.facts", pairs.map(([heading, text]) => [el("dt", heading), el("dd", text)]));

function describeChosen() {
  const spot = editor.board.find(chosen);
  if (!spot) return null;
  const findings = listFindingsAt(chosen).map((finding) =>
    el(`button.notice.${finding.level}`, { onclick: () => chooseFinding(finding) }, finding.message)
  );
  const title = spot.kind === "hex" ? `Hex ${chosen}` : chosen;
  return section(title, facts.length ? listFacts(facts) : hint("Nothing is said of it yet."), findings);
}

function describeGame() {
  const counts = summary.map(([kind, number]) => [kind, number.toLocaleString("en")]);
  return counts.length > 0 && section("This game", listFacts(counts));
}

function explainLack() {
  if (editor.game && !editor.remains) return describeGame();
  return notice(
    "error",
    "The map cannot be changed until the errors under Findings are mended in a text editor. This page follows when you save.",
  );
}

function makeCard() {
  const title = editor.game ? "This game has no map to show" : "This game cannot be read";
  return el(
    "div.card",
    el("h2", title),
    el("p", "Any errors are listed under Findings, each with its line."),
  );
}
