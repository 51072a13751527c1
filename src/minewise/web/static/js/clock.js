/** The game's clock. Its moments are those of `performance.now()` and `event.timeStamp`. */
export class Clock {
  #ms = 0;
  /** @type {number | null} */
  #since = null;

  get running() {
    return this.#since !== null;
  }

  /** @param {number} moment */
  at(moment) {
    if (this.#since === null) return this.#ms;
    return this.#ms + Math.max(0, Math.round(moment - this.#since));
  }

  /**
   * Agree with the server that the game stood at `ms` at `moment`.
   * @param {number} ms
   * @param {number} moment
   * @param {boolean} running
   */
  set(ms, moment, running) {
    // Mostly the server repeats our own stamp. Setting that again would pile up rounding.
    if (running && this.running && this.at(moment) === ms) return;
    this.#ms = ms;
    this.#since = running ? moment : null;
  }
}
