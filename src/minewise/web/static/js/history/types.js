// What the history and statistics routes answer.

/** @import { Setup } from "../types.js" */

/**
 * @typedef {Setup & {
 *   id: string,
 *   status: "ready" | "playing" | "won" | "lost",
 *   source: string,
 *   played_at: number,
 *   seconds: number | null,
 *   errors: number | null,
 *   marks: string[],
 *   player: string | null,
 *   board: string | null,
 *   bbbv: number | null,
 *   bbbv_solved: number | null,
 *   bbbv_per_second: number | null,
 *   ioe: number | null,
 *   flagless: boolean,
 *   mistakes: number | null,
 *   cause: "mistake" | "luck" | null,
 * }} Entry
 */

/** @typedef {{games: Entry[], older: string | null}} Page */

/**
 * @typedef {object} Totals
 * @property {number} games
 * @property {number} wins
 * @property {number} losses
 * @property {number | null} win_rate
 * @property {number} lost_to_mistake
 * @property {number} lost_to_luck
 * @property {number} mistakes
 * @property {number} seconds
 * @property {number | null} mean_seconds
 * @property {number | null} mean_bbbv_per_second
 */

/** @typedef {{streak: number | null, longest_streak: number | null}} Streak */
/** @typedef {{game: string, seconds: number, errors: number, bbbv_per_second: number}} Best */
/** @typedef {Setup & Totals & Streak & {records: Record<string, Best | null>}} Level */

/**
 * @typedef {Totals & Streak & {
 *   levels: Level[],
 *   months: (Totals & {month: string})[],
 *   setups: Setup[],
 *   waiting: number,
 * }} Stats
 */

export {};
