// "These recordings are mine": the mark by which the mistakes of imported games become puzzles.

import { call } from "../api.js";
import { unlessLeft } from "../lifetime.js";

/** Many more ids than this would not fit in one request. */
const IDS_AT_ONCE = 1000;

/** @type {Promise<unknown>} */
let latest = Promise.resolve();

/**
 * Says whether recordings are the player's own. Each call waits for the one before, so that the
 * last click is the one that stays, and goes on if the player leaves the screen.
 * @param {boolean} mine
 * @param {string[]} [ids] of the recordings; all of them if left out
 */
export function markRecordings(mine, ids) {
  const send = () => Promise.all(batchesOf(ids).map((games) => mark({ mine, games })));
  return (latest = latest.then(send, send));
}

/**
 * Returns an answer that was read after every mark so far had been stored. If the player marks a
 * recording while the answer is on its way, it asks again.
 * @template T
 * @param {() => Promise<T>} ask
 */
export async function afterMarking(ask) {
  for (;;) {
    const awaited = latest;
    await unlessLeft(Promise.allSettled([awaited]));
    const answer = await ask();
    if (awaited === latest) return answer;
  }
}

/** @param {{mine: boolean, games?: string[]}} body */
function mark(body) {
  return call("POST /training/recordings", { body }, { outlivesScreen: true });
}

/** @param {string[]} [ids] */
function batchesOf(ids) {
  if (!ids) return [undefined];
  const length = Math.ceil(ids.length / IDS_AT_ONCE);
  return Array.from({ length }, (_, at) => ids.slice(at * IDS_AT_ONCE, (at + 1) * IDS_AT_ONCE));
}
