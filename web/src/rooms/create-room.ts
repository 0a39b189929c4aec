// Creates a room, and seats its maker.
import { useRef } from "preact/hooks";
import { post } from "../api";
import { ignoreSecondTap } from "../double-taps";
import { save } from "../storage";
import type { Game } from "../types";
import { newSecret, saveToken } from "./token";
import type { Room } from "./types";

interface NewRoom {
  game: Game;
  /** By seat: "me", "human" or an engine's name. */
  players: string[];
  hints: boolean;
  name: string;
}

/** The function gives the room's id. Called again for the same room, it makes no second one. */
export function useCreateRoom(): (room: NewRoom) => Promise<string> {
  const tokens = useRef(new Map<string, string>()).current;
  return async ({ game, players, hints, name }) => {
    ignoreSecondTap();
    const key = JSON.stringify([game, players, hints]);
    const token = tokens.get(key) ?? newSecret();
    tokens.set(key, token);
    const seats = players.map((player) =>
      player === "human" || player === "me" ? {} : { engine: player },
    );
    const { id } = await post<Room>("/rooms", { ...game, seats, hints, token });
    saveToken(id, token);
    save("name", name);
    const seat = players.indexOf("me");
    if (seat >= 0) await post(`/rooms/${id}/seats`, { seat, name, token });
    return id;
  };
}
