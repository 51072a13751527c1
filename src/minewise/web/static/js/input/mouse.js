// The mouse, as tournament clients read it. These are mouse events, not pointer events, because
// only they report a second button going down while the first is held.

/** @import { Controls, Gesture } from "./controls.js" */

const LEFT = 0;
const MIDDLE = 1;
const RIGHT = 2;

/** @param {Controls} controls */
export function listenToMouse(controls) {
  const { board } = controls;
  /**
   * The buttons that went down on the board.
   * @type {Set<number>}
   */
  const held = new Set();
  /**
   * What the next release will do. Null once it is done, so a second release does nothing.
   * @type {Gesture | null}
   */
  let armed = null;
  let isMouse = true;
  /** Whether the latest click, or run of double clicks, began on the board. */
  let beganOnBoard = false;

  /** @param {MouseEvent} event */
  function follow(event) {
    controls.preview(armed ?? "flag", board.cellAt(event.target));
  }

  function drop() {
    held.clear();
    armed = null;
    controls.cancel();
  }

  // Browsers echo a touch as mouse events, which must not play it a second time.
  for (const type of /** @type {const} */ (["pointerdown", "pointermove"])) {
    addEventListener(type, (event) => (isMouse = event.pointerType === "mouse"), true);
  }

  addEventListener("mousedown", (event) => {
    const cell = board.cellAt(event.target);
    // A double click on a button that then vanishes must not end on the cell beneath it.
    if (event.detail <= 1 || !cell) beganOnBoard = cell !== null;
    if (!cell || !beganOnBoard || !isMouse || event.button > RIGHT) return;
    if (event.button === MIDDLE) event.preventDefault(); // It would start scrolling.
    held.add(event.button);
    if (held.size > 1 || event.button === MIDDLE) armed = "chord";
    // Ctrl-click is the right click of a one-button mouse.
    else if (event.button === LEFT && !event.ctrlKey) armed = "click";
    else controls.act("flag", cell, event.timeStamp);
    follow(event);
  });

  addEventListener("mousemove", (event) => {
    if (!held.size) return;
    if (event.buttons) follow(event);
    else drop(); // The release went to another window.
  });

  addEventListener("mouseup", (event) => {
    if (!held.delete(event.button)) return;
    const cell = board.cellAt(event.target);
    if (armed && cell) controls.act(armed, cell, event.timeStamp);
    armed = null;
    if (held.size) follow(event);
    else drop();
  });

  addEventListener("blur", drop);

  // Windows opens the menu on release, which can be past the board's edge.
  addEventListener("contextmenu", (event) => {
    const inFrame = event.target instanceof Element && event.target.closest(".frame");
    if (inFrame || (beganOnBoard && event.button === RIGHT)) event.preventDefault();
  });
}
