// "Practise my mistakes": positions in which the player passed over a provably safe cell.

/** @import { Cell, Lesson, Odds, Options, Settings } from "./types.js" */
import { call } from "./api.js";
import { Board } from "./board.js";
import { byId, setAttribute, setText, show } from "./dom.js";
import { listenToKeyboard } from "./input/keyboard.js";
import { watchConnection, watchForRefusals } from "./problems.js";
import { setUpAppearance } from "./settings.js";
import { showLesson, WHAT, WHERE, WHY } from "./teaching.js";
import { riskText, t } from "./words.js";

/** @typedef {{game: string, step: number, move: number, position: string[], mines: number, rules: string}} Puzzle */

const SOLVED = "solved-puzzles";
const MOST_REMEMBERED = 200;

watchForRefusals();

/** @type {[Settings, Options, Puzzle[]]} */
const [settings, options, puzzles] = await Promise.all([
  call("GET", "/settings"),
  call("GET", "/options"),
  call("GET", "/puzzles"),
]);
const board = new Board(options);
const solved = new Set(localStorage.getItem(SOLVED)?.split(" "));
puzzles.sort((one, other) => Number(solved.has(nameOf(one))) - Number(solved.has(nameOf(other))));
let place = 0;
let stage = WHAT;
/** @type {string[]} */
let rows = [];
/** @type {Promise<[Odds, {lesson: Lesson}]>} */
let solution;

await setUpAppearance(settings, options, pose);
watchConnection(options);
await pose();
listen();
document.body.dataset.ready = "";

function listen() {
  if (!puzzles.length) return;
  const next = () => {
    place = (place + 1) % puzzles.length;
    pose();
  };
  byId("next").addEventListener("click", next);
  byId("hint").addEventListener("click", hint);
  board.element.addEventListener("click", (event) => {
    if (event.detail) answer(board.cellAt(event.target));
  });
  board.element.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    toggleFlag(board.cellAt(event.target));
  });
  listenToKeyboard(
    { board, act: (gesture, cell) => (gesture === "flag" ? toggleFlag(cell) : answer(cell)) },
    { h: hint, n: next },
  );
}

async function pose() {
  for (const id of ["frame", "tools"]) show(id, puzzles.length > 0);
  if (!puzzles.length) return setText(byId("task"), t("web.puzzles.none"));
  const { game, step, move, position, mines } = puzzles[place];
  const values = { place: place + 1, puzzles: puzzles.length, mines };
  setText(byId("task"), t("web.puzzles.task", values));
  show("next", puzzles.length > 1);
  const address = new URLSearchParams({ game, moves: String(move) });
  byId("to-replay", HTMLAnchorElement).href = `/replay?${address}`;
  board.forget();
  draw(position);
  teach(null, WHAT);
  tell("", null);
  const asked = (solution = Promise.all([
    call("GET", `/games/${game}/replay/${move}`),
    call("GET", `/games/${game}/review/${step}`),
  ]));
  const [, { lesson }] = await asked;
  // On a board that does not fit, an answer must be in view.
  if (asked === solution) board.bringIntoView(lesson.cells[0]);
}

/** @param {string[]} looks */
function draw(looks) {
  rows = looks;
  const [width, height] = [rows[0].length, rows.length];
  const { claims } = options.rules[puzzles[place].rules];
  board.show({ width, height, looks, status: "playing", notes: [], start: null }, claims);
}

/** @param {Cell | null} cell */
function toggleFlag(cell) {
  if (!cell || !isCovered(cell)) return;
  const [row, column] = cell;
  const signs = [...rows[row]];
  signs[column] = signs[column] === "F" ? "." : "F";
  draw(rows.map((old, at) => (at === row ? signs.join("") : old)));
}

/** @param {Cell} cell */
function isCovered(cell) {
  return ["hidden", "flag"].includes(board.look(cell)[0]);
}

/** @param {Cell | null} cell */
async function answer(cell) {
  const asked = solution;
  if (!cell || !isCovered(cell)) return;
  const [{ probabilities }, { lesson }] = await asked;
  if (asked !== solution) return;
  const risk = probabilities[cell[0]][cell[1]] ?? 0;
  if (risk > 0) {
    const words = risk === 1 ? "web.puzzles.mine" : "web.puzzles.risky";
    return tell(t(words, { risk: riskText(risk) }), "wrong", cell);
  }
  tell(t("web.puzzles.right"), "right", cell);
  teach(String(cell) === String(lesson.cells[0]) ? lesson : null, WHY);
  solved.add(nameOf(puzzles[place]));
  localStorage.setItem(SOLVED, [...solved].slice(-MOST_REMEMBERED).join(" "));
}

async function hint() {
  const asked = solution;
  const [, { lesson }] = await asked;
  if (asked !== solution) return;
  teach(lesson, Math.min(stage + 1, WHY));
  byId("advising").scrollIntoView({ block: "nearest" });
  board.bringIntoView(lesson.cells[0]);
}

/**
 * @param {Lesson | null} lesson
 * @param {number} reached
 */
function teach(lesson, reached) {
  stage = reached;
  showLesson(board, lesson, stage);
  setText(byId("hint"), t(stage < WHERE ? "game.hint" : "web.why"));
}

/**
 * @param {string} words
 * @param {"right" | "wrong" | null} result
 * @param {Cell} [cell]
 */
function tell(words, result, cell) {
  setText(byId("answer"), words);
  setAttribute(byId("answer"), "data-result", result);
  byId("next").classList.toggle("primary", result === "right");
  board.mark("next", cell ? [[cell, ""]] : []);
}

/** @param {Puzzle} puzzle */
function nameOf({ game, step }) {
  return `${game}/${step}`;
}
