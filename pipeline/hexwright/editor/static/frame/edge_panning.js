// Moving the map on while a drag is held beyond its edge, so that a long road can be drawn in one go.

// The map moves this many screen pixels a second for each that the pointer is out, up to the most.
const [SPEED, MOST_SPEED] = [8, 600];
// After a slow frame the map must not leap, in seconds.
const LONGEST_FRAME = 0.05;

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class EdgePanner {
  #viewer;
  #drag;
  #frame;

  /** `drag(point, event)` is given each point of the drag, which is always one that can be seen. */
  constructor(viewer, drag) {
    this.#viewer = viewer;
    this.#drag = drag;
  }

  follow(event, since = performance.now()) {
    this.stop();
    const viewer = this.#viewer;
    const { left, top, right, bottom } = viewer.canvas.getBoundingClientRect();
    const [clientX, clientY] = [clamp(event.clientX, left, right), clamp(event.clientY, top, bottom)];
    this.#drag(viewer.locate({ clientX, clientY }), event);
    const across = this.#measureSpeed(event.clientX - clientX, 0);
    const down = this.#measureSpeed(event.clientY - clientY, 1);
    if (!across && !down) return;
    this.#frame = requestAnimationFrame(() => {
      const now = performance.now();
      const seconds = Math.min((now - since) / 1000, LONGEST_FRAME);
      viewer.pan(across * seconds, down * seconds);
      this.follow(event, now);
    });
  }

  stop() {
    cancelAnimationFrame(this.#frame);
  }

  #measureSpeed(beyond, axis) {
    const [view, map] = [this.#viewer.measureView(), this.#viewer.bounds];
    const hasMore = beyond < 0 ? view[axis] > map[axis] : view[axis + 2] < map[axis + 2];
    return hasMore ? clamp(beyond * SPEED, -MOST_SPEED, MOST_SPEED) : 0;
  }
}
