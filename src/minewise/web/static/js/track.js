// Records the pointer's path for the replay. It is sent in batches, outside the queue of moves.

/** @import { Board } from "./board.js" */
/** @import { Sitting } from "./sitting.js" */
import { call, callOnLeaving } from "./api.js";

const CELL_PX = 16;
const EVERY_MS = 20;
const BATCH = 1000;

export class Track {
  /** @type {[ms: number, x: number, y: number][]} */
  #points = [];
  #game = "";
  #latest = -Infinity;

  /** @param {{board: Board, sitting: Sitting}} page */
  constructor({ board, sitting }) {
    /** @param {MouseEvent} event */
    const note = ({ type, timeStamp, clientX, clientY }) => {
      if (!sitting.clock.running) return;
      if (type === "mousemove" && timeStamp - this.#latest < EVERY_MS) return;
      if (this.#game !== sitting.game.id || this.#points.length >= BATCH) this.send();
      this.#game = sitting.game.id;
      this.#latest = timeStamp;
      const { left, top, width } = board.element.getBoundingClientRect();
      const scale = (CELL_PX * board.width) / width;
      const [x, y] = [clientX - left, clientY - top].map((offset) => Math.floor(offset * scale));
      this.#points.push([sitting.clock.at(timeStamp), x, y]);
    };
    // Captured, so that it runs before a press changes the page and measuring it costs nothing.
    for (const type of /** @type {const} */ (["mousemove", "mousedown"])) {
      addEventListener(type, note, { capture: true, passive: true });
    }
    addEventListener("pagehide", () => this.send(true));
  }

  /** @param {boolean} [leaving] */
  send(leaving = false) {
    const points = this.#points.splice(0);
    if (!points.length) return;
    const path = `/games/${this.#game}/track`;
    if (leaving) callOnLeaving(path, { points });
    else call("POST", path, { points }).catch(() => {}); // The game is whole without its track.
  }
}
