// The API's objects that only the explorer uses, as public/openapi.json describes them.
import type { AnalysedMove, Analysis, Flags, Job, QuantumTrace, Verdict } from "../types";

export interface SharedJob<Result> extends Job<Result> {
  estimated_share_done?: number;
  yielded?: boolean;
}

export interface RankedMove extends AnalysedMove {
  /** A guess at the mover's expected score, from 0 to 1. */
  score?: number;
  /** The move itself, and those that are expected to follow. */
  line?: string[];
}

export interface Ranking extends Analysis {
  moves: RankedMove[];
}

export interface View {
  pairing?: string[][] | null;
  quantum?: QuantumTrace;
  limit?: string;
}

export interface Features {
  record_formats: string[];
  swap2: { prompt: string; is_choice: boolean } | null;
}

export interface ScoredVerdict extends Verdict {
  score?: number;
}

/** Both verdicts are for the player who moved. Players and moves count from 1. */
export interface ReviewedMove extends ScoredVerdict {
  player: number;
  move: string;
  before: ScoredVerdict;
  mistake: boolean;
  better_move?: string;
  likely_better_move?: string;
}

export interface Review {
  moves: ReviewedMove[];
  lost_wins: { player: number; first: number; last: number; likeliest: number }[];
  svg: string;
  limit?: string;
}

export interface Claim extends Verdict {
  valid: true;
  game: string;
  position: string;
  flags: Flags;
  nimber?: number;
  warnings?: string[];
}

export type Check = { steps: number } & (
  Claim | { valid: false; error?: string; limit?: Analysis["limit"] }
);
