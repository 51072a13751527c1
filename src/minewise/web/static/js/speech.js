// What a screen reader hears. Each change is said here, and nowhere else on the page.

/** @import { Board } from "./board.js" */
/** @import { Cause } from "./sitting.js" */
/** @import { Cell, Game } from "./types.js" */
import { byId, make } from "./dom.js";
import { t } from "./words.js";

/** @param {string} words */
export function say(words) {
  // A new element each time, so that the same words are said again.
  byId("speech").replaceChildren(make("p", words));
}

/**
 * @param {Game} game one that is not over
 * @param {Cause} cause
 * @param {Board} board
 * @param {Cell[]} changed
 */
export function sayChange(game, cause, board, changed) {
  const { width, height, mines } = game;
  if (cause === "new") say(t("web.said.new-game", { width, height, mines }));
  else if (cause === "pause") say(t("game.paused"));
  else if (cause === "undo") say(t("web.said.taken-back"));
  else if (cause !== "move") say(t("web.said.resumed"));
  else say(`${moveText(board, changed)} ${game.remark ? t(game.remark) : ""}`.trim());
}

/**
 * @param {Board} board
 * @param {Cell[]} changed
 */
function moveText(board, changed) {
  // The first move also wipes the start mark, which is no news.
  const opened = changed.filter((cell) => board.look(cell)[0] !== "hidden");
  if (opened.length > 1) return t("web.said.opened", { count: opened.length });
  return changed.length ? board.describe(opened[0] ?? changed[0]) : t("web.said.nothing");
}
