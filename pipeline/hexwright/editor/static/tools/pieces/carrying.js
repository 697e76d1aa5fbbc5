// Dragging a piece between the shelf, the panel and the map.
import { editor, el, viewer } from "../../editor.js";

// A press that moves fewer screen pixels than this is a click.
const CLICK_SLACK = 4;

let carrying; // an AbortController, while a button is held

/** Where the carried piece would land: {label} or {point} on the map, or an element's `dropTarget`. */
export let aim;

/** The place for a piece at a pixel of the map. Only a board with no grid takes pieces anywhere. */
export function findTarget(point) {
  const { board, map } = editor;
  const spot = board.spotAt(point);
  if (spot) return { map: map.name, label: spot.label };
  return board.ground.length ? undefined : { map: map.name, point };
}

/** Follow a press. If it moves, the image goes with it, and `lift`, then `drop(target)`, are called. */
export function carry(press, src, { lift, drop }) {
  endCarrying();
  carrying = new AbortController();
  const { signal } = carrying;
  const ghost = el("img.ghost", { src });
  let isLifted = false;
  const move = (event) => {
    if (!isLifted && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < CLICK_SLACK) {
      return;
    }
    if (!isLifted) lift?.();
    isLifted = true;
    document.body.append(ghost);
    ghost.style.translate = `${event.clientX}px ${event.clientY}px`;
    takeAim(event);
  };
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", endCarrying, { signal });
  addEventListener("pointercancel", cancelCarrying, { signal });
  signal.addEventListener("abort", () => {
    const target = aim;
    ghost.remove();
    showAim(undefined);
    if (isLifted) drop(target);
  });
}

const endCarrying = () => carrying?.abort();

/** Put the piece back where it came from. */
export function cancelCarrying() {
  aim = undefined;
  endCarrying();
}

function takeAim(event) {
  const under = document.elementFromPoint(event.clientX, event.clientY);
  if (under === viewer.canvas) return showAim(editor.map && findTarget(viewer.locate(event)));
  const zone = under?.closest(".drop-target");
  showAim(zone?.dropTarget, zone);
}

function showAim(target, zone) {
  aim = target;
  document.querySelector(".aimed")?.classList.remove("aimed");
  zone?.classList.add("aimed");
  viewer.redraw();
}
