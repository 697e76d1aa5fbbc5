// The controls for the chosen pieces' state and arrival.
import { checkbox, field, input, row, segments, select } from "../../editor.js";
import { getUnit, setup } from "./stacks.js";

// More steps than this do not fit side by side.
const MOST_SEGMENTS = 3;

/** `change(name, request)` makes an edit of the pieces. A control shows a value only if they all have it. */
export function makeStateControls(pieces, change) {
  const share = (read) => new Set(pieces.map(read)).size === 1 ? read(pieces[0]) : undefined;
  const setState = (request) => change("set-state", request);
  const turn = share(({ turnText }) => turnText ?? "");
  const arrival = input("turn", turn, (text) => change("set-arrival", { turn: text }), {
    placeholder: turn === undefined ? "Several" : "At start",
  });
  const own = setup.isOnBase
    ? field("State", input("state", share(({ stateText }) => stateText), (text) => setState({ text })))
    : makeTypeControls(pieces.map(getUnit), share, setState);
  return [own, field("Arrives on turn", arrival)];
}

function makeTypeControls(units, share, setState) {
  const steps = units.map((unit) => unit.steps).reduce((a, b) => b.length > a.length ? b : a);
  const stepChoices = steps.map((label, value) => ({ value, label }));
  const [step, setStep] = [share(({ step }) => step), (step) => setState({ step })];
  const conditions = [...new Set(units.flatMap((unit) => unit.conditions))];
  const numbers = new Map(units.flatMap((unit) => unit.numbers).map((number) => [number.name, number]));
  const facings = units.find((unit) => unit.facings.length)?.facings.map((label, value) => ({
    value,
    label,
  }));

  const makeCondition = (name) =>
    checkbox(
      name,
      share((piece) => piece.conditions.includes(name)),
      (is) => setState({ conditions: { [name]: is } }),
    );
  const makeNumber = ({ name, start, min, max }) => {
    const set = (text) => setState({ numbers: { [name]: Number(text || start) } });
    return field(
      name,
      input(name, share((piece) => piece.numbers[name] ?? start), set, { type: "number", min, max }),
    );
  };
  const setFacing = (facing) => setState({ facing });
  return [
    steps.length > MOST_SEGMENTS
      ? field("Steps", select("step", stepChoices, step, setStep))
      : steps.length > 1 && segments(stepChoices, step, setStep),
    conditions.map(makeCondition),
    units.some(({ isConcealed }) => isConcealed) &&
    checkbox("Revealed", share(({ revealed }) => revealed), (revealed) => setState({ revealed })),
    numbers.size > 0 && row([...numbers.values()].map(makeNumber)),
    facings && field("Facing", select("facing", facings, share(({ facing }) => facing), setFacing)),
  ];
}
