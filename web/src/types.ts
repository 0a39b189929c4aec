// The API's objects, as public/openapi.json describes them.

/** The version of the notation that new games are in. */
export const NOTATION = 2;

export type Flags = Record<string, string>;

export interface MoveEntry {
  move?: string;
  gesture?: string;
  chance?: string[];
}

/** Everything that the server needs to replay a game. */
export interface Game {
  game: string;
  flags: Flags;
  start: string;
  seed: string;
  moves: MoveEntry[];
  /** The version of the notation that the start and the moves are in. */
  notation?: number;
  /** If this is given, the player to move after the last move has forfeited, for this cause. */
  forfeit?: string;
}

export interface Ply {
  seat: number;
  move: string;
  chance?: string[];
  /** How the move was drawn, in a game whose drawing depends on that. */
  gesture?: string;
}

export interface Table<Scene = unknown, Last = unknown> {
  game: string;
  flags: Flags;
  start: string;
  notation: number;
  position: string;
  seats: number;
  seat_names: string[];
  /** The name that these rules and this board are known by, such as Cram. */
  variant?: string;
  /** Short phrases that name the rules in force. */
  rule_names: string[];
  /** Sentences that state the rules in force. */
  rule_summary: string[];
  mover: number;
  over: boolean;
  winner: number | null;
  /** Why the game ended, if the position does not show it. */
  cause?: string;
  /** A sentence that says why the game ended as it did. */
  reason?: string;
  example_move?: string;
  moves: Ply[];
  scene: Scene;
  last?: Last;
}

export interface Verdict {
  outcome: "win" | "loss" | "draw" | "unknown" | "chance";
  win_probability?: number;
}

export interface QuantumTrace {
  program: string[];
  qubits: number;
  energies: number[];
  amplitudes: { success: number }[];
  move: string;
}

export interface Decision extends Partial<Verdict> {
  move: string;
  quantum?: QuantumTrace;
}

export interface AnalysedMove extends Verdict {
  move: string;
}

export interface Analysis extends Verdict {
  best_move: string | null;
  suggested_move?: string;
  warnings?: string[];
  basis: string;
  reason?: string;
  limit?: "time" | "memory" | "cancelled";
  nodes: number;
  seconds: number;
  moves: AnalysedMove[];
}

export interface Job<Result> {
  id: string;
  state: "queued" | "running" | "done" | "failed" | "cancelled";
  nodes: number;
  seconds: number;
  result?: Result;
  error?: string;
}

export interface GameListing {
  name: string;
  flags: { name: string; takes_value: boolean; help: string; choices: string[] }[];
  views: { name: string; help: string }[];
  players: string[];
}
