// Adds, names and removes scenarios.
import {
  addTool,
  button,
  chooseTool,
  count,
  edit,
  el,
  field,
  hint,
  input,
  palette,
  row,
  section,
  textArea,
} from "../../editor.js";
import { addScenario, chooseScenario, getScenario, scenarios } from "./scenario_choice.js";

addTool({
  tab: "pieces",
  id: "scenarios",
  name: "Scenarios",
  key: "n",
  icon: "M12 6.5C10 5 7 4.5 4 5v13c3-.5 6 0 8 1.5 2-1.5 5-2 8-1.5V5c-3-.5-6 0-8 1.5zM12 6.5v13",
  help: "Add a scenario, name it, and say when it begins and ends. Players choose one as they start.",
  panel: () => scenarios && [listScenarios(), getScenario() && describeScenario(getScenario())],
});

function listScenarios() {
  const choices = scenarios.map(({ name, pieces }) => ({ value: name, detail: count(pieces, "piece") }));
  return section(
    count(scenarios.length, "scenario"),
    palette(choices, getScenario()?.name, chooseScenario),
    button("Add a scenario…", addScenario, { icon: "plus" }),
  );
}

function describeScenario({ name: scenario, description, start, end, files }) {
  const change = (key) => (value) => edit("change-scenario", { scenario, key, value });
  const rename = async (name) =>
    name.trim() && await edit("rename-scenario", { scenario, name }) && chooseScenario(name.trim());
  return section(
    "This scenario",
    field("Name of the scenario", input("name", scenario, rename)),
    row(
      field("First turn", input("start", start, change("start"), { placeholder: "1" })),
      field("Last turn", input("end", end, change("end"), { placeholder: "The game's" })),
    ),
    field("Description", textArea("description", description, change("description"))),
    files.length > 0 && hint(`Its pieces are in ${files.join(" and ")}.`),
    el(
      "div.chips",
      button("Set it up", () => chooseTool("setup"), { look: "primary" }),
      button("Remove", () => edit("remove-scenario", { scenario }), { look: "danger", icon: "trash" }),
    ),
  );
}
