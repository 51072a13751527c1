// What the player has chosen to see. It is kept in the address, so that Back returns to it.

/** @import { Options, Setup } from "../types.js" */
import { byId, setParameter } from "../dom.js";
import { t } from "../words.js";
import * as write from "./writing.js";

const SETUP_PARTS = /** @type {const} */ (["size", "rules", "boards", "difficulty"]);

/** @param {string} name */
export function chosen(name) {
  return new URLSearchParams(location.search).get(name);
}

/** The source and the level, as the API takes them. */
export function setupQuery() {
  const query = new URLSearchParams({ source: chosen("source") ?? "played" });
  const parts = chosen("level")?.split("_") ?? [];
  SETUP_PARTS.forEach((name, at) => parts[at] && query.set(name, parts[at]));
  return query;
}

/** Those, and the filters of the list. */
export function gamesQuery() {
  const query = setupQuery();
  for (const name of ["status", "flagless"]) {
    const value = chosen(name);
    if (value) query.set(name, value);
  }
  for (const [name, daysLater] of Object.entries({ since: 0, until: 1 })) {
    const midnight = new Date(`${chosen(name)}T00:00`);
    midnight.setDate(midnight.getDate() + daysLater);
    if (!Number.isNaN(midnight.getTime())) query.set(name, String(midnight.getTime()));
  }
  return query;
}

/** @param {{games: () => void, list: () => void, plots: () => void}} changed */
export function listenToChoices(changed) {
  for (const id of ["source", "span", "measure"]) {
    for (const button of byId(id).querySelectorAll("button")) {
      button.addEventListener("click", () => {
        setParameter(id, button.value);
        if (id !== "source") return changed.plots();
        setParameter("level", null);
        changed.games();
      });
    }
  }
  for (const id of ["level", "status", "since", "until"]) {
    const field = /** @type {HTMLInputElement | HTMLSelectElement} */ (byId(id));
    field.value = chosen(id) ?? "";
    field.addEventListener("change", () => {
      setParameter(id, field.value || null);
      changed[id === "level" ? "games" : "list"]();
    });
  }
  const flagless = byId("flagless", HTMLInputElement);
  flagless.checked = chosen("flagless") === "true";
  flagless.addEventListener("change", () => {
    setParameter("flagless", flagless.checked ? "true" : null);
    changed.list();
  });
}

/**
 * @param {string} id of a group of buttons
 * @param {string} value
 */
export function press(id, value) {
  for (const button of byId(id).querySelectorAll("button")) {
    button.setAttribute("aria-pressed", String(button.value === value));
  }
}

/**
 * @param {Setup[]} setups
 * @param {Options} options
 */
export function offerLevels(setups, options) {
  const list = byId("level", HTMLSelectElement);
  const levels = setups.map((setup) => {
    const key = SETUP_PARTS.flatMap((name) => setup[name] ?? []).join("_");
    return new Option(write.level(setup, options), key);
  });
  const wanted = [new Option(t("web.history.all-levels"), ""), ...levels];
  // Replacing them would close the list under a player who is choosing from it.
  const isSame = wanted.every((option, at) => option.isEqualNode(list.options[at]));
  if (!isSame || wanted.length !== list.length) list.replaceChildren(...wanted);
  list.value = chosen("level") ?? "";
}
