// Joins the film to the board, the timeline, the buttons and the keys.

/** @import { Options } from "../types.js" */
/** @import { Replay, Review } from "./types.js" */
import { Board } from "../board.js";
import { showValue } from "../display.js";
import { byId, setAttribute, setText, show } from "../dom.js";
import { keyOf, moveCursor } from "../input/keyboard.js";
import { decimal, secondsText, t } from "../words.js";
import { Commentary } from "./commentary.js";
import { Film } from "./film.js";
import { Pointer } from "./pointer.js";
import { markMoment, showSummary } from "./summary.js";
import { drawTimeline } from "./timeline.js";

const SPEEDS = [0.5, 1, 2, 4, 8, 16];
const MOST_SECONDS = 999;

export class Viewer {
  #id;
  #replay;
  #review;
  #options;
  #board;
  #film;
  #pointer;
  #commentary;
  #scrub = byId("scrub", HTMLInputElement);
  /** The moment that the board and the commentary show. */
  #drawn = "";
  /** Until the viewer is moved from where it opened, Play starts from the beginning. */
  #untouched = false;

  /** @param {{id: string, path: string, replay: Replay, review: Review, options: Options}} game */
  constructor({ id, path, replay, review, options }) {
    this.#id = id;
    this.#replay = replay;
    this.#review = review;
    this.#options = options;
    const board = (this.#board = new Board(options));
    const film = (this.#film = new Film(replay, review.figures.elapsed_ms, () => this.#draw()));
    this.#pointer = new Pointer(replay);
    this.#commentary = new Commentary({ path, board, film, replay, review });

    this.#scrub.max = String(Math.max(film.duration, 1));
    drawTimeline(replay, review);
    show("path", replay.track.length > 0);
    byId("next-mistake").toggleAttribute("disabled", !review.steps.some((one) => one.is_mistake));
    for (const link of document.querySelectorAll("a[data-format]")) {
      link.setAttribute("href", `/api${path}/export.${link.getAttribute("data-format")}`);
    }
    this.#listen();
    this.reword(review);

    // A lost game opens at the move that lost it, which is what its player came to see.
    const asked = new URLSearchParams(location.search).get("moves") ?? "";
    const last = replay.frames.length;
    const telling = review.outcome === "lost" ? last - 1 : last;
    film.goTo(/^\d+$/.test(asked) ? Math.min(Number(asked), last) : telling);
    this.#untouched = !asked;
  }

  /** @param {Review} review */
  reword(review) {
    this.#review = this.#commentary.review = review;
    showSummary(this.#replay, review, this.#options, (moves) => this.#film.goTo(moves));
    const speeds = SPEEDS.map((one) => new Option(`${decimal(one, one < 1 ? 1 : 0)}×`, `${one}`));
    byId("speed").replaceChildren(...speeds);
    byId("speed", HTMLSelectElement).value = String(this.#film.speed);
    for (const button of document.querySelectorAll("button[data-label]")) {
      button.setAttribute("title", button.getAttribute("aria-label") ?? "");
    }
    this.#board.forget();
    this.#drawn = "";
    this.#draw();
  }

  #listen() {
    const film = this.#film;
    /** @type {[id: string, keys: string[], act: () => void][]} */
    const commands = [
      ["play", ["p", " "], () => this.#togglePlay()],
      ["back", ["arrowleft"], () => film.step(-1)],
      ["forward", ["arrowright"], () => film.step(1)],
      ["to-start", ["home"], () => film.goTo(0)],
      ["to-end", ["end"], () => film.goTo(this.#replay.frames.length)],
      ["next-mistake", ["m"], () => this.#nextMistake()],
      ["odds", ["o"], () => this.#commentary.toggleOdds()],
      ["path", [], () => show("pointer", toggle("path"))],
      ["whole", [], () => byId("frame").toggleAttribute("data-whole", toggle("whole"))],
    ];
    for (const [id, , act] of commands) byId(id).addEventListener("click", act);
    addEventListener("keydown", (event) => {
      const key = keyOf(event);
      const target = event.target instanceof Element ? event.target : document.body;
      if (event.ctrlKey || event.metaKey || event.altKey || target.matches("select")) return;
      if (key === " " && target.matches("button")) return;
      const command = commands.find(([, keys]) => keys.includes(key));
      if (moveCursor(this.#board, event)) event.preventDefault();
      else if (command) {
        event.preventDefault();
        command[2]();
      }
    });
    // A click must not move the focus into the grid, where the arrows would stop stepping.
    this.#board.element.addEventListener("mousedown", (event) => event.preventDefault());
    this.#scrub.addEventListener("input", () => film.scrubTo(this.#scrub.valueAsNumber));
    const speed = byId("speed", HTMLSelectElement);
    speed.addEventListener("change", () => (film.speed = Number(speed.value)));

    const field = byId("field");
    new ResizeObserver(() => {
      const overflows =
        field.scrollWidth > field.clientWidth || field.scrollHeight > field.clientHeight;
      show("whole", overflows || "whole" in byId("frame").dataset);
    }).observe(field);
  }

  #togglePlay() {
    if (this.#film.playing) return this.#film.pause();
    if (this.#untouched) this.#film.goTo(0);
    this.#film.play();
  }

  #nextMistake() {
    const mistakes = this.#review.steps.filter((step) => step.is_mistake);
    const next = mistakes.find((step) => step.move > this.#film.moves) ?? mistakes.at(0);
    if (next) this.#film.goTo(next.move);
  }

  #draw() {
    const { ms, moves, playing, duration } = this.#film;
    const seconds = Math.floor(ms / 1000);
    this.#untouched = false;
    this.#pointer.show(ms);
    this.#scrub.valueAsNumber = this.#film.ended && !duration ? 1 : ms;
    showValue(byId("clock"), Math.min(seconds, MOST_SECONDS), t("web.clock", { count: seconds }));
    setText(byId("time"), `${decimal(ms / 1000, 1)} / ${secondsText(duration, 1)}`);
    // Not in play, when a screen reader would try to read out every frame.
    if (!playing) setAttribute(this.#scrub, "aria-valuetext", secondsText(ms, 1));

    const moment = `${moves} ${playing}`;
    if (moment === this.#drawn) return;
    this.#drawn = moment;
    this.#drawBoard();
    this.#drawControls();
    this.#commentary.show();
  }

  #drawBoard() {
    const { width, height, mines, frames, setup, start } = this.#replay;
    const { moves, ended, looks, playing } = this.#film;
    const { steps, outcome } = this.#review;
    const made = steps.filter((step) => step.move < moves).length;
    const status = ended && outcome !== "unfinished" ? outcome : made ? "playing" : "ready";
    const { claims } = this.#options.rules[setup.rules];
    this.#board.show(
      { width, height, looks, status, notes: [], start: made ? null : start },
      claims,
    );
    const counter = frames[moves - 1]?.[5] ?? mines;
    showValue(byId("counter"), counter, t("web.counter", { count: counter }));
    setText(byId("move-count"), t("web.replay.moves-made", { made, moves: steps.length }));
    const click = (playing ? undefined : frames[moves]) ?? frames[moves - 1];
    if (click) this.#board.bringIntoView(click[2]);
  }

  #drawControls() {
    const { moves, playing } = this.#film;
    setAttribute(byId("play"), "aria-label", t(playing ? "game.pause" : "web.replay.play"));
    setAttribute(byId("play"), "data-playing", playing ? "" : null);
    markMoment(moves);
    // After the end there is nothing to play, so that means from before the last click.
    const from = Math.max(Math.min(moves, this.#replay.frames.length - 1), 0);
    const address = `/?${new URLSearchParams({ from: this.#id, moves: String(from) })}`;
    setAttribute(byId("play-from-here"), "href", address);
    setAttribute(byId("watch-bot"), "href", `${address}&bot`);
  }
}

/**
 * @param {string} id a button that stays pressed
 * @returns {boolean} whether it now is
 */
function toggle(id) {
  const pressed = byId(id).getAttribute("aria-pressed") !== "true";
  byId(id).setAttribute("aria-pressed", String(pressed));
  return pressed;
}
