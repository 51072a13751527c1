// A slow search for a board: its progress over the board, and cancelling it.

import { call } from "./api.js";
import { byId, show } from "./dom.js";

const POLL_MS = 200;

/** @type {string | null} */
let searching = null;

/**
 * @template T
 * @param {string} gameId
 * @param {Promise<T>} answer to a first move
 */
export async function watchSearch(gameId, answer) {
  searching = `/games/${gameId}/search`;
  const path = searching;
  const timer = setInterval(async () => {
    const { spent } = await call("GET", path);
    if (searching !== path || spent === null) return;
    byId("search-progress", HTMLProgressElement).value = spent;
    if (!byId("search").hidden) return;
    show("search", true);
    byId("cancel-search").focus();
  }, POLL_MS);
  try {
    return await answer;
  } finally {
    clearInterval(timer);
    searching = null;
    show("search", false);
  }
}

export function cancelSearch() {
  if (searching) call("DELETE", searching);
}
