// The one place where the page says that something went wrong.

import { connection, Refusal } from "./api.js";
import { byId, setText, show } from "./dom.js";
import { t } from "./words.js";

/** @param {string | null} message null takes the last one away */
export function showProblem(message) {
  setText(byId("problem"), message ?? "");
  show("problem", message !== null);
}

/** Any refusal that its caller does not handle ends up in front of the player. */
export function watchForRefusals() {
  byId("problem").addEventListener("click", () => showProblem(null));
  /**
   * @param {Event} event
   * @param {unknown} error
   */
  function report(event, error) {
    if (!(error instanceof Refusal)) return;
    event.preventDefault();
    showProblem(error.message);
  }
  addEventListener("unhandledrejection", (event) => report(event, event.reason));
  addEventListener("error", (event) => report(event, event.error));
}

/** Needs the messages, so it cannot be the first thing that the page does. */
export function watchConnection() {
  connection.addEventListener("offline", () => showProblem(t("web.offline")));
  connection.addEventListener("online", () => showProblem(null));
}
