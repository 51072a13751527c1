// The list of games, a page at a time.

/** @import { Saved } from "../router.js" */
/** @import { Column } from "../shared/table.js" */
/** @import { HistoryPage, PastGame } from "../types.js" */
import { addressOf } from "../address.js";
import { call } from "../api.js";
import { byId, make, makeSvg, setText, show } from "../dom.js";
import { t } from "../i18n.js";
import { on } from "../lifetime.js";
import { offerDownload } from "../shared/downloads.js";
import { dateText, numberText, resultText, setupText } from "../shared/format.js";
import { afterMarking } from "../shared/marking.js";
import { fillTable } from "../shared/table.js";
import { term } from "../shared/terms.js";
import { listFilter, setupFilter } from "./filters.js";
import { listenToOwnBoxes, ownBox, showOwnBoxes } from "./owning.js";
import { isRace, offerToSave } from "./saving.js";

const PAGE_LENGTH = 25;

export class GameList {
  /** @type {HistoryPage} */
  #page = { games: [], older: null, sealed: [], mine: [] };
  /**
   * The filter in use, and the cursor of each page after the first, up to the one on show.
   * @type {{filter: string, cursors: string[]}}
   */
  #paging;
  /** The cursors of the page that was last asked for, which may still be on its way. */
  #wanted;
  #latestRequest = 0;
  /** The filter under which Older was clicked, if its first page had not yet arrived. */
  #filterOfEarlyClick = "";

