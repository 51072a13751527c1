// The totals, and each level's records.

/** @import { Options } from "../types.js" */
/** @import { Level, Stats } from "./types.js" */
/** @import { Column } from "./writing.js" */
import { byId, make, setText, show } from "../dom.js";
import { t } from "../words.js";
import * as write from "./writing.js";

/** @param {Stats} stats */
export function showTotals(stats) {
  const { number } = write;
  const cards = [
    [
      t("game.history.columns.games"),
      number(stats.games),
      t("web.history.time-played", { time: write.duration(stats.seconds) }),
    ],
    [
      t("game.history.columns.win-rate"),
      write.percent(stats.win_rate),
      t("web.history.won-lost", { wins: number(stats.wins), losses: number(stats.losses) }),
    ],
    stats.streak === null
      ? [
          t("web.history.mean-speed"),
          number(stats.mean_bbbv_per_second, 2),
          t("web.history.of-wins"),
        ]
      : [
          t("game.history.columns.streak"),
          number(stats.streak),
          t("web.history.longest", { count: number(stats.longest_streak) }),
        ],
    [
      t("web.history.per-game"),
      number(stats.mistakes / stats.games, 2),
      t("web.history.in-all", { count: number(stats.mistakes) }),
    ],
  ];
  byId("totals").replaceChildren(
    ...cards.map(([name, value, remark]) =>
      Object.assign(make("div", make("dt", name), make("dd", value), make("dd", remark)), {
        className: "card",
      }),
    ),
  );
}

/**
 * @param {Stats} stats
 * @param {Options} options
 */
export function showLevels({ levels }, options) {
  const hasRecords = levels.some((level) => "time" in level.records);
  /**
   * @param {string} head
   * @param {string} name
   * @returns {Column<Level>}
   */
  const record = (head, name) => [
    head,
    "figure",
    (level) => {
      const best = level.records[name];
      if (!best) return write.number(null);
      const figure = name.endsWith("time")
        ? write.result(level, best, options)
        : write.number(best.bbbv_per_second, 3);
      return write.link(write.replayAddress(best.game), figure);
    },
  ];
  /** @type {Column<Level>[]} */
  const columns = [
    [t("game.level"), "", (level) => write.level(level, options)],
    [t("game.history.columns.games"), "figure", (level) => write.number(level.games)],
    [t("game.history.columns.win-rate"), "figure", (level) => write.percent(level.win_rate)],
    [t("game.history.columns.mean-time"), "figure", (level) => write.seconds(level.mean_seconds)],
    [t("web.history.mean-speed"), "figure", (level) => write.number(level.mean_bbbv_per_second, 2)],
  ];
  if (hasRecords) {
    columns.push(
      record(t("web.history.best-time"), "time"),
      record(t("web.history.best-speed"), "speed"),
      record(t("game.history.records.flagless_time"), "flagless_time"),
      record(t("game.history.records.flagless_speed"), "flagless_speed"),
    );
  }
  write.fillTable(byId("levels"), columns, levels);
  setText(byId("levels-title"), t(hasRecords ? "web.history.levels" : "web.history.levels-only"));
  show("records-note", hasRecords);
}
