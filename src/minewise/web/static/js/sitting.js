// The game on the table. All that the player does goes to the server in order, one call at a time.

/** @import { Action, Cell, Game } from "./types.js" */
import { call, callOnLeaving } from "./api.js";
import { Clock } from "./clock.js";

/** @typedef {"new" | "found" | "move" | "pause" | "resume" | "undo"} Cause */

/** @param {Game} game */
export function isOver(game) {
  return game.status === "won" || game.status === "lost";
}

export class Sitting {
  /** @type {Game | null} */
  #game = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #onChange;
  clock = new Clock();

  /** @param {(game: Game, cause: Cause) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  get game() {
    if (!this.#game) throw new Error("No game has started");
    return this.#game;
  }

  /** @param {object} choices the body of POST /api/games */
  start(choices) {
    return this.#inTurn("new", null, () => call("POST", "/games", choices));
  }

  /**
   * Go on with a saved game. Having been away from it is a pause, even if the page that left
   * had no time to say so.
   * @param {string} id
   */
  pickUp(id) {
    const path = `/games/${encodeURIComponent(id)}`;
    return this.#inTurn("found", null, async () => {
      await call("POST", `${path}/pause`);
      return call("POST", `${path}/resume`);
    });
  }

  /**
   * @param {Cell} cell
   * @param {number} moment when the player acted
   * @param {() => {action: Action, question_marks: boolean}} decide asked when the move's turn
   *   comes, since what a click means can depend on the moves before it
   */
  move(cell, moment, decide) {
    const [row, column] = cell;
    return this.#inTurn("move", moment, () => {
      const { game } = this;
      if (isOver(game) || game.paused || row >= game.height || column >= game.width) return null;
      const stamp = { ms: this.clock.at(moment), key: newKey() };
      return call("POST", `/games/${game.id}/moves`, { ...decide(), row, column, ...stamp });
    });
  }

  /** @param {number} moment */
  pause(moment) {
    return this.#inTurn("pause", moment, () =>
      this.clock.running
        ? call("POST", `/games/${this.game.id}/pause`, { ms: this.clock.at(moment) })
        : null,
    );
  }

  resume() {
    return this.#inTurn("resume", null, () => call("POST", `/games/${this.game.id}/resume`));
  }

  takeBack() {
    return this.#inTurn("undo", null, () =>
      this.game.status === "lost"
        ? call("POST", `/games/${this.game.id}/undo`, { key: newKey() })
        : null,
    );
  }

  leave() {
    if (!this.clock.running) return;
    callOnLeaving(`/games/${this.game.id}/pause`, { ms: this.clock.at(performance.now()) });
  }

  /**
   * @param {Cause} cause
   * @param {number | null} moment what the answer's time refers to; null for its arrival
   * @param {() => Promise<Game> | null} ask null if there is no longer anything to ask
   * @returns {Promise<void>}
   */
  #inTurn(cause, moment, ask) {
    const done = this.#queue.then(async () => {
      const game = await ask();
      if (!game) return;
      this.#game = game;
      const running = game.status === "playing" && !game.paused;
      this.clock.set(game.elapsed_ms, moment ?? performance.now(), running);
      this.#onChange(game, cause);
    });
    // A refusal is the caller's to show, and must not hold up what follows.
    this.#queue = done.catch(() => {});
    return done.then();
  }
}

function newKey() {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}
