// The findings: their counts in the status bar, their list under the map, and their marks on it.
import { TONES } from "../viewer/viewer.js";
import { icon } from "./icons.js";
import { addShortcut } from "./keys.js";
import { ask } from "./server.js";
import { addLayer, chooseMap, showSpots, viewer } from "./stage.js";
import { announce, editor, on } from "./state.js";
import { button, byId, checkbox, count, el, fill, hint } from "./widgets.js";

const LEVELS = { error: "Errors", warning: "Warnings", note: "Notes", waived: "Waived" };
const shownLevels = new Set(["error", "warning", "note"]);
// A note is too slight to be marked until it is chosen.
const MARKED_LEVELS = ["warning", "error"];
// More badges than this in view would hide the map, and the outlines then speak for themselves.
const MOST_BADGES = 60;
const drawer = byId("findings");

let findings; // as the server describes them
let chosen;
let marks = []; // each is {level, spots, path}
let isAsking = false;

const listShown = () => findings?.listed.filter(({ level }) => shownLevels.has(level)) ?? [];

export function openFindings(isOpen = true) {
  drawer.hidden = !isOpen;
  showFindings();
}

/** The findings that are about a spot of the shown map. */
export function listFindingsAt(label) {
  const isHere = ([map, other]) => map === editor.map?.name && other === label;
  return listShown().filter(({ spots }) => spots.some(isHere));
}

/** Show a finding's lines, and bring its spots into view. */
export function chooseFinding(finding) {
  chosen = finding;
  openFindings();
  drawer.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  const maps = [...finding.spots.map(([map]) => map), ...finding.shapes.map(({ map }) => map)];
  if (maps.length && !maps.includes(editor.map?.name)) chooseMap(maps[0]);
  const spots = locate(finding.spots, finding.shapes);
  if (spots.length) showSpots(spots);
}

function locate(spots, shapes) {
  const { map, board } = editor;
  if (!map) return [];
  const found = spots.filter(([name]) => name === map.name).map(([, label]) => board.find(label));
  const faults = shapes.filter((shape) => shape.map === map.name).map((shape) => board.makeShape(shape));
  return [...found.filter(Boolean), ...faults];
}

// Only one question is under way at a time, so that quick edits do not queue up checks.
async function update() {
  if (isAsking) return;
  isAsking = true;
  drawer.ariaBusy = true;
  const { revision } = editor;
  const answer = await ask("findings");
  isAsking = false;
  if (revision !== editor.revision) return update();
  drawer.ariaBusy = false;
  findings = answer ?? findings;
  chosen = findings?.listed.find(({ id }) => id === chosen?.id);
  if (!editor.map && findings?.counts.error) {
    drawer.hidden = false;
    chosen ??= findings.listed[0];
  }
  showFindings();
  announce("findings");
}

function showFindings() {
  if (!findings) return;
  traceMarks();
  showSummary();
  if (drawer.hidden) return;
  const { scrollTop } = drawer.querySelector("ul") ?? {};
  const list = el("ul", listShown().map(makeItem), makeFooter());
  fill(drawer, makeHeader(), list, el("div.details", chosen ? describe(chosen) : makeInvitation()));
  list.scrollTop = scrollTop ?? 0;
}

function showSummary() {
  const levels = ["error", "warning", "note"].filter((level) => findings.counts[level]);
  const parts = levels.map((level) => el(`span.level.${level}`, count(findings.counts[level], level)));
  const properties = { title: "Findings (F8)", ariaExpanded: !drawer.hidden };
  const onclick = () => openFindings(drawer.hidden);
  const nothing = el("span.good", icon("check"), "No findings");
  fill(
    byId("findings-summary"),
    !editor.isEmpty && el("button", { ...properties, onclick }, parts.length ? parts : nothing),
  );
}

