// The words for a room's players and for the state of its game.
import { engineLabel, seatLabel } from "../games";
import { endingText } from "../parts/game-view";
import type { Room, RoomState } from "./types";

export function playerName({ seats, table }: Room, seat: number): string {
  return seats[seat]?.name || seatLabel(table, seat);
}

export function playerNames(room: Room, seats: number[]): string {
  return new Intl.ListFormat("en-GB").format(seats.map((seat) => playerName(room, seat)));
}

export function statusText({ room, access }: RoomState): string {
  const { table, seats } = room;
  if (table.over) {
    return table.winner !== null && table.winner === access.seat
      ? "You win"
      : endingText(table, (seat) => playerName(room, seat));
  }
  if (seats[table.mover]?.free)
    return `Waiting for someone to play as ${seatLabel(table, table.mover)}`;
  return table.mover === access.seat ? "Your turn" : `${playerName(room, table.mover)} to move`;
}

export function playerLabels({ room, access }: RoomState): string[] {
  return room.seats.map(({ engine, name, free }, seat) => {
    if (engine) return engineLabel(engine);
    if (free) return name ? `${name} (has left)` : "Free seat";
    return `${name || "A guest"}${seat === access.seat ? " (you)" : ""}`;
  });
}
