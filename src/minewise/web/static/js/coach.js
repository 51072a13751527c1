// Help during a game: a hint that comes in stages, and the odds.

/** @import { Board } from "./board.js" */
/** @import { Cause, Sitting } from "./sitting.js" */
/** @import { Game, Lesson } from "./types.js" */
import { byId, setAttribute, setText, show } from "./dom.js";
import { isOver, isSealed } from "./sitting.js";
import { say } from "./speech.js";
import { showLesson, showOdds, showStep, WHAT, WHERE, WHY } from "./teaching.js";
import { t } from "./words.js";

export class Coach {
  #board;
  #sitting;
  /** @type {Lesson | null} */
  #lesson = null;
  /** Past WHY, it counts the steps. */
  #stage = 0;
  #oddsOn = false;
  /** @type {Promise<unknown>} */
  #asked = Promise.resolve();

  /** @param {{board: Board, sitting: Sitting}} page */
  constructor({ board, sitting }) {
    this.#board = board;
    this.#sitting = sitting;
  }

  /** Each call goes one stage further, however fast the calls come. */
  hint() {
    const next = () => this.#nextStage();
    this.#asked = this.#asked.then(next, next);
    return this.#asked;
  }

  toggleOdds() {
    const { game } = this.#sitting;
    this.#oddsOn = !this.#oddsOn && !isOver(game) && !isSealed(game);
    this.#refreshOdds();
  }

  /**
   * @param {Game} game
   * @param {Cause} cause
   */
  follow(game, cause) {
    if (cause === "help") return;
    // Left on, the odds would cost the next game its record unasked.
    const oddsWereOn = this.#oddsOn;
    if (cause === "new" || isOver(game)) this.#oddsOn = false;
    if (cause === "new") byId("advising").removeAttribute("data-used");
    if (oddsWereOn && !game.paused) this.#refreshOdds();
    this.dropLesson();
  }

  dropLesson() {
    if (this.#lesson) showLesson(this.#board, null, 0);
    this.#lesson = null;
    this.#stage = 0;
    this.#nameButton();
  }

  async #nextStage() {
    const lesson = (this.#lesson ??= (await this.#sitting.consult("hint"))?.lesson ?? null);
    if (!lesson) return;
    this.#stage = lesson.where ? this.#stage + 1 : WHY;
    // Its room is kept from now on, so that the page does not jump after each move.
    byId("advising").toggleAttribute("data-used", true);
    if (this.#stage > WHY) {
      const place = (this.#stage - WHY - 1) % (lesson.steps.length - 1);
      showStep(this.#board, lesson.steps, place);
      byId("steps").children[place].scrollIntoView({ block: "nearest" });
      say(lesson.steps[place].text);
      return;
    }
    showLesson(this.#board, lesson, this.#stage);
    this.#nameButton();
    this.#tell(lesson);
    // Until the last stage the button must stay under the pointer, so scroll for one line at most.
    byId(this.#stage === WHY ? "lesson" : "lesson-text").scrollIntoView({ block: "nearest" });
  }

  /** @param {Lesson} lesson */
  #tell(lesson) {
    const steps = lesson.steps.map((step) => step.text);
    const [cell] = this.#stage === WHY ? lesson.cells : this.#stage === WHERE ? lesson.clues : [];
    if (cell) this.#board.centreOn(cell);
    if (this.#stage === WHAT) say(lesson.opening);
    else if (this.#stage === WHY)
      say([...(lesson.where ? [] : [lesson.opening]), ...steps].join(" "));
    else say([lesson.where, ...lesson.clues.map((clue) => this.#board.describe(clue))].join(" "));
  }

  #nameButton() {
    const names = ["game.hint", "web.where", "web.why", "web.next-step"];
    setText(byId("hint-name"), t(names[this.#lesson?.where ? Math.min(this.#stage, WHY) : 0]));
  }

  async #refreshOdds() {
    setAttribute(byId("odds"), "aria-pressed", String(this.#oddsOn));
    const answer = this.#oddsOn ? await this.#sitting.consult("odds") : null;
    const odds = this.#oddsOn ? answer : null;
    showOdds(this.#board, odds);
    show("to-analysis", odds !== null);
    if (!odds) return;
    const { position, mines } = odds.game;
    const query = new URLSearchParams({ position: position.join("_"), mines });
    byId("to-analysis", HTMLAnchorElement).href = `/analysis?${query}`;
  }
}
