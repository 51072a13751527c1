// The leaderboards. Which one is on show is kept in the address, so that it can be linked to.

/** @import { Options } from "../types.js" */
/** @import { Column } from "../history/writing.js" */
/** @import { Leaderboard, Place } from "./types.js" */
import { call } from "../api.js";
import { byId, make, setAttribute, setParameter, setText, show } from "../dom.js";
import { day as dateText, fillTable, link, replayAddress } from "../history/writing.js";
import { dayText, secondsText, t } from "../words.js";

const DAY_MS = 86_400_000;

export class Leaders {
  #options;
  #today = "";
  #turn = 0;
  #shown = "";

  /** @param {Options} options */
  constructor(options) {
    this.#options = options;
    for (const name of ["span", "level"]) {
      for (const button of byId(name).querySelectorAll("button")) {
        button.addEventListener("click", () => this.#choose(name, button.value));
      }
    }
    const kind = byId("kind", HTMLSelectElement);
    kind.addEventListener("change", () => this.#choose("kind", kind.value));
    byId("earlier").addEventListener("click", () => this.#leaf(-1));
    byId("later").addEventListener("click", () => this.#leaf(1));
  }

  /** @param {string} today */
  async load(today) {
    this.#today = today;
    const turn = ++this.#turn;
    const [isDaily, level, day] = [pressed("span") === "day", pressed("level"), this.#day];
    const [rules, boards] = this.#offerKinds().split("_");
    const path = isDaily
      ? `/leaderboards/daily/${level}?day=${day}`
      : `/leaderboards/all-time/${level}?rules=${rules}&boards=${boards}`;
    /** @type {Leaderboard} */
    const board = await call("GET", path);
    if (turn !== this.#turn) return; // Something else has been asked for since.
    const isSealed = isDaily && day === today;
    show("days", isDaily);
    show("kind", !isDaily);
    setText(byId("day"), dayText(day));
    setAttribute(byId("later"), "aria-disabled", String(day === today));
    show("leaders", board.players > 0);
    show("nobody", board.players === 0);
    show("needs-name", board.own !== null && board.own.name === null);
    const count = board.players ? `${t("web.leaders.count", { count: board.players })} · ` : "";
    const note = t(isSealed ? "web.leaders.today-note" : "web.leaders.note");
    setText(byId("leaders-note"), count + note);
    const written = JSON.stringify([path, board, document.documentElement.lang]);
    if (written !== this.#shown) fill(board, { dated: !isDaily, watchable: !isSealed });
    this.#shown = written;
  }

  get #day() {
    const asked = chosen("day");
    const isDay = new Date(asked).toJSON()?.slice(0, 10) === asked && asked > "2000";
    return isDay && asked < this.#today ? asked : this.#today;
  }

  /**
   * @param {string} name
   * @param {string | null} value
   */
  #choose(name, value) {
    setParameter(name, value);
    this.load(this.#today);
  }

  /** @param {number} days */
  #leaf(days) {
    const day = new Date(Date.parse(this.#day) + days * DAY_MS).toJSON().slice(0, 10);
    this.#choose("day", day < this.#today ? day : null);
  }

  /** Each rule set and kind of board is ranked apart. Gives the chosen pair. */
  #offerKinds() {
    const kinds = Object.entries(this.#options.rules).flatMap(([rules, { boards, claims }]) =>
      (claims ? [] : boards).map((kind) => {
        const names = [t(`game.rules.${rules}.name`), t(`game.boards.${kind}.name`)];
        return new Option(names.join(" · "), `${rules}_${kind}`);
      }),
    );
    const list = byId("kind", HTMLSelectElement);
    if (list.options[0]?.text !== kinds[0].text) list.replaceChildren(...kinds);
    list.value = (kinds.find(({ value }) => value === chosen("kind")) ?? kinds[0]).value;
    return list.value;
  }
}

/** @param {string} name */
function chosen(name) {
  return new URLSearchParams(location.search).get(name) ?? "";
}

/**
 * Press the button of a group that the address names, or else its first, and give its value.
 * @param {string} name
 */
function pressed(name) {
  const buttons = [...byId(name).querySelectorAll("button")];
  const picked = buttons.find(({ value }) => value === chosen(name)) ?? buttons[0];
  for (const button of buttons) setAttribute(button, "aria-pressed", String(button === picked));
  return picked.value;
}

/**
 * @param {Leaderboard} board
 * @param {{dated: boolean, watchable: boolean}} kind
 */
function fill({ places, own }, { dated, watchable }) {
  const rows = own && own.rank > places.length ? [...places, own] : places;
  /** @type {Column<Place>[]} */
  const columns = [
    [t("web.leaders.rank"), "rank", ({ rank }) => make("span", String(rank))],
    [t("web.leaders.player"), "name", nameOf],
    [t("game.history.columns.time"), "figure", ({ elapsed_ms }) => secondsText(elapsed_ms, 3)],
  ];
  if (dated) {
    columns.push([t("game.history.columns.date"), "figure wide", (one) => dateText(one.ended_at)]);
  }
  if (watchable) columns.push([t("web.leaders.replay"), "figure", replayOf]);
  const table = byId("leaders", HTMLTableElement);
  fillTable(table, columns, rows);
  rows.forEach(({ rank, is_own }, at) => {
    const line = table.tBodies[0].rows[at];
    line.dataset.rank = String(rank);
    line.toggleAttribute("data-own", is_own);
  });
}

/** @param {Place} place */
function nameOf({ name, is_own }) {
  // Set apart, so that a name written right to left cannot reorder what is around it.
  const shown = name === null ? make("i", t("web.leaders.anonymous")) : make("bdi", name);
  return make("span", shown, ...(is_own ? [" ", make("small", t("web.leaders.you"))] : []));
}

/** @param {Place} place */
function replayOf({ game, name, elapsed_ms }) {
  if (!game) return "";
  const facts = { name: name ?? t("web.leaders.anonymous"), time: secondsText(elapsed_ms, 3) };
  const watch = link(replayAddress(game), t("web.leaders.watch"));
  return Object.assign(watch, { ariaLabel: t("web.leaders.watch-of", facts) });
}
