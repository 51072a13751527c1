// "Watch the bot": asks for one move after another, until the game ends or the player steps in.

/** @import { Board } from "./board.js" */
/** @import { Cause, Sitting } from "./sitting.js" */
/** @import { Game } from "./types.js" */
import { byId, setAttribute, setText, show } from "./dom.js";
import { isOver, isSealed } from "./sitting.js";
import { say } from "./speech.js";
import { t } from "./words.js";

export class Bot {
  #board;
  #sitting;
  /**
   * Stands for the run that is going on, so that a stopped one cannot outlive a new start.
   * @type {object | null}
   */
  #run = null;

  /** @param {{board: Board, sitting: Sitting}} page */
  constructor({ board, sitting }) {
    this.#board = board;
    this.#sitting = sitting;
    this.showState();
  }

  async toggle() {
    if (this.#run) {
      say(t("web.bot.stopped"));
      return this.#stop();
    }
    if (isOver(this.#sitting.game) || isSealed(this.#sitting.game)) return;
    const run = (this.#run = {});
    this.showState();
    say(t("web.bot.started"));
    try {
      while (this.#run === run) {
        const cell = await this.#sitting.botMove(() => this.#run === run);
        if (this.#run !== run || !cell) break;
        this.#board.mark("next", [[cell, ""]]);
        this.#board.bringIntoView(cell);
        const wait = Number(byId("bot-speed", HTMLSelectElement).value);
        await new Promise((resolve) => setTimeout(resolve, wait));
      }
    } finally {
      if (this.#run === run) this.#stop();
    }
  }

  /**
   * @param {Game} game
   * @param {Cause} cause
   */
  follow(game, cause) {
    if (this.#run && (isOver(game) || (cause !== "bot" && cause !== "help"))) this.#stop();
  }

  showState() {
    byId("bot").title = t(this.#run ? "web.bot.stop" : "web.bot.watch");
    setText(byId("bot-name"), byId("bot").title);
    setAttribute(byId("tools"), "data-bot", this.#run ? "" : null);
    show("bot-speed", this.#run !== null);
  }

  #stop() {
    this.#run = null;
    this.#board.mark("next", []);
    this.showState();
  }
}
