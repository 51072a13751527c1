// Best times.

/** @import { Best, Game, Options } from "./types.js" */
import { call } from "./api.js";
import { byId, make, show } from "./dom.js";
import { levelText, resultText, t } from "./words.js";

export class Records {
  /** @type {Best[]} */
  #bests = [];
  #options;

  /** @param {Options} options */
  constructor(options) {
    this.#options = options;
  }

  async refresh() {
    this.#bests = await call("GET", "/records");
    this.showTable();
  }

  /**
   * The record that this game is up against.
   * @param {Game} game
   */
  bestFor(game) {
    return this.#bests.find(({ setup }) => JSON.stringify(setup) === JSON.stringify(game.setup));
  }

  showTable() {
    const rows = this.#bests.map((best) => {
      const texts = [
        levelText(best.setup, this.#options),
        t(`game.rules.${best.setup.rules}.name`),
        resultText(best, this.#options),
        new Date(best.ended_at).toLocaleDateString(document.documentElement.lang, {
          dateStyle: "medium",
        }),
      ];
      return make("tr", ...texts.map((text) => make("td", text)));
    });
    byId("records").replaceChildren(...rows);
    show("records-table", rows.length > 0);
    show("no-records", rows.length === 0);
  }
}
