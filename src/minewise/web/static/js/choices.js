// Choosing a level, a custom size, a difficulty or a rule set. Each choice starts a new game.

/** @import { Sitting } from "./sitting.js" */
/** @import { Game, Options, Settings, Setup } from "./types.js" */
import { Refusal } from "./api.js";
import { byId, make, setText, show } from "./dom.js";
import { saveSettings } from "./settings.js";
import { t } from "./words.js";

/** @typedef {{rules?: string, size?: string, boards?: string, difficulty?: number | null}} Wishes */

export class Choices {
  #sitting;
  #settings;
  #options;
  /** The kind of board to go back to after the Evil level. */
  #ordinaryBoards = "random";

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
    const { rules, size, boards, difficulty } = this.#sitting.game.setup;
    const chosen = difficulty === null ? { size, boards } : { survey_size: size, difficulty };
    // Not awaited: the board is on show, and no dialog may stay in the way of a click on it.
    saveSettings(this.#settings, { rules, ...chosen });
  }

  /** @param {Wishes} [changes] to the game on the table */
  restart(changes) {
    return this.start(() => {
      const { setup, marks, daily } = this.#sitting.game;
      // A board played again, or the daily one, was not chosen for its kind.
      // Another size is no longer the Evil level.
      let boards = daily || marks.includes("known-layout") ? this.#settings.boards : setup.boards;
      if (changes?.size && this.#isEvil({ ...setup, boards })) boards = this.#ordinaryBoards;
      else if (boards !== this.#options.evil.boards) this.#ordinaryBoards = boards;
      return { ...setup, boards, ...changes };
    });
  }

  /** @param {Wishes} wishes what these leave out is as the player last chose it */
  #complete({ rules = this.#settings.rules, size, boards = this.#settings.boards, difficulty }) {
    const last = this.#settings;
    const { by_difficulty, boards: kinds } = this.#options.rules[rules];
    if (!by_difficulty) {
      return { rules, size: size ?? last.size, boards: kinds.includes(boards) ? boards : "random" };
    }
    const sides = (size ?? last.survey_size).split("/")[0];
    return { rules, size: sides, difficulty: difficulty ?? last.difficulty };
  }

  /** @param {Setup} setup */
  #isEvil({ size, boards }) {
    return size === this.#options.evil.size && boards === this.#options.evil.boards;
  }

  /** @param {Game} game */
  show({ setup, width, height }) {
    const { rules, difficulties, evil } = this.#options;
    /** @type {Record<string, string>} */
    const sizes = { ...this.#options.sizes, evil: evil.size };
    /** @param {string} name */
    const isLevel = (name) => (name === "evil" ? this.#isEvil(setup) : sizes[name] === setup.size);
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
      button.setAttribute("aria-pressed", String(isLevel(name)));
    }
    const isCustom = !byDifficulty && !levels.some(isLevel);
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

    this.#showList("rules", Object.keys(rules), setup.rules, (name) => ({ rules: name }));
    const kinds = new Set(Object.values(rules).flatMap((one) => one.boards));
    this.#showList("boards", [...kinds], setup.boards, (boards) => {
      const suited = [setup.rules, ...Object.keys(rules)];
      return { boards, rules: suited.find((name) => rules[name].boards.includes(boards)) };
    });
  }

  /** @param {string} name */
  #addLevel(name) {
    const button = make("button");
    button.dataset.level = name;
    button.addEventListener("click", () =>
      this.restart(name === "evil" ? this.#options.evil : { size: name }),
    );
    byId("custom").before(button);
    return button;
  }

  /**
   * Fill a dialog with choices that are each explained in a line.
   * @param {"rules" | "boards"} kind
   * @param {string[]} names
   * @param {string} chosen
   * @param {(name: string) => Wishes} wishesFor
   */
  #showList(kind, names, chosen, wishesFor) {
    setText(byId(`${kind}-name`), t(`game.${kind}.${chosen}.name`));
    const buttons = names.map((name) => {
      const title = make("strong", t(`game.${kind}.${name}.name`));
      const button = make("button", title, make("span", t(`game.${kind}.${name}.line`)));
      button.dataset[kind] = name;
      button.setAttribute("aria-pressed", String(name === chosen));
      button.addEventListener("click", () => {
        byId(`${kind}-dialog`, HTMLDialogElement).close();
        if (name !== chosen) this.start(() => this.#keepingSize(wishesFor(name)));
      });
      return button;
    });
    byId(`${kind}-list`).replaceChildren(...buttons);
  }

  /**
   * A size with its mines carries over, except to or from a game of difficulties.
   * @param {Wishes} wishes
   */
  #keepingSize(wishes) {
    const { setup } = this.#sitting.game;
    const both = [setup.rules, wishes.rules ?? setup.rules];
    const carries = both.every((name) => !this.#options.rules[name].by_difficulty);
    return { ...wishes, size: carries ? setup.size : undefined };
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
