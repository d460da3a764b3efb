// The shapes of the server's messages. docs/protocol.md says what they mean.

/**
 * @typedef {{ id: string, name: string, kind: "guest" | "registered" | "computer" | "ghost" }} Player
 * @typedef {Player & { connected: boolean, sitting_out: boolean, ready: boolean, wins: number, disks: number }} Member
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
 * @property {"too_fast" | "hidden" | "hinted" | "practice" | "second_try" | "opponent" | null} unranked_reason
 * @property {boolean} timed_on_arrival
 */

/**
 * @typedef {object} AttemptDetails
 * @property {Player} player
 * @property {string} mode
 * @property {"playing" | "solved" | "resigned" | "timed_out"} status
 * @property {number} t
 * @property {number | null} began_at
 * @property {Result | null} result
 * @property {{ before: number, after: number } | null} rating
 * @typedef {Progress & AttemptDetails} Attempt
 */

/**
 * @typedef {object} Race
 * @property {number} id
 * @property {string} key
 * @property {string} mode
 * @property {number} starts_at
 * @property {number | null} ends_at
 * @property {string | null} step
 * @property {string | null} unranked_reason
 * @property {boolean} rated
 * @property {boolean} ended_by_host
 * @property {Puzzle} puzzle null until a scramble is revealed, which state.js fills in
 * @property {Record<string, Puzzle>} puzzles by mode, and filled in likewise
 * @property {Attempt[]} attempts
 * @property {boolean} counts
 * @property {number} racers
 * @property {number} finishers with any whose accounts have since been deleted
 */

/**
 * @typedef {object} Series
 * @property {number} races
 * @property {number} played
 * @property {{ player: string, points: number }[]} standings
 * @property {Player[]} absent
 */

/**
 * @typedef {object} State
 * @property {"state"} type
 * @property {number} version
 * @property {number} now
 * @property {string | null} you
 * @property {string | null} host
 * @property {string | null} stands_in_for
 * @property {string} code
 * @property {string} mode
 * @property {boolean} solo
 * @property {boolean} club
 * @property {number} club_version
 * @property {boolean} founded_club
 * @property {boolean} generated_names
 * @property {boolean} locked
 * @property {boolean} casual
 * @property {"off" | "choose" | "auto"} handicap
 * @property {boolean} rotate
 * @property {boolean} held
 * @property {string | null} runaway
 * @property {Series | null} series
 * @property {"lobby" | "countdown" | "running" | "finished"} phase
 * @property {number | null} rematch_at
 * @property {Member[]} players
 * @property {Player[]} removed
 * @property {Race | null} race
 */

/**
 * @typedef {{ type: "ack", attempt: number, seq: number, position?: string, remaining?: number }} Ack
 * @typedef {{ type: "reject", attempt: number, seq: number, code: string }} Reject
 * @typedef {{ type: "progress", attempts: Progress[] }} ProgressMessage
 * @typedef {{ type: "error", code: string, message: string }} Refusal
 * @typedef {{ type: "hint", attempt: number, position: string, move: string, plan: Aim[] }} Hint
 * @typedef {{ disk: number, to: string }} Aim
 * @typedef {{ type: "reaction", player: string, emoji: string }} Reaction
 * @typedef {State | Ack | Reject | Hint | Reaction | ProgressMessage | Refusal} RoomMessage
 * @typedef {{ type: "heartbeat" } | { type: "pong", sent: number, now: number }} Pulse
 */

/**
 * @typedef {{ rank: number, moves: number, time_ms: number, attempt: number }} Entry
 * @typedef {{ me: Entry | null, total: number, barred: boolean }} Leaderboard
 */

/**
 * @typedef {{ attempt: number, moves: number, time_ms: number }} BestRun
 * @typedef {{ attempt: number, moves: number, time_ms: number | null, dnf: string | null }} SessionRun
 * @typedef {{ of: number, current_ms: number | null, dnf: boolean, best_ms: number | null }} Average
 * @typedef {{ disk: number | null, remaining: number, t: number }} Checkpoint
 * @typedef {{ remaining: [t: number, remaining: number][], splits: Checkpoint[] }} Pace
 * @typedef {object} ModeRecord
 * @property {BestRun | null} fewest_moves
 * @property {BestRun | null} fastest
 * @property {Pace | null} pace
 * @property {Average[]} averages
 * @property {SessionRun[]} session
 */

/**
 * @typedef {object} OwnClub
 * @property {string} code
 * @property {string} name
 * @property {string | null} founded_in
 * @property {{ id: number, mode: string }[]} challenges
 * @property {{ rank: number, total: number, attempt: number } | null} place
 */

/**
 * @typedef {Pick<Attempt, "id" | "player" | "mode" | "status" | "seq" | "result">} PastAttempt
 * @typedef {{ starts_at: number, in_series: { race: number, races: number } | null, attempts: PastAttempt[] }} PastRace
 */

/**
 * @typedef {object} Review
 * @property {number} id
 * @property {Player} player
 * @property {string} mode
 * @property {Puzzle} puzzle
 * @property {{ seq: number, move: string, t: number, position: string, remaining: number, grade: "closer" | "no_closer" | "further" }[]} moves
 * @property {Record<number, string>} better the best move, by the seq of each move that was not
 * @property {Record<number, Aim[]>} plans why, for the first of those
 * @property {string[]} shortest_path
 * @property {{ player: Player, mode: string, optimal: number, remaining: [t: number, remaining: number][] }[]} rivals
 */

// Types only, so that no page has to fetch this file.
export {};
