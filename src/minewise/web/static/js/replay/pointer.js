// The recorded pointer, and the path that it has just taken.

/** @import { Replay } from "./types.js" */
import { byId, makeShape, setAttribute } from "../dom.js";
import { countUpTo } from "./film.js";

const TRAIL_MS = 1500;
const ARROW = "M0 0v.75l.2-.18.13.3.13-.06-.13-.29h.26z"; // In cells.

export class Pointer {
  #replay;
  #trail = makeShape("polyline", { class: "trail" });
  #arrow = makeShape("path", { class: "arrow", d: ARROW });

  /** @param {Replay} replay */
  constructor(replay) {
    this.#replay = replay;
    const picture = makeShape("svg", { viewBox: `0 0 ${replay.width} ${replay.height}` });
    picture.append(this.#trail, this.#arrow);
    byId("pointer").replaceChildren(picture);
  }

  /** @param {number} ms */
  show(ms) {
    const { track, cell_px: side } = this.#replay;
    const end = countUpTo(track, ms);
    const start = Math.max(countUpTo(track, ms - TRAIL_MS) - 1, 0);
    const points = track.slice(start, end).map(([, , x, y]) => `${x / side},${y / side}`);
    setAttribute(this.#trail, "points", points.join(" "));
    setAttribute(this.#arrow, "visibility", points.length ? null : "hidden");
    if (points.length) setAttribute(this.#arrow, "transform", `translate(${points.at(-1)})`);
  }
}
