// The grid of cells. It is patched, never redrawn: a move touches only the cells that it changed.

/** @import { Cell, Game, Look, Options } from "./types.js" */
import { byId, make, setAttribute, setText } from "./dom.js";
import { t } from "./words.js";

/** @typedef {Pick<Game, "width" | "height" | "looks" | "status" | "notes" | "start">} Shown */

export class Board {
  element = byId("board");
  #options;
  /** @type {HTMLElement[][]} */
  #cells = [];
  /** @type {string[]} */
  #looks = [];
  /** @type {Map<HTMLElement, "start" | "question">} */
  #notes = new Map();
  /** @type {Record<string, Map<HTMLElement, string>>} */
  #marks = {};
  /** @type {Set<HTMLElement>} */
  #pressed = new Set();
  /** @type {HTMLElement | null} */
  #tabStop = null;
  /** @type {Cell} */
  #lastFocused = [0, 0];

  /** @param {Options} options */
  constructor(options) {
    this.#options = options;
    this.element.addEventListener("focusin", (event) => {
      this.#lastFocused = this.cellAt(event.target) ?? this.#lastFocused;
    });
  }

  get width() {
    return this.#cells[0]?.length ?? 0;
  }

  get height() {
    return this.#cells.length;
  }

  /**
   * @param {Shown} game
   * @param {boolean} [claims] whether the rules have them
   * @returns {Cell[]} the cells that changed
   */
  show(game, claims = false) {
    const { width, height } = game;
    if (width !== this.width || height !== this.height) this.#build(width, height);
    setAttribute(this.element, "data-status", game.status);
    setAttribute(this.element, "data-claims", claims ? "" : null);
    setAttribute(this.element, "aria-label", t("web.board", { width, height }));

    const stale = this.#takeNotes(game);
    game.looks.forEach((looks, row) => {
      const before = this.#looks[row] ?? "";
      if (looks === before) return;
      for (let column = 0; column < width; column++) {
        if (looks[column] !== before[column]) stale.add(this.#cells[row][column]);
      }
    });
    this.#looks = game.looks;
    for (const element of stale) this.#draw(element);
    return [...stale].map(placeOf);
  }

  /** Have the next `show` draw every cell, as a new language needs. */
  forget() {
    this.#looks = [];
  }

  /**
   * @param {Cell} cell
   * @returns {Look}
   */
  look([row, column]) {
    return this.#options.looks[this.#looks[row][column]];
  }

  /**
   * A cell's place and state, in words.
   * @param {Cell} cell
   */
  describe(cell) {
    const [row, column] = cell;
    const [state, number] = this.look(cell);
    const kind = this.#noteOn(cell) ?? (number === 0 ? "empty" : state);
    const words = t(`game.cell.${kind}`, { number: number ?? "" });
    const { odds, letter, hint } = this.#cells[row][column].dataset;
    const parts = [
      words,
      odds && t("web.marks.odds", { percent: odds }),
      letter && t("web.marks.letter", { letter }),
      hint && t(`web.marks.${hint}`),
    ];
    const whole = parts.filter(Boolean).join(t("game.comma"));
    return t("game.cell.label", { row: row + 1, column: column + 1, state: whole });
  }

  /**
   * Give these cells, and no others, the attribute `data-NAME`.
   * @param {string} name
   * @param {[Cell, string][]} values
   */
  mark(name, values) {
    const before = this.#marks[name] ?? new Map();
    const now = new Map(values.map(([[row, column], value]) => [this.#cells[row][column], value]));
    this.#marks[name] = now;
    for (const element of new Set([...before.keys(), ...now.keys()])) {
      if (before.get(element) === now.get(element)) continue;
      setAttribute(element, `data-${name}`, now.get(element) ?? null);
      setAttribute(element, "aria-label", this.describe(placeOf(element)));
    }
  }

  /**
   * @param {EventTarget | null} target
   * @returns {Cell | null}
   */
  cellAt(target) {
    const isCell = target instanceof HTMLElement && target.dataset.column !== undefined;
    return isCell && target.isConnected ? placeOf(target) : null;
  }

  /**
   * Show a cell, or the block around it, as pushed in.
   * @param {Cell | null} cell
   * @param {boolean} [block]
   */
  press(cell, block = false) {
    const before = this.#pressed;
    this.#pressed = new Set(cell ? this.#around(cell, block ? 1 : 0) : []);
    this.#lift(before);
    for (const element of this.#pressed) setAttribute(element, "data-pressed", "");
  }

  /**
   * Keep the pressed cells down until their move is answered, or they would flicker.
   * @param {Promise<unknown>} answered
   */
  async releaseAfter(answered) {
    const released = this.#pressed;
    this.#pressed = new Set();
    try {
      await answered;
    } finally {
      this.#lift(released);
    }
  }

  /**
   * Make a cell the board's one Tab stop, and focus it.
   * @param {Cell} [cell] if left out, the one that last had the focus, by key or by click
   */
  focus(cell) {
    const [row, column] = cell ?? this.#lastFocused;
    this.#setTabStop(this.#cells[row][column]);
    this.#tabStop?.focus({ preventScroll: true });
    if (cell) this.#tabStop?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /**
   * Pan a board that does not fit, to bring a cell to the middle.
   * @param {Cell} cell
   */
  centreOn([row, column]) {
    const field = byId("field");
    field.scrollTo(
      ((column + 0.5) / this.width) * field.scrollWidth - field.clientWidth / 2,
      ((row + 0.5) / this.height) * field.scrollHeight - field.clientHeight / 2,
    );
  }

  /**
   * Pan only if the cell is out of sight, or nearly.
   * @param {Cell} cell
   */
  bringIntoView(cell) {
    const field = byId("field").getBoundingClientRect();
    const box = this.#cells[cell[0]][cell[1]].getBoundingClientRect();
    const gaps = [
      box.left - field.left,
      field.right - box.right,
      box.top - field.top,
      field.bottom - box.bottom,
    ];
    if (Math.min(...gaps) < box.width) this.centreOn(cell);
  }

  /** @param {HTMLElement} element */
  #setTabStop(element) {
    if (element === this.#tabStop) return;
    if (this.#tabStop) this.#tabStop.tabIndex = -1;
    element.tabIndex = 0;
    this.#tabStop = element;
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  #build(width, height) {
    const hadFocus = this.element.contains(document.activeElement);
    this.#cells = Array.from({ length: height }, (_, row) =>
      Array.from({ length: width }, (__, column) => makeCell(row, column)),
    );
    this.#looks = [];
    this.#notes = new Map();
    this.#marks = {};
    this.element.replaceChildren(...this.#cells.map(makeRow));
    byId("frame").style.setProperty("--columns", String(width));
    byId("frame").style.setProperty("--rows", String(height));
    this.#lastFocused = [0, 0];
    this.#setTabStop(this.#cells[0][0]);
    if (hadFocus) this.focus();
  }

  /**
   * @param {Shown} game
   * @returns {Set<HTMLElement>} the cells whose note came, went or changed
   */
  #takeNotes(game) {
    const before = this.#notes;
    this.#notes = new Map(
      game.notes.map(([row, column]) => [this.#cells[row][column], "question"]),
    );
    if (game.start) this.#notes.set(this.#cells[game.start[0]][game.start[1]], "start");
    const noted = [...before.keys(), ...this.#notes.keys()];
    return new Set(noted.filter((element) => before.get(element) !== this.#notes.get(element)));
  }

  /** @param {Cell} cell */
  #noteOn(cell) {
    const note = this.#notes.get(this.#cells[cell[0]][cell[1]]);
    return note && this.look(cell)[0] === "hidden" ? note : null;
  }

  /** @param {HTMLElement} element */
  #draw(element) {
    const cell = placeOf(element);
    const [state, number] = this.look(cell);
    setAttribute(element, "data-state", state);
    setAttribute(element, "data-number", number === null ? null : String(number));
    setAttribute(element, "data-note", this.#noteOn(cell));
    setAttribute(element, "aria-label", this.describe(cell));
    const written = number || (number === 0 && "claims" in this.element.dataset);
    setText(element, written ? String(number) : "");
  }

  /**
   * @param {Cell} cell
   * @param {number} reach
   */
  #around([row, column], reach) {
    return this.#cells
      .slice(Math.max(row - reach, 0), row + reach + 1)
      .flatMap((cells) => cells.slice(Math.max(column - reach, 0), column + reach + 1))
      .filter((element) => element.dataset.state === "hidden");
  }

  /** @param {Set<HTMLElement>} elements */
  #lift(elements) {
    for (const element of elements) {
      if (!this.#pressed.has(element)) element.removeAttribute("data-pressed");
    }
  }
}

/**
 * @param {HTMLElement} element
 * @returns {Cell}
 */
function placeOf(element) {
  return [Number(element.dataset.row), Number(element.dataset.column)];
}

/**
 * @param {number} row
 * @param {number} column
 */
function makeCell(row, column) {
  const cell = make("div");
  cell.className = "cell";
  cell.tabIndex = -1;
  cell.setAttribute("role", "gridcell");
  cell.setAttribute("data-row", String(row));
  cell.setAttribute("data-column", String(column));
  return cell;
}

/** @param {HTMLElement[]} cells */
function makeRow(cells) {
  const row = make("div", ...cells);
  row.className = "row";
  row.setAttribute("role", "row");
  return row;
}
