// Shows a lesson or the odds on a board. The game and the analysis page both use it.

/** @import { Board } from "./board.js" */
/** @import { Cell, Lesson, Odds } from "./types.js" */
import { byId, make, setText, show } from "./dom.js";
import { percent } from "./words.js";

export const WHAT = 1;
export const WHERE = 2;
export const WHY = 3;

/**
 * @param {Board} board
 * @param {Lesson | null} lesson
 * @param {number} stage WHAT, WHERE or WHY
 */
export function showLesson(board, lesson, stage) {
  const told = lesson && stage >= WHY ? lesson : null;
  board.mark("hint", [
    ...each(lesson && stage >= WHERE ? lesson.clues : [], "clue"),
    ...each(told?.mines, "mine"),
    ...each(told?.wrong_flags, "safe"),
    ...each(told?.cells, told?.kind === "guess" ? "safest" : (told?.kind ?? "")),
    ...each(told?.choice ? [told.choice] : [], "choice"),
  ]);
  board.mark("letter", told?.letters ?? []);
  board.mark("step", []);

  show("lesson", lesson !== null);
  // The conclusion stands above the steps, where no scrolling can hide it.
  const texts = [lesson?.opening, lesson?.where, lesson?.steps.at(-1)?.text];
  setText(byId("lesson-text"), texts[lesson?.where ? stage - 1 : 0] ?? "");
  const steps = told?.where ? told.steps.slice(0, -1) : [];
  const items = steps.map((step, place) => {
    const item = make("li", step.text);
    item.addEventListener("pointermove", () => showStep(board, steps, place));
    return item;
  });
  byId("steps").replaceChildren(...items);
  show("steps", items.length > 0);
}

/**
 * Pick out one step, and the cells that it names.
 * @param {Board} board
 * @param {Lesson["steps"]} steps
 * @param {number} place
 */
export function showStep(board, steps, place) {
  board.mark("step", each(steps[place].cells, ""));
  [...byId("steps").children].forEach((item, at) => {
    item.setAttribute("aria-current", at === place ? "step" : "false");
  });
}

/**
 * @param {Board} board
 * @param {Odds | null} odds
 */
export function showOdds(board, odds) {
  /** @type {[Cell, number][]} */
  const risks = [];
  odds?.probabilities.forEach((cells, row) =>
    cells.forEach((risk, column) => risk !== null && risks.push([[row, column], risk])),
  );
  board.mark(
    "odds",
    risks.map(([cell, risk]) => [cell, String(percent(risk))]),
  );
  board.mark(
    "heat",
    risks.map(([cell, risk]) => [cell, heat(risk)]),
  );
  show("rough-odds", odds !== null && !odds.exact);
}

/** @param {number} risk */
function heat(risk) {
  if (risk === 0 || risk === 1) return risk ? "mine" : "safe";
  return risk < 0.15 ? "low" : risk < 0.35 ? "middle" : "high";
}

/**
 * @param {Cell[] | undefined} cells
 * @param {string} value
 * @returns {[Cell, string][]}
 */
function each(cells, value) {
  return (cells ?? []).map((cell) => [cell, value]);
}
