// The shapes that the server sends, as described at /openapi.json.

/** @typedef {[row: number, column: number]} Cell */
/** @typedef {[state: string, number: number | null]} Look */
/** @typedef {"open" | "flag" | "chord"} Action */

/**
 * @typedef {object} Setup
 * @property {string} size
 * @property {string} rules
 * @property {string} boards
 * @property {number | null} difficulty
 */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {"ready" | "playing" | "won" | "lost"} status
 * @property {string[]} looks
 * @property {Setup} setup
 * @property {number} width
 * @property {number} height
 * @property {number} mines
 * @property {number} counter
 * @property {number} found
 * @property {number} errors
 * @property {Cell[]} notes
 * @property {Cell | null} start
 * @property {number} elapsed_ms
 * @property {boolean} paused
 * @property {string[]} marks
 * @property {boolean} recording
 * @property {string | null} remark
 * @property {{day: string, level: string, sealed: boolean} | null} daily
 * @property {string} [board]
 */

/**
 * @typedef {object} Best
 * @property {string} game
 * @property {Setup} setup
 * @property {number} elapsed_ms
 * @property {number} errors
 * @property {number} ended_at
 */

/**
 * @typedef {object} Rules
 * @property {boolean} claims
 * @property {boolean} chords
 * @property {string[]} boards
 * @property {boolean} by_difficulty
 * @property {boolean} protects_first_move
 */

/**
 * @typedef {object} Options
 * @property {Record<string, Rules>} rules
 * @property {Record<string, string>} sizes
 * @property {Record<string, number>} difficulties
 * @property {Setup} evil
 * @property {number} longest_side
 * @property {Record<string, string>} languages
 * @property {Record<string, Look>} looks
 * @property {boolean} hosted
 */

/**
 * @typedef {object} Settings
 * @property {string} lang
 * @property {string} look
 * @property {number} cell_size
 * @property {boolean} click_chords
 * @property {boolean} question_marks
 * @property {string} rules
 * @property {string} size
 * @property {string} boards
 * @property {string} survey_size
 * @property {number} difficulty
 * @property {string | null} game
 */

/**
 * @typedef {object} Lesson
 * @property {"safe" | "mine" | "guess"} kind
 * @property {string} opening
 * @property {Cell[]} cells
 * @property {Cell | null} choice
 * @property {string} where
 * @property {Cell[]} clues
 * @property {{text: string, cells: Cell[]}[]} steps
 * @property {Cell[]} mines
 * @property {Cell[]} wrong_flags
 * @property {[Cell, string][]} letters
 */

/** @typedef {{probabilities: (number | null)[][], exact: boolean}} Odds */

export {};
