// The button at the foot of a panel that leads on to the next tool.
import { button, chooseTool, el } from "../../editor.js";

export const nextStep = (text, tool) =>
  el("div.next-step", button(`Next: ${text}`, () => chooseTool(tool), { look: "primary" }));
