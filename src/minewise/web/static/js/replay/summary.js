// What holds for the whole game: its sentence, its key moments and its figures.

/** @import { Options } from "../types.js" */
/** @import { Replay, Review } from "./types.js" */
import { byId, make, setAttribute, setText, show } from "../dom.js";
import { decimal, levelText, riskText, secondsText, t } from "../words.js";
import { kindOf, makeSign } from "./timeline.js";

/**
 * @param {Replay} replay
 * @param {Review} review
 * @param {Options} options
 * @param {(moves: number) => void} goTo
 */
export function showSummary(replay, review, options, goTo) {
  const { setup, player } = replay;
  setText(byId("sentence"), review.sentence);
  const about = [levelText(setup, options), t(`game.rules.${setup.rules}.name`)];
  // Set apart, so that a name written right to left cannot reorder the words around it.
  byId("about").replaceChildren(about.join(" · "), ...(player ? [" · ", make("bdi", player)] : []));
  showMoments(replay, review, goTo);
  showFigures(review);
}

/**
 * @param {Replay} replay
 * @param {Review} review
 * @param {(moves: number) => void} goTo
 */
function showMoments({ hesitations }, { steps }, goTo) {
  const guesses = steps.flatMap((step) => {
    const kind = kindOf(step);
    const name = `${step.number}. ${t(`review.verdicts.${step.verdict}`)}`;
    return kind ? [{ ...step, kind, name, size: riskText(step.risk) }] : [];
  });
  const waits = hesitations.map(([start, end, move]) => {
    const name = t("web.replay.legend.wait");
    return { move, ms: start, kind: "wait", name, size: secondsText(end - start, 1) };
  });
  const items = [...waits, ...guesses]
    .sort((one, other) => one.move - other.move)
    .map(({ move, ms, kind, name, size }) => {
      const texts = [secondsText(ms, 1), name, size].map((text) => make("span", text));
      const button = make("button", makeSign(kind), ...texts);
      button.className = "quiet";
      button.dataset.move = String(move);
      button.addEventListener("click", () => goTo(move));
      return make("li", button);
    });
  byId("moments").replaceChildren(...items);
  show("key-moments", items.length > 0);
}

/**
 * Pick out the key moments that are on show, and scroll the list, but not the page, to them.
 * @param {number} moves
 */
export function markMoment(moves) {
  const list = byId("moments");
  for (const button of list.querySelectorAll("button")) {
    const isCurrent = button.dataset.move === String(moves);
    setAttribute(button, "aria-current", isCurrent ? "true" : null);
    if (!isCurrent) continue;
    const [box, room] = [button, list].map((one) => one.getBoundingClientRect());
    list.scrollTop += Math.max(box.bottom - room.bottom + 4, 0) + Math.min(box.top - room.top, 0);
  }
}

/** @param {Review} review */
function showFigures({ figures }) {
  const { estimated_ms, bbbv_per_second, ioe, correctness, left, right, chord } = figures;
  const values = {
    time: secondsText(figures.elapsed_ms, 3),
    estimate: estimated_ms === null ? null : secondsText(estimated_ms, 1),
    bbbv: `${figures.bbbv_solved}/${figures.bbbv}`,
    speed: bbbv_per_second === null ? null : decimal(bbbv_per_second, 2),
    ioe: ioe === null ? null : decimal(ioe, 2),
    correctness: correctness === null ? null : riskText(correctness),
    clicks: `${left} · ${right} · ${chord}`,
    zini: figures.zini,
    openings: figures.openings,
    islands: figures.islands,
  };
  const entries = Object.entries(values).flatMap(([name, value]) => {
    if (value === null) return [];
    const term = make("dt", t(`web.replay.figures.${name}.name`));
    const entry = make("div", term, make("dd", String(value)));
    entry.title = t(`web.replay.figures.${name}.line`);
    entry.dataset.figure = name;
    return [entry];
  });
  byId("figures").replaceChildren(...entries);
}
