// The one place where the page says that something went wrong.

import { connection, Refusal } from "./api.js";
import { byId, setText, show } from "./dom.js";
import { t } from "./words.js";

/**
 * @param {string | null} message null takes the last one away
 * @param {string} [code] its cause, which may have a way out
 */
export function showProblem(message, code) {
  setText(byId("problem-text"), message ?? "");
  document.getElementById("play-fair")?.toggleAttribute("hidden", code !== "no-board-found");
  document.getElementById("to-account")?.toggleAttribute("hidden", code !== "join-first");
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
    showProblem(error.message, error.code);
  }
  addEventListener("unhandledrejection", (event) => report(event, event.reason));
  addEventListener("error", (event) => report(event, event.error));
}

/**
 * Needs the messages, so it cannot be the first thing that the page does.
 * @param {{hosted: boolean}} options
 */
export function watchConnection({ hosted }) {
  const offline = () => showProblem(t(hosted ? "web.reconnecting" : "web.offline"));
  connection.addEventListener("offline", offline);
  connection.addEventListener("online", () => showProblem(null));
}
