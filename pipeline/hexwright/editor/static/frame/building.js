// The buttons that build the module and open it in VASSAL.
import { openFindings } from "./findings.js";
import { addShortcut } from "./keys.js";
import { openDialog, toast } from "./messages.js";
import { call, track } from "./requests.js";
import { finishSaving } from "./server.js";
import { editor, on } from "./state.js";
import { button, byId, el, hint, notice } from "./widgets.js";

// The findings have the rest.
const MOST_PROBLEMS = 4;

const buildButton = button("Build", () => start("build"), {
  icon: "build",
  title: "Build the module (Ctrl+B)",
});
const playButton = button("Open in VASSAL", () => start("play"), {
  icon: "play",
  look: "primary",
  title: "Build the module, and open it in VASSAL (Ctrl+Enter)",
});
let isBuilding = false;

function showButtons() {
  for (const each of [buildButton, playButton]) each.disabled = isBuilding || editor.isEmpty;
}

function start(path) {
  if (!buildButton.disabled) track(build(path));
}

async function build(path) {
  const pressed = path === "play" ? playButton : buildButton;
  pressed.ariaBusy = isBuilding = true;
  showButtons();
  try {
    await finishSaving();
    const { module, problems } = await call(path, {});
    if (!module) explain(problems);
    else toast(path === "play" ? `Built ${module}. VASSAL is starting.` : `Built ${module}.`, "good");
  } catch (error) {
    toast(`${error.message[0].toUpperCase()}${error.message.slice(1)}.`, "error");
  } finally {
    pressed.ariaBusy = isBuilding = false;
    showButtons();
  }
}

function explain(problems) {
  const listed = problems.slice(0, MOST_PROBLEMS);
  const more = problems.length - listed.length;
  const body = [
    listed.map((problem) => notice("error", el("p", problem.message), problem.hint && hint(problem.hint))),
    more > 0 && hint(`The findings have ${more.toLocaleString("en")} more.`),
  ];
  if (more) openFindings();
  openDialog({ title: "No module was built", body });
}

byId("commands").append(buildButton, playButton);
addShortcut("Ctrl+B", "Build the module", () => start("build"));
addShortcut("Ctrl+Enter", "Build it, and open it in VASSAL", () => start("play"));
on("game", showButtons);
