// The list of games, a page at a time.

/** @import { Options } from "../types.js" */
/** @import { Entry, Page } from "./types.js" */
import { call } from "../api.js";
import { byId, make, setText, show } from "../dom.js";
import { t } from "../words.js";
import * as write from "./writing.js";

const PAGE_LENGTH = 25;
const FORMATS = ["evf", "rawvf", "mbf"];

export class GameList {
  /** @type {Page} */
  #page = { games: [], older: null };
  /** Where each page after the first began, up to the one that is shown. @type {string[]} */
  #trail = [];
  #query = new URLSearchParams();
  #turn = 0;
  #options;

  /** @param {Options} options */
  constructor(options) {
    this.#options = options;
    byId("newer").addEventListener("click", () => this.#leaf(this.#trail.slice(0, -1)));
    byId("older").addEventListener("click", () => {
      if (this.#page.older) this.#leaf([...this.#trail, this.#page.older]);
    });
  }

  /** @param {URLSearchParams} query A new one goes back to the first page. */
  async load(query) {
    const trail = String(query) === String(this.#query) ? this.#trail : [];
    this.#query = query;
    byId("csv", HTMLAnchorElement).search = String(query);
    await this.#fetch(trail);
  }

  show() {
    const { games, older } = this.#page;
    const head = (/** @type {string} */ name) => t(`game.history.columns.${name}`);
    write.fillTable(
      byId("games"),
      [
        [head("date"), "date", (game) => write.link(addressOf(game), ...when(game))],
        [head("level"), "level", (game) => this.#levelAndNotes(game)],
        [head("result"), "outcome", outcome],
        [head("time"), "figure time", (game) => write.result(game, game, this.#options)],
        [head("bbbv"), "figure wide", solved],
        [head("speed"), "figure speed", (game) => write.number(game.bbbv_per_second, 2)],
        [head("ioe"), "figure wide", (game) => write.number(game.ioe, 2)],
        [head("mistakes"), "figure mistakes", (game) => write.number(game.mistakes)],
        [t("web.history.list.save"), "files", downloads],
      ],
      games,
    );
    show("games", games.length > 0);
    show("no-games", games.length === 0);
    show("paging", older !== null || this.#trail.length > 0);
    byId("newer", HTMLButtonElement).disabled = this.#trail.length === 0;
    byId("older", HTMLButtonElement).disabled = older === null;
    setText(byId("page-number"), t("web.history.list.page", { count: this.#trail.length + 1 }));
  }

  /** @param {string[]} trail */
  async #leaf(trail) {
    await this.#fetch(trail);
    byId("games-title").focus(); // The new page is read from its top.
  }

  /** @param {string[]} trail */
  async #fetch(trail) {
    const turn = ++this.#turn;
    const query = new URLSearchParams([...this.#query, ["limit", String(PAGE_LENGTH)]]);
    for (const start of trail.slice(-1)) query.set("before", start);
    const page = await call("GET", `/history?${query}`);
    if (turn !== this.#turn) return; // Something else has been asked for since.
    [this.#page, this.#trail] = [page, trail];
    this.show();
  }

  /** @param {Entry} game */
  #levelAndNotes(game) {
    const notes = game.marks
      .filter((mark) => mark !== game.source)
      .map((mark) => t(`game.history.marks.${mark}`));
    if (game.flagless && game.status === "won") {
      notes.unshift(t("web.history.list.flagless").toLowerCase());
    }
    // A name in right-to-left script must not reorder what is around it.
    const name = game.player ? [make("bdi", game.player), notes.length ? t("game.comma") : ""] : [];
    const small = make("small", ...name, notes.join(t("game.comma")));
    return make("span", write.level(game, this.#options), " ", small);
  }
}

/** @param {Entry} game */
function addressOf({ id, board, seconds }) {
  if (board) return `/?board=${board}`;
  return seconds === null ? `/?game=${encodeURIComponent(id)}` : write.replayAddress(id);
}

/** @param {Entry} game */
function when({ played_at }) {
  return [write.day(played_at), " ", make("small", write.timeOfDay(played_at))];
}

/** @param {Entry} game */
function outcome({ board, cause, status }) {
  const key = board ? "web.history.list.board" : `game.history.status.${cause ?? status}`;
  const words = make("span", t(key));
  words.dataset.outcome = cause ?? status;
  return words;
}

/** @param {Entry} game */
function solved({ bbbv, bbbv_solved }) {
  return bbbv === bbbv_solved ? write.number(bbbv) : `${bbbv_solved}/${bbbv}`;
}

/** @param {Entry} game */
function downloads({ id, board, seconds }) {
  const formats = board ? ["mbf"] : seconds === null ? [] : FORMATS;
  const links = formats.map((format) => {
    const name = format.toUpperCase();
    const link = write.link(`/api/games/${encodeURIComponent(id)}/export.${format}`, name);
    return Object.assign(link, {
      download: "",
      ariaLabel: t("web.history.list.save-as", { format: name }),
    });
  });
  return make("span", ...links);
}
