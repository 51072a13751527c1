// The plot of losses by cause, as shares of the games played.

/** @import { Entry, Stats } from "./types.js" */
import { make } from "../dom.js";
import { t } from "../words.js";
import { Chart, legend, shape } from "./chart.js";
import * as write from "./writing.js";

/** @typedef {{label: string, games: number, mistake: number, luck: number, other: number}} Bar */

const CAUSES = /** @type {const} */ (["mistake", "luck", "other"]);
const MOST_BARS = 10;
const LEAST_BATCH = 5;
const WIDEST_BAR = 44;

/**
 * @param {Entry[]} games finished, the oldest first
 * @param {number} width
 */
export function lossesByGame(games, width) {
  const size = Math.max(Math.ceil(games.length / MOST_BARS), LEAST_BATCH);
  const bars = [];
  // From the newest back, so that a short batch is the oldest one.
  for (let end = games.length; end > 0; end -= size) {
    const batch = games.slice(Math.max(end - size, 0), end);
    /** @param {Entry["cause"]} cause */
    const lost = (cause) =>
      batch.filter((one) => one.status === "lost" && one.cause === cause).length;
    bars.unshift({
      label: write.day(batch[batch.length - 1].played_at),
      games: batch.length,
      mistake: lost("mistake"),
      luck: lost("luck"),
      other: lost(null),
    });
  }
  return plot(bars, width, t("web.history.plots.batch", { count: size }));
}

/**
 * @param {Stats["months"]} months
 * @param {number} width
 */
export function lossesByMonth(months, width) {
  const bars = months.map(({ month, games, losses, lost_to_mistake, lost_to_luck }) => ({
    label: write.month(month),
    games,
    mistake: lost_to_mistake,
    luck: lost_to_luck,
    other: losses - lost_to_mistake - lost_to_luck,
  }));
  return plot(bars, width, t("web.history.plots.month"));
}

/**
 * @param {Bar[]} bars
 * @param {number} width
 * @param {string} caption what a bar covers
 */
function plot(bars, width, caption) {
  const sum = (/** @type {"games" | typeof CAUSES[number]} */ name) =>
    bars.reduce((total, bar) => total + bar[name], 0);
  const [games, mistake, luck] = [sum("games"), sum("mistake"), sum("luck")];
  const label = t("web.history.plots.losses");
  const causes = CAUSES.filter((cause) => cause !== "other" || sum(cause));
  const chart = new Chart({
    width,
    description: t("web.history.plots.bar", { label, games, mistake, luck }),
    labels: bars.map((bar) => bar.label),
    least: 0,
    most: 1,
    tickText: (value) => write.percent(value),
  });
  // Stripes tell luck from mistakes without colour.
  const tile = { id: "stripes", width: 5, height: 5, patternUnits: "userSpaceOnUse" };
  const stripe = shape("rect", { class: "stripe", width: 2.5, height: 5 });
  chart.add("pattern", { ...tile, patternTransform: "rotate(45)" }, stripe);

  const barWidth = Math.min(0.72 * chart.slot, WIDEST_BAR);
  bars.forEach((bar, at) => {
    const group = chart.add("g", {}, shape("title", {}, t("web.history.plots.bar", bar)));
    let below = 0;
    for (const cause of causes.filter((one) => bar[one])) {
      const [bottom, top] = [chart.y(below), chart.y((below += bar[cause] / bar.games))];
      const box = { x: chart.x(at) - barWidth / 2, y: top, width: barWidth, height: bottom - top };
      group.append(shape("rect", { class: cause, ...box }));
    }
  });

  const name = (/** @type {string} */ cause) => t(`web.history.plots.${cause}`);
  const table = make("table");
  write.fillTable(
    table,
    [
      [t("game.history.columns.date"), "", (bar) => bar.label],
      [t("game.history.columns.games"), "figure", (bar) => write.number(bar.games)],
      [name("mistake"), "figure", (bar) => write.number(bar.mistake)],
      [name("luck"), "figure", (bar) => write.number(bar.luck)],
    ],
    bars,
  );
  const keys = legend(
    causes.map((cause) => [cause, `${name(cause)} ${write.percent(sum(cause) / games, 0)}`]),
  );
  keys.append(make("li", t("web.history.plots.share", { count: write.number(games) })));
  keys.append(make("li", caption));
  return { parts: [chart.svg, keys], table };
}
