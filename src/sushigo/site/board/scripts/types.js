// @ts-check
/** What sushigo.site.board.display sends. */

/**
 * @typedef {object} Position
 * @property {import("../../core/scripts/rules-picker.js").Rules} rules
 * @property {number} seat
 * @property {number} round
 * @property {string[]} hand
 * @property {string[][]} tables
 * @property {number[]} scores
 * @property {string[][]} desserts
 * @property {(string[] | null)[]} known_hands
 * @property {number[][]} uramaki
 * @property {string[]} discards
 * @property {string[]} spent
 */

/** @typedef {{position: Position, editing: boolean, steps: [number, string[][], boolean][], at: number}} Board */
/** @typedef {{seat: number, move: string[], name: string, cards: string[]}} Pick */
/** @typedef {{round: number, turn: number, over: boolean, parent: number | null, guessed: boolean, picks: Pick[]}} Node */
/** @typedef {{seat: number, hidden: boolean, moves: string[][], words: Record<string, Pick>}} Waiting */

/**
 * @typedef {object} Keys
 * @property {string[]} cards
 * @property {string[]} on_tables
 * @property {string[]} desserts
 * @property {number[]} places
 * @property {boolean} leaving Whether cards can leave a table during a round.
 * @property {number} rounds
 * @property {number[][]} sizes Of each hand, by turn and seat.
 * @property {number} next
 * @property {number} before
 */

/**
 * @typedef {object} Here
 * @property {"hand" | "drawn" | "moves" | "over"} asks
 * @property {number} wanted
 * @property {boolean} advice
 * @property {any} tables
 * @property {string[]} news
 * @property {number[]} winners
 * @property {Position | null} written
 * @property {Waiting[]} waiting
 */

/**
 * @typedef {object} Shown The last three are there unless the board is being written.
 * @property {Board} board
 * @property {string} link
 * @property {Keys} keys
 * @property {string[]} names
 * @property {{text: string, field: string, seat: number} | null} problem
 * @property {Node[]} nodes
 * @property {Here} here
 * @property {string[]} notes
 */

export {};
