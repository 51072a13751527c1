// Keys, and the clicks that assistive technology makes without a pointer.

/** @import { Board } from "../board.js" */
/** @import { Cell } from "../types.js" */
/** @import { Controls, Gesture } from "./controls.js" */

/** @type {Record<string, Cell>} */
const STEPS = {
  arrowup: [-1, 0],
  arrowdown: [1, 0],
  arrowleft: [0, -1],
  arrowright: [0, 1],
  home: [0, -Infinity],
  end: [0, Infinity],
  pageup: [-Infinity, 0],
  pagedown: [Infinity, 0],
};

/** @type {Record<string, Gesture>} */
const GESTURES = { " ": "enter", enter: "enter", f: "flag", c: "chord" };

/**
 * @param {Pick<Controls, "board" | "act">} controls
 * @param {Record<string, (moment: number, cell: Cell | null) => unknown>} commands by key
 */
export function listenToKeyboard(controls, commands) {
  const { board } = controls;

  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) {
      return;
    }
    const key = keyOf(event);
    const cell = board.cellAt(event.target);
    const typing =
      event.target instanceof Element && event.target.matches("input, select, textarea");
    if (Object.hasOwn(commands, key) && (!typing || key === "f2")) {
      if (!event.repeat) commands[key](event.timeStamp, cell);
    } else if (cell && key in GESTURES) {
      if (!event.repeat) controls.act(GESTURES[key], cell, event.timeStamp);
      showCursor(board, cell);
    } else if (cell && key in STEPS) {
      moveCursor(board, event);
    } else if (key.startsWith("arrow") && !typing) {
      showCursor(board);
    } else {
      // A click focuses a cell without moving the Tab stop, which Tab would then land on.
      if (key === "tab" && cell) showCursor(board, cell);
      else if (key === "tab") board.element.removeAttribute("data-pointer");
      return;
    }
    event.preventDefault();
  });

  // The cursor is for keys, and would only distract someone who points.
  board.element.addEventListener("pointerdown", () => {
    board.element.toggleAttribute("data-pointer", true);
  });

  // A click that no press led to comes from a screen reader or voice control.
  let releasedAt = -Infinity;
  addEventListener("mouseup", (event) => (releasedAt = event.timeStamp));
  board.element.addEventListener("click", (event) => {
    const cell = board.cellAt(event.target);
    const unpressed = event.detail === 0 && event.timeStamp - releasedAt > 50;
    if (cell && unpressed) controls.act("click", cell, event.timeStamp);
  });
}

/**
 * @param {Board} board
 * @param {KeyboardEvent} event
 * @returns {boolean} whether the key was one that moves about the board, pressed on a cell
 */
export function moveCursor(board, event) {
  const [cell, step] = [board.cellAt(event.target), STEPS[keyOf(event)]];
  if (cell && step) showCursor(board, stepFrom(board, cell, step));
  return Boolean(cell && step);
}

/**
 * A letter typed through an input method or another alphabet goes by its place on the keyboard.
 * @param {KeyboardEvent} event
 */
export function keyOf({ key = "", code }) {
  const byPlace = /^Key[A-Z]$/.test(code) && !/^[ -~]$/.test(key);
  return (byPlace ? code.slice(-1) : key).toLowerCase();
}

/**
 * @param {Board} board
 * @param {Cell} cell
 * @param {Cell} step
 * @returns {Cell}
 */
function stepFrom(board, [row, column], [down, right]) {
  return [
    Math.max(0, Math.min(row + down, board.height - 1)),
    Math.max(0, Math.min(column + right, board.width - 1)),
  ];
}

/**
 * @param {Board} board
 * @param {Cell} [cell]
 */
function showCursor(board, cell) {
  board.element.removeAttribute("data-pointer");
  board.focus(cell);
}
