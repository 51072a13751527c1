// The plot of a game's progress, with its guesses and its longest hesitations.

/** @import { Replay, Review, Step } from "./types.js" */
import { byId, make, makeShape } from "../dom.js";
import { countUpTo } from "./film.js";

/**
 * The sign that a step has in the plot and in the list, if it is worth one.
 * @param {Step} step
 */
export function kindOf({ is_mistake, verdict, exploded }) {
  if (is_mistake) return "mistake";
  return verdict === "best-guess" || exploded ? "guess" : null;
}

/** @param {string} kind */
export function makeSign(kind) {
  const sign = make("i");
  sign.className = "sign";
  sign.dataset.kind = kind;
  return sign;
}

/**
 * @param {Replay} replay
 * @param {Review} review
 */
export function drawTimeline({ progress, hesitations }, { figures, steps }) {
  /** @param {number} ms */
  const across = (ms) => (100 * ms) / Math.max(figures.elapsed_ms, 1);
  /** @param {number} solved */
  const down = (solved) => 100 - (100 * solved) / Math.max(figures.bbbv_solved, 1);

  const stairs = progress.map(([ms, solved]) => `H${across(ms)}V${down(solved)}`).join("");
  const picture = makeShape("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" });
  picture.append(
    makeShape("path", { class: "area", d: `M0 100${stairs}H100V100z` }),
    makeShape("path", { class: "line", d: `M0 100${stairs}H100` }),
  );

  const bands = hesitations.map(([start, end]) => {
    const band = makeSign("wait");
    band.style.left = `${across(start)}%`;
    band.style.width = `${across(end - start)}%`;
    return band;
  });
  const signs = steps.flatMap((step) => {
    const kind = kindOf(step);
    if (!kind) return [];
    const sign = makeSign(kind);
    sign.style.left = `${across(step.ms)}%`;
    sign.style.top = `${down(progress[countUpTo(progress, step.ms) - 1]?.[1] ?? 0)}%`;
    return [sign];
  });
  byId("plot").replaceChildren(...bands, picture, ...signs);
}
