// The API's objects for rooms, as public/openapi.json describes them.
import type { Decision, Table } from "../types";

export interface UndoRequest {
  id: string;
  /** The seat that asked. */
  seat: number;
  /** The number of moves that would be taken back. */
  moves: number;
  /** The seats that have still to agree. */
  awaited: number[];
}

export interface Room {
  id: string;
  turn: number;
  hints: boolean;
  link: string | null;
  seats: { engine: string | null; name: string; free: boolean }[];
  /** This increases with every change to the seats. */
  seating: number;
  undo_request?: UndoRequest;
  undo_refusal?: { id: string; seat: number; by: number };
  decision?: Decision;
  trouble?: string;
  table: Table;
}

/** What this browser's token may do in a room. */
export interface Access {
  seat: number | null;
  maker: boolean;
  transfer_code?: string;
}

export interface RoomState {
  room: Room;
  access: Access;
}
