// What gestures mean. Mouse, touch and keyboard all speak to the game through this.

/** @import { Board } from "../board.js" */
/** @import { Panel } from "../panel.js" */
/** @import { Sitting } from "../sitting.js" */
/** @import { Action, Cell, Options, Settings } from "../types.js" */
import { byId } from "../dom.js";
import { isOver } from "../sitting.js";

/**
 * "click" is a left click or a tap, "hold" a long touch, and "enter" the key that opens or chords.
 * @typedef {"click" | "hold" | "enter" | "flag" | "chord"} Gesture
 */

export class Controls {
  #sitting;
  #panel;
  #settings;
  #options;
  #flagMode = false;
  /** @type {Promise<unknown>} */
  #answered = Promise.resolve();

  /**
   * @param {{board: Board, sitting: Sitting, panel: Panel, settings: Settings, options: Options}} page
   */
  constructor({ board, sitting, panel, settings, options }) {
    this.board = board;
    this.#sitting = sitting;
    this.#panel = panel;
    this.#settings = settings;
    this.#options = options;
    byId("flag-mode").addEventListener("click", () => {
      this.#flagMode = !this.#flagMode;
      byId("flag-mode").setAttribute("aria-pressed", String(this.#flagMode));
    });
  }

  /**
   * Show what finishing the gesture here would do.
   * @param {Gesture} gesture
   * @param {Cell | null} cell
   */
  preview(gesture, cell) {
    const live = cell && !isOver(this.#sitting.game);
    const action = live ? this.#action(gesture, cell, this.#flagMode) : "flag";
    const idle = action === "flag" || (action === "chord" && !this.#rules.chords);
    this.board.press(idle ? null : cell, action === "chord");
    this.#worry(true);
  }

  cancel() {
    this.board.press(null);
    this.#worry(false);
  }

  /**
   * @param {Gesture} gesture
   * @param {Cell} cell
   * @param {number} moment
   */
  act(gesture, cell, moment) {
    // As they are now: the move's turn may come after the player has changed them.
    const [flagMode, questionMarks] = [this.#flagMode, this.#settings.question_marks];
    const answered = this.#sitting.move(cell, moment, () => ({
      action: this.#action(gesture, cell, flagMode),
      question_marks: questionMarks,
    }));
    this.#answered = answered.catch(() => {});
    this.board.releaseAfter(answered);
  }

  /**
   * The face changes with the move's answer, not before it. If an input changes anything on the
   * screen, Chromium draws that first, and the answer waits a whole frame.
   * @param {boolean} worried
   */
  #worry(worried) {
    this.#answered.then(() => this.#panel.worry(worried));
  }

  get #rules() {
    return this.#options.rules[this.#sitting.game.setup.rules];
  }

  /**
   * @param {Gesture} gesture
   * @param {Cell} cell
   * @param {boolean} flagMode
   * @returns {Action}
   */
  #action(gesture, cell, flagMode) {
    if (gesture === "flag" || gesture === "chord") return gesture;
    const onNumber = Boolean(this.board.look(cell)[1]) && this.#rules.chords;
    if (gesture === "enter") return onNumber ? "chord" : "open";
    if (gesture === "hold") return flagMode ? "open" : "flag";
    if (onNumber && this.#settings.click_chords) return "chord";
    return flagMode ? "flag" : "open";
  }
}
