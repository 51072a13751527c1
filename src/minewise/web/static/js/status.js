// Below the board: the tools during a game, and its outcome afterwards.

/** @import { Best, Game, Options } from "./types.js" */
import { call, Refusal } from "./api.js";
import { byId, setAttribute, setText, show } from "./dom.js";
import { isOver, isSealed } from "./sitting.js";
import { say } from "./speech.js";
import { dayText, resultText, t } from "./words.js";

/**
 * @param {Game} game
 * @param {Best | undefined} best
 * @param {Options} options
 */
export function showStatus(game, best, options) {
  const { claims } = options.rules[game.setup.rules];
  const over = isOver(game);

  setAttribute(byId("frame"), "data-paused", game.paused ? "" : null);
  show("cover", game.paused);
  show("tools", !over);
  for (const id of ["hint", "odds", "pause", "bot"]) show(id, !isSealed(game));
  show("choices", game.daily === null); // They would seem to choose among the daily boards.
  show("daily-title", game.daily !== null);
  if (game.daily) {
    const level = t(`game.sizes.${game.daily.level}`);
    setText(byId("daily-title"), t("game.daily.of", { level, day: dayText(game.daily.day) }));
  }
  setText(byId("flag-mode-name"), t(claims ? "web.claim-mode" : "web.flag-mode"));
  setText(byId("pause-name"), t(game.paused ? "game.resume" : "game.pause"));
  byId("pause").toggleAttribute("disabled", game.status !== "playing");

  show("tally", claims);
  if (claims) {
    const found = t("game.found", { found: game.found, mines: game.mines });
    setText(byId("tally"), `${found} · ${t("game.errors", { count: game.errors })}`);
  }

  setText(byId("advice"), over ? "" : adviceText(game, options));
  const mark = game.marks.find((one) => one === "bot") ?? game.marks.at(-1);
  const bestText = best ? t("game.best", { result: resultText(best, options) }) : "";
  const standing = isSealed(game) ? (over ? "" : t("web.daily.one-try")) : bestText;
  setText(byId("standing"), mark ? t(`game.marks.${mark}`) : standing);

  show("outcome", over);
  if (over) showOutcome(game, best?.game === game.id, options);
  else for (const id of ["sharing", "daily-result", "to-daily"]) show(id, false);
  if (!over) for (const id of ["sentence", "daily-result"]) setText(byId(id), "");
}

/**
 * @param {Game} game
 * @param {Options} options
 */
function adviceText({ remark, start, marks, setup, status }, options) {
  if (remark) return t(remark);
  if (start) return t("web.start-here");
  const rules = options.rules[setup.rules];
  if (status !== "ready" && !rules.claims) return "";
  if (setup.boards !== "random") return t(`game.boards.${setup.boards}.line`);
  // A fixed layout is played as it is, so a promise about the first click would not hold.
  if (marks.includes("known-layout") && rules.protects_first_move) return "";
  return t(`game.rules.${setup.rules}.line`);
}

/**
 * @param {Game} game
 * @param {boolean} isBest
 * @param {Options} options
 */
function showOutcome(game, isBest, options) {
  setAttribute(byId("outcome"), "data-result", game.status);
  setText(byId("verdict"), t(`game.end.${game.status}`));
  const result = resultText(game, options);
  setText(byId("details"), game.remark ? `${t(game.remark)} (${result})` : result);
  show("new-best", isBest);
  const sealed = isSealed(game);
  show("take-back", game.status === "lost" && !sealed);
  for (const id of ["review", "again", "copy-link"]) show(id, !sealed);
  setText(byId("to-daily"), t(options.hosted ? "web.leaders.title" : "web.daily.all"));
  setText(byId("copy-link"), t(options.hosted ? "web.share" : "web.copy-link"));
  setAttribute(byId("review"), "href", `/replay?game=${game.id}`);
}

/**
 * @param {Game} game one that is over
 * @param {() => boolean} isCurrent whether it is still on the table
 */
export async function showReview(game, isCurrent) {
  if (isSealed(game)) return setText(byId("sentence"), t("web.daily.sealed"));
  try {
    const { sentence } = await call("GET", `/games/${game.id}/review`);
    if (isCurrent()) setText(byId("sentence"), sentence);
  } catch (error) {
    // The move may have been taken back before this call arrived.
    if (!(error instanceof Refusal && error.code === "game-in-play")) throw error;
  }
}

export function sayOutcome() {
  const parts = ["verdict", "details", "new-best", "tally", "sentence", "daily-result"].map((id) =>
    byId(id),
  );
  const words = parts.filter((part) => !part.hidden).map((part) => part.textContent);
  say(words.join("\n"));
}

/**
 * On a server the link is to the replay, from which the board can be played too.
 * @param {Game} game one that is over
 * @param {Options} options
 */
export async function shareLink(game, { hosted }) {
  const board = new URLSearchParams({ board: game.board ?? "", rules: game.setup.rules });
  const address = new URL(hosted ? `/replay?game=${game.id}` : `/?${board}`, location.href);
  const field = byId("link", HTMLInputElement);
  field.value = address.href;
  show("sharing", true);
  let note = hosted ? "web.shared" : "web.copied";
  try {
    await navigator.clipboard.writeText(address.href);
  } catch {
    note = "web.copy-by-hand"; // The browser did not let us.
    field.select();
  }
  byId("link-note").dataset.text = note;
  setText(byId("link-note"), t(note));
  say(t(note));
}