function makeHeader() {
  const filters = Object.entries(LEVELS).filter(([level]) => findings.counts[level]).map(([level, name]) =>
    checkbox(`${name} (${findings.counts[level].toLocaleString("en")})`, shownLevels.has(level), (isOn) => {
      shownLevels[isOn ? "add" : "delete"](level);
      showFindings();
    })
  );
  const closer = button("", () => openFindings(false), {
    look: "quiet",
    icon: "close",
    title: "Close the findings",
  });
  return el("header", el("h2", "Findings"), filters, closer);
}

// Messages put a key or a command between backticks.
const markKeys = (text) =>
  text.split(/`([^`]+)`/).map((part, place) => (place % 2 ? el("code", part) : part));

function makeItem(finding) {
  const properties = { ariaCurrent: finding === chosen, onclick: () => chooseFinding(finding) };
  const parts = [
    el(`span.level.${finding.level}`, { title: finding.level }),
    el("span.message", markKeys(finding.message)),
    el("code", finding.place),
  ];
  return el("li", el("button", properties, parts));
}

function makeFooter() {
  const total = [...shownLevels].reduce((sum, level) => sum + findings.counts[level], 0);
  const unlisted = total - listShown().length;
  if (unlisted) return el("li", hint(`${unlisted.toLocaleString("en")} more of these kinds are not listed.`));
  return !total && el("li", hint("There is nothing to mend."));
}

const makeInvitation = () =>
  listShown().length > 0 && hint("Choose a finding to see its line and its place on the map.");

function describe(finding) {
  const quote = ({ place, lines }) => [
    el("code.place", place),
    lines.length > 0 && el("div.excerpt", lines.map(makeLine)),
  ];
  return [
    el("strong", markKeys(finding.message)),
    finding.hint && el("p", markKeys(finding.hint)),
    quote(finding),
    finding.related.map((other) => [hint(other.message), quote(other)]),
    hint(markKeys(finding.why), " ", el("code", `(${finding.check})`)),
  ];
}

const makeLine = ({ number, text, meant }) => el(meant ? "div.meant" : "div", el("span", number), text);

function traceMarks() {
  const levels = editor.map && findings ? MARKED_LEVELS.filter((level) => shownLevels.has(level)) : [];
  marks = levels.map((level) => {
    const shapes = findings.listed.filter((each) => each.level === level).flatMap(({ shapes }) => shapes);
    const spots = locate(findings.marked[level], shapes);
    return { level, spots, path: editor.board.outline(spots) };
  });
  viewer.redraw();
}

function drawMarks() {
  for (const { level, path } of marks) viewer.paint(path, { color: TONES[level], fill: 0.15, halo: "#fff" });
  if (chosen && !drawer.hidden) {
    const path = editor.board.outline(locate(chosen.spots, chosen.shapes));
    viewer.paint(path, { color: TONES[chosen.level], width: 4, fill: 0.2, halo: "#fff" });
  }
  for (const { level, spots } of marks) {
    const visible = viewer.selectVisible(spots, editor.board.step);
    if (visible.length > MOST_BADGES) continue;
    for (const spot of visible) drawBadge(spot, TONES[level]);
  }
}

// An outline alone is lost among red terrain, or on a large map that is shown whole.
function drawBadge({ center: [x, y] }, color) {
  const at = [x - 0.35 * editor.board.step, y - 0.35 * editor.board.step];
  const disc = new Path2D();
  disc.arc(...at, 7.5 / viewer.zoom, 0, 2 * Math.PI);
  viewer.paint(disc, { color, fill: 1, width: 1, halo: "#fff" });
  viewer.write("!", at, { color: "#fff", halo: color });
}

function chooseNext() {
  const shown = listShown();
  if (shown.length) chooseFinding(shown[(shown.indexOf(chosen) + 1) % shown.length]);
  else openFindings();
}

addLayer({ name: "Findings", order: 90, draw: drawMarks });
addShortcut("F8", "Go to the next finding", chooseNext);
on("game", update);
on("map", traceMarks);
