// The game's name, sides and nations, which two of this tab's tools show.
import { edit, editor, el, follow, redrawPanel, select, swatch } from "../../editor.js";

export let facts;

follow(
  "game-facts",
  () => editor.game && ["naming", "unit-table"].includes(editor.tool?.id) && {},
  (answer) => {
    facts = answer;
    redrawPanel();
  },
);

/** A row for each nation, with the choice of its side. */
export function listNations() {
  const sides = [{ value: "", label: "Neutral" }, ...facts.sides];
  return facts.nations.map(({ name, side, color }) => {
    const choose = (chosen) => edit("set-nation-side", { nation: name, side: chosen || null });
    const choice = Object.assign(select(`side of ${name}`, sides, side ?? "", choose), {
      ariaLabel: `Side of ${name}`,
    });
    return el("div.nation-row", swatch(color), el("span", name), choice);
  });
}
