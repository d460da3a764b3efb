// The shapes of the server's messages. docs/protocol.md says what they mean.

/**
 * @typedef {{ id: string, name: string }} Player
 * @typedef {Player & { connected: boolean, sitting_out: boolean, ready: boolean, wins: number }} Member
 * @typedef {{ pegs: number, rule: string, start: string, goal: string, optimal: number }} Puzzle
 * @typedef {{ id: number, seq: number, position: string, remaining: number }} Progress
 */

/**
 * @typedef {object} Result
 * @property {number} place
 * @property {number} moves
 * @property {number} optimal
 * @property {number} time_ms
 * @property {boolean} ranked
 * @property {"too_fast" | "hidden" | null} unranked_reason
 * @property {boolean} timed_on_arrival
 */

/**
 * @typedef {object} AttemptDetails
 * @property {Player} player
 * @property {"playing" | "solved" | "resigned" | "timed_out"} status
 * @property {number} t
 * @property {number | null} began_at
 * @property {Result | null} result
 * @typedef {Progress & AttemptDetails} Attempt
 */

/**
 * @typedef {object} Race
 * @property {number} id
 * @property {string} key
 * @property {string} mode
 * @property {number} starts_at
 * @property {number | null} ends_at
 * @property {Puzzle} puzzle
 * @property {Attempt[]} attempts
 */

/**
 * @typedef {object} State
 * @property {"state"} type
 * @property {number} version
 * @property {number} now
 * @property {string | null} you
 * @property {string} host
 * @property {string} mode
 * @property {boolean} locked
 * @property {"lobby" | "countdown" | "running" | "finished"} phase
 * @property {number | null} rematch_at
 * @property {Member[]} players
 * @property {Race | null} race
 */

/**
 * @typedef {{ type: "ack", attempt: number, seq: number }} Ack
 * @typedef {{ type: "reject", attempt: number, seq: number, code: string }} Reject
 * @typedef {{ type: "progress", attempts: Progress[] }} ProgressMessage
 * @typedef {{ type: "error", code: string, message: string }} Refusal
 * @typedef {State | Ack | Reject | ProgressMessage | Refusal} RoomMessage
 * @typedef {{ type: "heartbeat" } | { type: "pong", sent: number, now: number }} Pulse
 */

/**
 * @typedef {{ rank: number, moves: number, time_ms: number, attempt: number }} Entry
 * @typedef {{ me: Entry | null, total: number }} Leaderboard
 */

export const CLOSE_NO_SUCH_ROOM = 4404;
export const CLOSE_OVER_LIMIT = 4429;
export const MAX_T = 2 ** 31 - 1;
