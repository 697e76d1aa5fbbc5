// The tabs, the rail of tools, and the chosen tool's panel.
import { icon } from "./icons.js";
import { viewer } from "./stage.js";
import { announce, editor, on } from "./state.js";
import { byId, el, fill } from "./widgets.js";

export const tabs = [];
export const tools = [];

/**
 * A tab is {id, name, order}. It can be chosen while its `when()` holds, or else while there is a map.
 * The page opens on the one that `isHome`, if it can.
 */
export function addTab(tab) {
  tabs.push({ when: () => Boolean(editor.map), ...tab });
  tabs.sort((a, b) => a.order - b.order);
}

/**
 * A tool is {tab, id, name, key, icon, help}, with any of these. A `point` is [x, y] in the map's pixels.
 *   when()                 whether it can be chosen
 *   needs                  what it takes to be chosen, as "a map with hexes"
 *   panel()                the side panel's elements; called again when the game changes, and by redrawPanel
 *   stage()                an element to show in place of the map, or nothing; called with `panel`
 *   shelf()                elements for a strip below the map, or nothing; called with `panel`
 *   enter(), leave()       it has been chosen, or another has
 *   down, drag, up         (point, event) for the left button. If `down` gives false, the drag pans
 *   pansAtEdge             whether a drag beyond the edge moves the map on
 *   click, hover           (point, event). A click is a press that `down` did not take, and that did not move
 *   cancel(), unhover()    Escape was pressed; the pointer has left the map
 *   keydown(event)         gives true if it has used the key. `keys` lists those for the help: {Enter: "Finish"}
 *   drop(file)             a file has been dropped anywhere on the page
 *   draw(pen, viewer)      over all the layers
 *   cursor                 as in CSS
 */
export function addTool(tool) {
  tools.push(tool);
  return tool;
}

const canChoose = (tool) => tabs.find(({ id }) => id === tool.tab).when() && (tool.when?.() ?? true);
export const listChoosable = (tabId) => tools.filter((tool) => tool.tab === tabId && canChoose(tool));

/** Choose a tool by its id, and with it its tab. */
export function chooseTool(id) {
  const tool = tools.find((each) => each.id === id);
  if (!tool || tool === editor.tool || !canChoose(tool)) return;
  viewer.cancelPress();
  editor.tool?.leave?.();
  editor.tool = tool;
  tabs.find((tab) => tab.id === tool.tab).lastTool = tool;
  tool.enter?.();
  byId("panel").replaceChildren();
  showTools();
  announce("tool");
}

export function chooseTab(tab) {
  const choosable = listChoosable(tab.id);
  chooseTool((choosable.includes(tab.lastTool) ? tab.lastTool : choosable[0])?.id);
}

let isPressed = false;
let isPanelStale = false;

/** Make the chosen tool's panel and stage anew, and draw the map again. */
export function redrawPanel() {
  viewer.redraw();
  // A button that is replaced between its press and its release would lose the click.
  isPanelStale = isPressed;
  if (isPressed || !editor.tool) return;
  const stage = editor.tool.stage?.();
  byId("map-stage").hidden = Boolean(stage);
  byId("own-stage").hidden = !stage;
  if (stage !== byId("own-stage").firstChild) refill(byId("own-stage"), stage);
  const shelf = editor.tool.shelf?.();
  byId("shelf").hidden = !shelf;
  refill(byId("shelf"), shelf);
  refill(byId("panel"), editor.tool.panel?.());
}

// Replace the contents, but keep the scrolling, the focus and what is half typed.
function refill(parent, contents) {
  const { scrollTop } = parent;
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  // Chromium takes the removal of a box for the end of the typing.
  const { onchange } = focused ?? {};
  if (focused) focused.onchange = null;
  fill(parent, contents);
  if (focused) focused.onchange = onchange;
  parent.scrollTop = scrollTop;
  const successor = focused?.name && parent.querySelector(`[name="${CSS.escape(focused.name)}"]`);
  if (!successor) return;
  successor.focus({ preventScroll: true });
  if (successor === focused || !focused.isHalfTyped) return;
  Object.assign(successor, { value: focused.value, isHalfTyped: true });
  if (focused.selectionStart !== null) {
    successor.setSelectionRange(focused.selectionStart, focused.selectionEnd);
  }
  // The browser tells of a change only if a key was pressed in this very box.
  const commit = () =>
    successor.isHalfTyped && successor.dispatchEvent(new Event("change", { bubbles: true }));
  successor.addEventListener("blur", commit);
  successor.addEventListener("keydown", (event) => event.key === "Enter" && commit());
}

function showTools() {
  const { tool: chosen } = editor;
  fill(byId("tabs"), tabs.map(makeTabButton));
  fill(byId("rail"), tools.filter((tool) => tool.tab === chosen?.tab).map(makeToolButton));
  fill(byId("tool-name"), chosen?.name, chosen && el("kbd", chosen.key.toUpperCase()));
  fill(byId("tool-help"), chosen?.help);
  redrawPanel();
}

function makeTabButton(tab) {
  const state = { ariaSelected: tab.id === editor.tool?.tab, disabled: !listChoosable(tab.id).length };
  return el("button", {
    role: "tab",
    title: `Alt+${tabs.indexOf(tab) + 1}`,
    onclick: () => chooseTab(tab),
    ...state,
  }, tab.name);
}

function makeToolButton(tool) {
  const lack = !canChoose(tool) && tool.needs && `This needs ${tool.needs}.`;
  const properties = {
    title: lack || `${tool.name} (${tool.key.toUpperCase()})`,
    dataset: { tool: tool.id },
    ariaPressed: tool === editor.tool,
    disabled: !canChoose(tool),
    onclick: () => chooseTool(tool.id),
  };
  return el("button", properties, icon(tool.icon), el("span", tool.name));
}

on("map", () => {
  if (!editor.tool || !canChoose(editor.tool)) {
    const own = tabs.filter(({ id }) => id === editor.tool?.tab);
    const tab = [...own, ...tabs.filter(({ isHome }) => isHome), ...tabs].find(({ id }) =>
      listChoosable(id).length
    );
    if (tab) return chooseTab(tab);
  }
  showTools();
});
addEventListener("input", ({ target }) => target.isHalfTyped = true, true);
addEventListener("change", ({ target }) => target.isHalfTyped = false, true);
addEventListener(
  "pointerdown",
  ({ target }) => isPressed = Boolean(target.closest?.(":is(#panel, #shelf) button")),
  true,
);
for (const end of ["click", "pointerup", "pointercancel"]) {
  addEventListener(end, () => {
    isPressed = false;
    setTimeout(() => isPanelStale && redrawPanel());
  }, true);
}
