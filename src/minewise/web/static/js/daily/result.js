// What a finished daily board has come to: a place, and a streak.

/** @import { Game, Options } from "../types.js" */
/** @import { Day, Leaderboard } from "./types.js" */
import { call } from "../api.js";
import { byId, setText } from "../dom.js";
import { t } from "../words.js";

/**
 * @param {Game} game one that is over
 * @param {Options} options
 * @param {() => boolean} isCurrent whether it is still on the table
 */
export async function showDailyResult({ daily, status }, { hosted }, isCurrent) {
  if (!daily) return;
  /** @type {[Day, string]} */
  const [{ streak }, place] = await Promise.all([
    call("GET", "/daily"),
    hosted && status === "won" ? placeText(daily.level, daily.day) : "",
  ]);
  const parts = [place, streak ? t("game.daily.streak", { count: streak }) : ""];
  if (isCurrent()) setText(byId("daily-result"), parts.filter(Boolean).join(" · "));
}

/**
 * @param {string} level
 * @param {string} day
 */
export async function placeText(level, day) {
  /** @type {Leaderboard} */
  const { own, players } = await call("GET", `/leaderboards/daily/${level}?day=${day}&limit=1`);
  return own ? t("web.daily.place", { rank: own.rank, players }) : "";
}
