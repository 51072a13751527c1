// Choosing a level, a custom size, a difficulty or a rule set. Each choice starts a new game.

/** @import { Sitting } from "./sitting.js" */
/** @import { Game, Options, Settings } from "./types.js" */
import { Refusal } from "./api.js";
import { byId, make, setText, show } from "./dom.js";
import { saveSettings } from "./settings.js";
import { t } from "./words.js";

/** @typedef {{rules?: string, size?: string, difficulty?: number | null}} Wishes */

export class Choices {
  #sitting;
  #settings;
  #options;

  /** @param {{sitting: Sitting, settings: Settings, options: Options}} page */
  constructor({ sitting, settings, options }) {
    this.#sitting = sitting;
    this.#settings = settings;
    this.#options = options;
    const difficulty = byId("difficulty", HTMLSelectElement);
    difficulty.addEventListener("change", () =>
      this.restart({ difficulty: Number(difficulty.value) }),
    );
    byId("custom").addEventListener("click", () => this.#fillCustom());
    byId("custom-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#playCustom();
    });
  }

  /**
   * Start a game, and remember the choices for next time.
   * @param {() => Wishes} [wish] asked when the start's turn comes, after any earlier one
   */
  async start(wish = () => ({})) {
    await this.#sitting.start(() => this.#complete(wish()));
    const { rules, size, difficulty } = this.#sitting.game.setup;
    const chosen = difficulty === null ? { size } : { survey_size: size, difficulty };
    await saveSettings(this.#settings, { rules, ...chosen });
  }

  /** @param {Wishes} [changes] to the game on the table */
  restart(changes) {
    return this.start(() => ({ ...this.#sitting.game.setup, ...changes }));
  }

  /** @param {Wishes} wishes what these leave out is as the player last chose it */
  #complete({ rules = this.#settings.rules, size, difficulty }) {
    const last = this.#settings;
    if (!this.#options.rules[rules].by_difficulty) return { rules, size: size ?? last.size };
    const sides = (size ?? last.survey_size).split("/")[0];
    return { rules, size: sides, difficulty: difficulty ?? last.difficulty };
  }

  /** @param {Game} game */
  show({ setup, width, height }) {
    const { rules, sizes, difficulties } = this.#options;
    const byDifficulty = rules[setup.rules].by_difficulty;

    const levels = Object.keys(byDifficulty ? {} : sizes);
    const custom = byId("custom");
    for (const button of [...byId("levels").children]) {
      const name = button.getAttribute("data-level");
      if (name && !levels.includes(name)) button.remove();
    }
    for (const name of levels) {
      const button = document.querySelector(`[data-level="${name}"]`) ?? this.#addLevel(name);
      // The second beginner size goes by its figures, to keep the row short.
      const short = /\d/.test(name) ? sizes[name].split("/")[0].replace("x", "×") : null;
      setText(button, short ?? t(`game.sizes.${name}`));
      button.setAttribute("title", sizes[name].replace("x", "×"));
      button.setAttribute("aria-pressed", String(sizes[name] === setup.size));
    }
    const isCustom = !byDifficulty && !Object.values(sizes).includes(setup.size);
    custom.setAttribute("aria-pressed", String(isCustom));
    setText(custom, byDifficulty ? `${t("web.size")} ${width}×${height}` : t("game.sizes.custom"));

    show("difficulty-field", byDifficulty);
    const list = byId("difficulty", HTMLSelectElement);
    list.replaceChildren(
      ...Object.entries(difficulties).map(
        ([level, percent]) => new Option(t("game.difficulty-choice", { level, percent }), level),
      ),
    );
    // A shared board has a number of mines, and no difficulty.
    if (setup.difficulty === null) list.appendChild(new Option("–", "null")).hidden = true;
    list.value = String(setup.difficulty);

    setText(byId("rules-name"), t(`game.rules.${setup.rules}.name`));
    byId("rule-sets").replaceChildren(
      ...Object.keys(rules).map((name) => this.#makeRulesButton(name, name === setup.rules)),
    );
  }

  /** @param {string} name */
  #addLevel(name) {
    const button = make("button");
    button.dataset.level = name;
    button.addEventListener("click", () => this.restart({ size: name }));
    byId("custom").before(button);
    return button;
  }

  /**
   * @param {string} rules
   * @param {boolean} chosen
   */
  #makeRulesButton(rules, chosen) {
    const name = make("strong", t(`game.rules.${rules}.name`));
    const button = make("button", name, make("span", t(`game.rules.${rules}.line`)));
    button.dataset.rules = rules;
    button.setAttribute("aria-pressed", String(chosen));
    button.addEventListener("click", () => {
      byId("rules-dialog", HTMLDialogElement).close();
      const { setup } = this.#sitting.game;
      const sameKind = [rules, setup.rules].every((one) => !this.#options.rules[one].by_difficulty);
      if (!chosen) this.start(() => ({ rules, size: sameKind ? setup.size : undefined }));
    });
    return button;
  }

  #fillCustom() {
    const { width, height, mines, setup } = this.#sitting.game;
    for (const [name, value] of Object.entries({ width, height, mines })) {
      const field = byId(`custom-${name}`, HTMLInputElement);
      field.value = String(value);
      if (name !== "mines") field.max = String(this.#options.longest_side);
    }
    const asksForMines = !this.#options.rules[setup.rules].by_difficulty;
    show("custom-mines-field", asksForMines);
    byId("custom-mines", HTMLInputElement).disabled = !asksForMines;
    show("custom-problem", false);
  }

  async #playCustom() {
    const [width, height, mines] = ["width", "height", "mines"].map(
      (name) => byId(`custom-${name}`, HTMLInputElement).valueAsNumber,
    );
    try {
      await this.restart({ size: `${width}x${height}${Number.isNaN(mines) ? "" : `/${mines}`}` });
      byId("custom-dialog", HTMLDialogElement).close();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      setText(byId("custom-problem"), error.message);
      show("custom-problem", true);
    }
  }
}
