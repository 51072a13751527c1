// What a finished game has come to: a place on a leaderboard, and a daily board's streak.

/** @import { Game, Options } from "../types.js" */
/** @import { Day, Leaderboard } from "./types.js" */
import { call } from "../api.js";
import { byId, setAttribute, setText, show } from "../dom.js";
import { t } from "../words.js";

const RANKED_LEVELS = ["beginner", "intermediate", "expert"];

/**
 * @param {Game} game one that is over
 * @param {Options} options
 * @param {() => boolean} isCurrent whether it is still on the table
 */
export async function showDailyResult({ daily, status }, { hosted }, isCurrent) {
  if (!daily) return;
  showResultLine(`level=${daily.level}`);
  /** @type {[Day, string]} */
  const [{ streak }, place] = await Promise.all([
    call("GET", "/daily"),
    hosted && status === "won" ? placeText(daily.level, daily.day) : "",
  ]);
  const parts = [place, streak ? t("game.daily.streak", { count: streak }) : ""];
  if (isCurrent()) setText(byId("daily-result"), parts.filter(Boolean).join(" · "));
}

/**
 * Of an ordinary win on a server, if it is now the player's entry for all time.
 * @param {Game} game one that is over
 * @param {Options} options
 * @param {() => boolean} isCurrent whether it is still on the table
 */
export async function showPlace({ id, status, setup, marks }, { hosted, sizes }, isCurrent) {
  const level = RANKED_LEVELS.find((name) => sizes[name] === setup.size);
  if (!hosted || !level || status !== "won" || marks.length || setup.difficulty !== null) return;
  const { rules, boards } = setup;
  /** @type {Leaderboard} */
  const board = await call(
    "GET",
    `/leaderboards/all-time/${level}?rules=${rules}&boards=${boards}&limit=1`,
  );
  if (board.own?.game !== id || !isCurrent()) return;
  setText(byId("daily-result"), ownPlace(board));
  showResultLine(`span=all-time&level=${level}&kind=${rules}_${boards}`);
}

/** @param {string} query picks the leaderboard that the button beside it leads to */
function showResultLine(query) {
  setAttribute(byId("to-daily"), "href", `/daily?${query}`);
  for (const id of ["daily-result", "to-daily"]) show(id, true);
}

/**
 * @param {string} level
 * @param {string} day
 */
export async function placeText(level, day) {
  return ownPlace(await call("GET", `/leaderboards/daily/${level}?day=${day}&limit=1`));
}

/** @param {Leaderboard} board */
function ownPlace({ own, players }) {
  return own ? t("web.daily.place", { rank: own.rank, players }) : "";
}
