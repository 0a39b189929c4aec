// Reads a game from a file that the user has chosen: a record, an SGF file or a .psq file.
import { post } from "../api";
import { type Flags, type Game, NOTATION } from "../types";

export interface RecordedGame extends Game {
  /** This is empty if the file names no players. */
  players: string[];
  moves_in_start?: number;
}

/** Decodes a file as UTF-8, or as the UTF-16 that Windows programs may save. */
function decode(bytes: Uint8Array): string {
  const [first, second] = bytes;
  const encoding =
    first === 0xff || second === 0
      ? "utf-16le"
      : first === 0xfe || first === 0
        ? "utf-16be"
        : "utf-8";
  return new TextDecoder(encoding).decode(bytes);
}

/** `flags` are the rules for a file that names none. */
export async function readRecord(file: File, flags?: Flags): Promise<RecordedGame> {
  const text = decode(new Uint8Array(await file.arrayBuffer()));
  return post<RecordedGame>("/records/read", { text, flags, notation: NOTATION, forfeit: true });
}
