// What there is to say of the moment on show: the move that comes next, its proof, and the odds.

/** @import { Board } from "../board.js" */
/** @import { Lesson } from "../types.js" */
/** @import { Film } from "./film.js" */
/** @import { Replay, Review, Step } from "./types.js" */
import { call } from "../api.js";
import { byId, setAttribute, setText, show } from "../dom.js";
import { say } from "../speech.js";
import { showLesson, showOdds, WHY } from "../teaching.js";
import { t } from "../words.js";
import { kindOf, makeSign } from "./timeline.js";

export class Commentary {
  #path;
  #board;
  #film;
  #frames;
  #review;
  /** @type {Map<number, Step>} */
  #steps = new Map();
  /** @type {{lesson: Lesson, why_mine: Lesson | null} | null} */
  #proofs = null;
  #oddsOn = false;
  #askingOdds = false;
  /** Counts the moments shown, so that an answer about an earlier one is dropped. */
  #turn = 0;

  /** @param {{path: string, board: Board, film: Film, replay: Replay, review: Review}} page */
  constructor({ path, board, film, replay, review }) {
    this.#path = path;
    this.#board = board;
    this.#film = film;
    this.#frames = replay.frames;
    this.#review = review;
    this.review = review;
    byId("why-mine").addEventListener("click", () => this.#showProof(true));
    byId("safe-cell").addEventListener("click", () => this.#showProof(false));
  }

  /** @param {Review} review the same one, in another language */
  set review(review) {
    this.#review = review;
    this.#steps = new Map(review.steps.map((step) => [step.move, step]));
  }

  toggleOdds() {
    this.#oddsOn = !this.#oddsOn;
    setAttribute(byId("odds"), "aria-pressed", String(this.#oddsOn));
    this.#refreshOdds();
  }

  async show() {
    const turn = ++this.#turn;
    const { moves, playing, ended } = this.#film;
    const step = playing ? undefined : this.#steps.get(moves);
    const next = playing ? undefined : (step?.cell ?? this.#frames[moves]?.[2]);
    const [title, words] = this.#words(step);
    const kind = step && kindOf(step);
    byId("moment-title").replaceChildren(...(kind ? [makeSign(kind)] : []), title);
    setText(byId("moment-text"), words);
    this.#board.mark("next", next ? [[next, ""]] : []);
    this.#board.mark(
      "trusted",
      (step?.wrong_flags ?? []).map((cell) => [cell, ""]),
    );
    this.#proofs = null;
    showLesson(this.#board, null, 0);
    show("proofs", false);
    this.#refreshOdds();
    if (playing) return;

    const place = next && !ended ? this.#board.describe(next) : "";
    say([title, place, words].join("\n"));
    if (!step?.is_mistake) return;
    const proofs = await call("GET", `${this.#path}/review/${step.number}`);
    if (turn !== this.#turn) return;
    this.#proofs = proofs;
    show("proofs", proofs.why_mine !== null && proofs.lesson.kind === "safe");
    this.#showProof(proofs.why_mine !== null);
  }

  /** @param {Step | undefined} step */
  #words(step) {
    const { moves, playing, ended } = this.#film;
    if (playing) return [t("web.replay.playing"), t("web.replay.pause-to-see")];
    if (ended) return [t(`web.replay.end.${this.#review.outcome}`), t("web.replay.at-the-end")];
    if (!step) {
      const [, action, , changed] = this.#frames[moves];
      const kind = action === "flag" && changed.length ? "flag" : "idle";
      return [t(`web.replay.${kind}.name`), t(`web.replay.${kind}.line`)];
    }
    const verdict = t(`review.verdicts.${step.verdict}`);
    const title = step.by === "bot" ? "web.replay.bot-move" : "web.replay.move";
    return [t(title, { move: step.number, verdict }), step.remark];
  }

  /** @param {boolean} ofMine */
  #showProof(ofMine) {
    const lesson = ofMine ? this.#proofs?.why_mine : this.#proofs?.lesson;
    if (!lesson) return;
    setAttribute(byId("why-mine"), "aria-pressed", String(ofMine));
    setAttribute(byId("safe-cell"), "aria-pressed", String(!ofMine));
    showLesson(this.#board, lesson, WHY);
    if (lesson.cells.length) this.#board.bringIntoView(lesson.cells[0]);
  }

  /** One call at a time: in fast play, the moments between two answers go without. */
  async #refreshOdds() {
    const { moves, ended } = this.#film;
    const isOver = ended && this.#review.outcome !== "unfinished";
    if (!this.#oddsOn || isOver) return showOdds(this.#board, null);
    if (this.#askingOdds) return;
    this.#askingOdds = true;
    const asked = call("GET", `${this.#path}/replay/${moves}`);
    const odds = await asked.finally(() => (this.#askingOdds = false));
    showOdds(this.#board, odds);
    if (!this.#oddsOn || moves !== this.#film.moves) this.#refreshOdds();
  }
}
