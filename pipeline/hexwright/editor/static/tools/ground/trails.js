// The hexsides that a drag follows: from corner to corner along them, or from hex to hex across them.
// A stop is {key, point}, and a step is {to, side}, where `side` is the labels of two hexes.
import { editor } from "../../editor.js";
import { findNearest, listPointsBetween } from "./drawing.js";

// In steps between hexes: how near the pointer must come to a stop. Further off, a wobble would add spurs.
const [CORNER_REACH, CENTER_REACH] = [0.27, 0.42];

const makeCenter = (hex) => ({ key: hex.label, point: hex.center, hex });
const makeCorner = (hex, point) => ({ key: `${point}`, point, hex });

export const ACROSS = {
  reach: CENTER_REACH,
  findStop: (hex) => makeCenter(hex),
  listSteps: ({ hex }) =>
    editor.board.neighbors(hex).map((other) => ({ to: makeCenter(other), side: [hex.label, other.label] })),
};

export const ALONG = {
  reach: CORNER_REACH,
  findStop: (hex, point) => makeCorner(hex, findNearest(hex.corners, point, (corner) => corner)),
  listSteps({ key, hex }) {
    const { board } = editor;
    const isHere = (corner) => `${corner}` === key;
    const meeting = [hex, ...board.neighbors(hex).filter(({ corners }) => corners.some(isHere))];
    const pairs = meeting.flatMap((a, i) => meeting.slice(i + 1).map((b) => [a, b]));
    return pairs.map(([a, b]) => {
      const farEnd = board.sideBetween(a, b).ends.find((end) => !isHere(end));
      return { to: makeCorner(a, farEnd), side: [a.label, b.label] };
    });
  },
};

export class Trail {
  hasMoved = false; // even if it has come back since
  #way;
  #steps = []; // the first has no side
  #last;

  /** `way` is ALONG or ACROSS. */
  constructor(way, point) {
    [this.#way, this.#last] = [way, point];
    this.#visit(point, Infinity);
  }

  get sides() {
    return this.#steps.slice(1).map(({ side }) => side);
  }

  extend(point) {
    const { step } = editor.board;
    for (const passed of listPointsBetween(this.#last, point, step / 10)) {
      this.#visit(passed, this.#way.reach * step);
    }
    this.#last = point;
  }

  #visit(point, reach) {
    const hex = editor.board.hexAt(point);
    const stop = hex && findNearest([this.#way.findStop(hex, point)], point, (each) => each.point, reach);
    if (!stop) return;
    if (!this.#steps.length) this.#steps.push({ to: stop });
    while (this.#steps.at(-1).to.key !== stop.key && this.#stepTowards(stop.point));
  }

  // Take one step, and tell whether there was one that leads nearer. Going back takes the last step back.
  #stepTowards(goal) {
    const here = this.#steps.at(-1).to;
    const best = findNearest([...this.#way.listSteps(here), { to: here }], goal, ({ to }) => to.point);
    if (!best.side) return false;
    this.hasMoved = true;
    if (best.to.key === this.#steps.at(-2)?.to.key) this.#steps.pop();
    else this.#steps.push(best);
    return true;
  }
}
