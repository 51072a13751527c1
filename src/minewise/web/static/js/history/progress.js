// The plot of progress: time, 3BV/s or win rate, game by game or month by month.

/** @import { Entry, Stats } from "./types.js" */
import { make } from "../dom.js";
import { t } from "../words.js";
import { Chart, legend, shape } from "./chart.js";
import * as write from "./writing.js";

/** @typedef {"time" | "speed" | "win-rate"} Measure */
/** @typedef {{label: string, value: number, game?: Entry}} Point */

const WRITERS = {
  time: (/** @type {number} */ value) => write.seconds(value, 2),
  speed: (/** @type {number} */ value) => write.number(value, 2),
  "win-rate": (/** @type {number} */ value) => write.percent(value),
};

/**
 * @param {Measure} measure
 * @param {Entry[]} games the oldest first: wins, or for the win rate all that are finished
 * @param {number} width
 */
export function progressByGame(measure, games, width) {
  const isRate = measure === "win-rate";
  const points = games.flatMap((game) => {
    const won = Number(game.status === "won");
    const value = isRate ? won : measure === "time" ? game.seconds : game.bbbv_per_second;
    return value === null ? [] : [{ label: write.day(game.played_at), value, game }];
  });
  const span = Math.max(1, Math.min(isRate ? 50 : 20, Math.round(points.length / 4)));
  // Only a full window is a fair mean.
  const means = points.map((_, at) => {
    const window = at + 1 < span ? [] : points.slice(at + 1 - span, at + 1);
    return window.length ? window.reduce((sum, { value }) => sum + value, 0) / span : null;
  });
  const meanOf = t("web.history.plots.mean-of", { count: span });
  if (isRate) {
    const rates = points.flatMap(({ label }, at) => {
      const value = means[at];
      return value === null ? [] : [{ label, value }];
    });
    return plot(measure, rates, null, [["trend", meanOf]], width);
  }
  /** @type {[string, string][]} */
  const keys = [["dot", t("web.history.plots.win")]];
  if (games.some(isMarked)) keys.push(["dot marked", t("web.history.plots.marked")]);
  if (span > 1) keys.push(["trend", meanOf]);
  return plot(measure, points, span > 1 ? means : [], keys, width);
}

/**
 * @param {Measure} measure
 * @param {Stats["months"]} months
 * @param {number} width
 */
export function progressByMonth(measure, months, width) {
  const points = months.flatMap((totals) => {
    const { mean_seconds: time, mean_bbbv_per_second: speed, win_rate: rate } = totals;
    const value = { time, speed, "win-rate": rate }[measure];
    return value === null ? [] : [{ label: write.month(totals.month), value }];
  });
  return plot(measure, points, null, [["trend", t("web.history.plots.mean")]], width);
}

/**
 * @param {Measure} measure
 * @param {Point[]} points
 * @param {(number | null)[] | null} means the line's values; null joins the points themselves
 * @param {[string, string][]} keys
 * @param {number} width
 * @returns {{parts: Element[], table: HTMLElement | null}}
 */
function plot(measure, points, means, keys, width) {
  if (!points.length) return { parts: [make("p", t("web.history.plots.no-wins"))], table: null };
  const values = points.map(({ value }) => value);
  const line = (means ?? values).flatMap((value, at) => (value === null ? [] : [{ at, value }]));
  const ends = line.length ? line.map(({ value }) => value) : values;
  const [name, valueText] = [t(`game.history.columns.${measure}`), WRITERS[measure]];
  const isRate = measure === "win-rate";
  const chart = new Chart({
    width,
    description: t("web.history.plots.trend", {
      measure: name,
      first: valueText(ends[0]),
      last: valueText(ends[ends.length - 1]),
    }),
    labels: points.map(({ label }) => label),
    least: isRate ? 0 : Math.min(...values),
    most: Math.max(...values),
    tickText: (value, places) =>
      isRate
        ? write.percent(value)
        : (measure === "time" ? write.seconds : write.number)(value, places),
  });

  const radius = Math.min(Math.max(chart.slot, 2), 3.5);
  if (means || points.length <= 40) {
    points.forEach(({ label, value, game }, at) => {
      const kind = game ? (isMarked(game) ? "dot marked" : "dot") : "knot";
      const place = { class: kind, cx: chart.x(at), cy: chart.y(value), r: radius };
      const dot = chart.add("circle", place, shape("title", {}, `${label}: ${valueText(value)}`));
      if (game) dot.addEventListener("click", () => location.assign(write.replayAddress(game.id)));
    });
  }
  const corners = line.map(({ at, value }) => `${chart.x(at)},${chart.y(value)}`);
  chart.add("polyline", { class: "trend", points: corners.join(" ") });

  const table = make("table");
  write.fillTable(
    table,
    [
      [t("game.history.columns.date"), "", ({ label }) => label],
      [name, "figure", ({ value }) => valueText(value)],
    ],
    points,
  );
  return { parts: [chart.svg, legend(keys)], table };
}

/** @param {Entry} game */
function isMarked({ source, marks }) {
  return source === "played" && marks.length > 0;
}
