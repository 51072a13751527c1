// The shapes of a review and a replay, as described at /openapi.json.

/** @import { Action, Cell, Setup } from "../types.js" */

/**
 * @typedef {object} Step
 * @property {number} number
 * @property {number} move
 * @property {number} ms
 * @property {Cell} cell
 * @property {number} risk
 * @property {string} verdict
 * @property {boolean} exploded
 * @property {Cell[]} wrong_flags
 * @property {"player" | "bot" | "copied"} by
 * @property {boolean} is_mistake
 * @property {string} remark
 */

/**
 * @typedef {object} Figures
 * @property {number} elapsed_ms
 * @property {number | null} estimated_ms
 * @property {number} bbbv
 * @property {number} bbbv_solved
 * @property {number | null} bbbv_per_second
 * @property {number | null} ioe
 * @property {number | null} correctness
 * @property {number} left
 * @property {number} right
 * @property {number} chord
 * @property {number} openings
 * @property {number} islands
 * @property {number} zini
 */

/**
 * @typedef {object} Review
 * @property {string} sentence
 * @property {"won" | "lost" | "unfinished"} outcome
 * @property {Figures} figures
 * @property {Step[]} steps
 */

/** @typedef {[ms: number, action: Action, cell: Cell, changed: number[], looks: string, counter: number]} Frame */
/** @typedef {[ms: number, kind: string, x: number, y: number]} Point */

/**
 * @typedef {object} Replay
 * @property {Setup} setup
 * @property {number} width
 * @property {number} height
 * @property {number} mines
 * @property {Cell | null} start
 * @property {string} player
 * @property {Frame[]} frames
 * @property {[ms: number, solved: number][]} progress
 * @property {[start: number, end: number, move: number][]} hesitations
 * @property {Point[]} track
 * @property {number} cell_px
 */

export {};