  /** @param {Saved} saved keeps the page that is on show, so that Back returns to it */
  constructor(saved) {
    this.#paging = saved.paging ??= { filter: "", cursors: [] };
    this.#wanted = this.#paging.cursors;
    on("newer", "click", () => this.#turnPage(this.#paging.cursors.slice(0, -1)));
    on("older", "click", () => this.#turnToOlder());
    on("games", "click", ({ target }) => target instanceof Element && this.#clickOn(target));
    listenToOwnBoxes(() => this.#page);
  }

  /** Shows the games that the filters pick, from the first page if the filters have changed. */
  async load(cursors = this.#wanted) {
    const [request, filter] = [++this.#latestRequest, listFilter()];
    if (JSON.stringify(filter) !== this.#paging.filter) cursors = [];
    this.#wanted = cursors;
    offerDownload("csv", "GET /history.csv", filter);
    const query = { ...filter, limit: PAGE_LENGTH, before: cursors.at(-1) };
    const page = await afterMarking(() => call("GET /history", query));
    if (request !== this.#latestRequest) return; // Another page has been asked for since.
    this.#page = page;
    Object.assign(this.#paging, { filter: JSON.stringify(filter), cursors });
    this.show();
    const wasClickedEarly = this.#filterOfEarlyClick === this.#paging.filter;
    this.#filterOfEarlyClick = "";
    if (wasClickedEarly) this.#turnToOlder();
  }

  show() {
    const { games, older, sealed } = this.#page;
    const pageNumber = this.#paging.cursors.length + 1;
    fillTable(byId("games"), columns(sealed), games);
    show("games", games.length > 0);
    show("no-games", games.length === 0);
    show("paging", older !== null || pageNumber > 1);
    byId("newer", HTMLButtonElement).disabled = pageNumber === 1;
    byId("older", HTMLButtonElement).disabled = older === null;
    setText("page-number", t("web.history.list.page", { count: pageNumber }));
    showOwnBoxes(this.#page);
  }

  /**
   * A click on a row's button offers to save its game. Anywhere else, it follows the row's link.
   * @param {Element} target
   */
  #clickOn(target) {
    const row = target.closest("tbody tr");
    if (!(row instanceof HTMLTableRowElement) || target.closest("a, label")) return;
    const game = this.#page.games[row.sectionRowIndex];
    if (target.closest("button")) offerToSave(game, this.#page.sealed.includes(game.id));
    else if (getSelection()?.isCollapsed) row.querySelector("a")?.click(); // Or text was selected.
  }

  /** The cursor to the next page comes with a page, so after a new filter it has to be waited for. */
  #turnToOlder() {
    const filter = JSON.stringify(listFilter());
    if (filter !== this.#paging.filter) this.#filterOfEarlyClick = filter;
    else if (this.#page.older) this.#turnPage([...this.#paging.cursors, this.#page.older]);
  }

  /** @param {string[]} cursors */
  async #turnPage(cursors) {
    await this.load(cursors);
    byId("games-title").focus(); // The new page is read from its top.
  }
}

/**
 * @param {string[]} sealed the ids of the games whose board is still secret
 * @returns {Column<PastGame>[]}
 */
function columns(sealed) {
  const heading = (/** @type {string} */ name) => t(`game.history.columns.${name}`);
  const save = make("span", { class: "visually-hidden" }, t("web.history.list.save"));
  return [
    [heading("date"), "date", (game) => dateLink(game, sealed.includes(game.id))],
    [heading("level"), "level", (game) => levelAndNotes(game, sealed.includes(game.id))],
    [heading("result"), "outcome", outcome],
    [heading("time"), "figure time", (game) => resultText(game, game.seconds, game.errors)],
    [
      term("mistakes", t("web.history.list.risks")),
      "figure mistakes",
      (game) => numberText(game.mistakes),
    ],
    [term("3bv", heading("bbbv")), "figure wide", solved],
    [
      term("3bv-per-second", heading("speed")),
      "figure speed",
      (game) => numberText(game.bbbv_per_second, 2),
    ],
    [term("ioe", heading("ioe")), "figure wide", (game) => numberText(game.ioe, 2)],
    [save, "files", saveButton],
  ];
}

/**
 * Links to a game's replay if it has one that can be watched, and otherwise to its board.
 * @param {PastGame} game
 * @param {boolean} isSealed
 */
function dateLink({ id, board, seconds, played_at }, isSealed) {
  const path = board || seconds === null || isSealed ? "" : "replay";
  const href = addressOf(path, board ? { board } : { game: id });
  const time = make("small", dateText(played_at, { timeStyle: "short" }));
  const isThisYear = new Date(played_at).getFullYear() === new Date().getFullYear();
  const day = dateText(played_at, isThisYear ? { month: "short", day: "numeric" } : undefined);
  return make("a", { href }, day, " ", time);
}

/**
 * @param {PastGame} game
 * @param {boolean} isSealed
 */
function levelAndNotes(game, isSealed) {
  const marks = game.marks.filter((mark) => mark !== setupFilter().source);
  const notes = marks.map((mark) => t(`game.history.marks.${mark}`));
  if (game.flagless && game.status === "won") {
    notes.unshift(t("web.history.list.flagless").toLowerCase());
  }
  if (isSealed && isRace(game)) notes.push(t("web.room.sealed"));
  else if (isSealed) notes.unshift(t("web.history.list.sealed"));
  // <bdi> keeps a name that is written right to left from reordering the words around it.
  const name = game.player ? [make("bdi", game.player), notes.length ? t("game.comma") : ""] : [];
  const small = make("small", ...name, notes.join(t("game.comma")));
  return make("span", setupText(game), " ", small, " ", ownBox(game));
}

/** @param {PastGame} game */
function outcome({ abandoned, board, cause, status }) {
  const key = board ? "web.history.list.board" : `game.history.status.${cause ?? status}`;
  const words = t(abandoned ? "game.history.status.abandoned" : key);
  return make("span", { "data-outcome": cause ?? status }, words);
}

/** @param {PastGame} game */
function solved({ bbbv, bbbv_solved }) {
  return bbbv === bbbv_solved ? numberText(bbbv) : `${bbbv_solved}/${bbbv}`;
}

/** @param {PastGame} game */
function saveButton({ board, seconds }) {
  if (!board && seconds === null) return ""; // A file would show the mines of a game in play.
  const shape = makeSvg("path", { d: "M10 3.5v9m-3.5-3.5L10 12.5 13.5 9M4 16.5h12" });
  const icon = makeSvg("svg", { class: "icon", viewBox: "0 0 20 20", "aria-hidden": true }, shape);
  const name = t("web.history.save.title");
  return make("button", { class: "quiet", "aria-label": name, title: name }, icon);
}
