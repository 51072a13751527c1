// The strip above the board: mine counter, face and clock.

/** @import { Clock } from "./clock.js" */
/** @import { Game } from "./types.js" */
import { showValue } from "./display.js";
import { byId, setAttribute } from "./dom.js";
import { t } from "./words.js";

const MOST_SECONDS = 999;

export class Panel {
  #clock;
  #timer = 0;
  #status = "ready";
  #worried = false;

  /** @param {Clock} clock */
  constructor(clock) {
    this.#clock = clock;
  }

  /** @param {Game} game */
  show(game) {
    showValue(byId("counter"), game.counter, t("web.counter", { count: game.counter }));
    this.#status = game.status;
    this.#showFace();
    this.#tick();
  }

  /** @param {boolean} worried */
  worry(worried) {
    this.#worried = worried;
    this.#showFace();
  }

  #showFace() {
    const ending = { won: "cool", lost: "dead" }[this.#status];
    setAttribute(byId("face"), "data-mood", ending ?? (this.#worried ? "worried" : "calm"));
  }

  #tick() {
    clearTimeout(this.#timer);
    const ms = this.#clock.at(performance.now());
    const seconds = Math.floor(ms / 1000);
    showValue(byId("clock"), Math.min(seconds, MOST_SECONDS), t("web.clock", { count: seconds }));
    if (this.#clock.running) this.#timer = setTimeout(() => this.#tick(), 1000 - (ms % 1000));
  }
}
