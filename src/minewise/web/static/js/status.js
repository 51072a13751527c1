// Below the board: the tools during a game, and its outcome afterwards.

/** @import { Best, Game, Options } from "./types.js" */
import { call, Refusal } from "./api.js";
import { byId, setAttribute, setText, show } from "./dom.js";
import { isOver } from "./sitting.js";
import { say } from "./speech.js";
import { resultText, t } from "./words.js";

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
  setText(byId("standing"), mark ? t(`game.marks.${mark}`) : bestText);

  show("outcome", over);
  if (over) showOutcome(game, best?.game === game.id, options);
  else show("sharing", false);
  if (!over) setText(byId("sentence"), "");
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
  show("take-back", game.status === "lost");
  setAttribute(byId("review"), "href", `/replay?game=${game.id}`);
}

/**
 * @param {Game} game one that is over
 * @param {() => boolean} isCurrent whether it is still on the table
 */
export async function showReview(game, isCurrent) {
  try {
    const { sentence } = await call("GET", `/games/${game.id}/review`);
    if (isCurrent()) setText(byId("sentence"), sentence);
  } catch (error) {
    // The move may have been taken back before this call arrived.
    if (!(error instanceof Refusal && error.code === "game-in-play")) throw error;
  }
}

export function sayOutcome() {
  const parts = ["verdict", "details", "new-best", "tally", "sentence"].map((id) => byId(id));
  const words = parts.filter((part) => !part.hidden).map((part) => part.textContent);
  say(words.join("\n"));
}

/** @param {Game} game one that is over */
export async function shareLink(game) {
  const address = new URL("/", location.href);
  address.search = String(
    new URLSearchParams({ board: game.board ?? "", rules: game.setup.rules }),
  );
  const field = byId("link", HTMLInputElement);
  field.value = address.href;
  show("sharing", true);
  let note = "web.copied";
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
