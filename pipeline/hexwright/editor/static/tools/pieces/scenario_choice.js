// The game's scenarios, and which of them is shown.
import { edit, editor, field, follow, input, openDialog, redrawPanel } from "../../editor.js";

export let scenarios;
let wanted; // a name
const listeners = [];

follow("scenarios", () => editor.tool?.tab === "pieces" && editor.game && {}, (answer) => {
  scenarios = answer;
  return chooseScenario(wanted);
});

/** The scenario that is shown, if the game has any. */
export const getScenario = () => scenarios?.find(({ name }) => name === wanted) ?? scenarios?.[0];

export function chooseScenario(name) {
  wanted = name;
  redrawPanel();
  return Promise.all(listeners.map((listener) => listener()));
}

export const onScenario = (listener) => listeners.push(listener);

export async function addScenario() {
  const body = field("Name", input("scenario", "", null, { required: true }));
  const typed = await openDialog({ title: "Add a scenario", body, confirm: "Add" });
  const before = scenarios.map(({ name }) => name);
  if (!typed || !await edit("add-scenario", typed)) return;
  await chooseScenario(scenarios.find(({ name }) => !before.includes(name))?.name);
}
