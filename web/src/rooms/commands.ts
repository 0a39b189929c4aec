// What a person can ask of a room besides a move: changes to the seats, and undos.
import { useState } from "preact/hooks";
import { messageOf, post } from "../api";
import { ignoreSecondTap } from "../double-taps";
import type { RoomConnection } from "./connection";
import { type RoomRequest, useSender } from "./requests";
import { newSecret } from "./token";
import type { Room, RoomState } from "./types";

export interface Commands {
  /** Takes a free seat, and gives up the one that this browser had. */
  takeSeat(seat: number, name: string): Promise<void>;
  leaveSeat(seat: number): Promise<void>;
  freeSeat(seat: number): Promise<void>;
  claimTransfer(code: string): Promise<void>;
  askUndo(): Promise<void>;
  answerUndo(action: "agree" | "refuse" | "withdraw"): Promise<void>;
  waiting?: string;
  /** Why the last command was refused. It lasts until the room changes. */
  problem?: string;
}

function stateKey(room?: Room): string {
  return [room?.turn, room?.seating, room?.undo_request?.id].join();
}

export function useCommands(connection: RoomConnection, state: RoomState, token: string): Commands {
  const { room, access } = state;
  const { path } = connection;
  const { send, waiting } = useSender(state);
  const [refusal, setRefusal] = useState<{ key: string; text: string }>();

  const run = async (request: RoomRequest): Promise<void> => {
    ignoreSecondTap();
    setRefusal(undefined);
    try {
      await send(request);
    } catch (error) {
      // A refusal often means that the room has changed, and the page must show that change too.
      await connection.refresh();
      setRefusal({ key: stateKey(connection.room), text: messageOf(error) });
    }
  };
  const change = (route: string, body: object) => (signal: AbortSignal) =>
    connection.show(post<Room>(`${path}/${route}`, body, { token, signal }));

  return {
    takeSeat: (seat, name) =>
      run({
        description: "your choice of a seat",
        send: async (signal) => {
          await post(`${path}/seats`, { seat, name, token, from: access.seat }, { signal });
          await connection.refresh();
        },
        isSettled: (now) => now.access.seat === seat,
      }),
    leaveSeat: (seat) =>
      run({
        description: "your request to leave",
        send: change("seats/leave", { seat }),
        isSettled: (now) => now.access.seat !== seat,
      }),
    freeSeat: (seat) =>
      run({
        description: "your request to free a seat",
        send: change("seats/free", { seat, seating: room.seating }),
        isSettled: (now) => now.room.seats[seat]?.free === true,
      }),
    claimTransfer: (code) =>
      run({
        description: "your request to continue here",
        send: change("seats/transfer", { code, token }),
      }),
    askUndo: () => {
      const request = newSecret();
      return run({
        description: "your request for an undo",
        send: change("undo", { turn: room.turn, action: "ask", request }),
        isSettled: ({ room: now }) => now.turn !== room.turn || now.undo_request?.id === request,
      });
    },
    answerUndo: (action) => {
      const request = room.undo_request?.id;
      return run({
        description: "your answer",
        send: change("undo", { turn: room.turn, action, request }),
        isSettled: (now) => now.room.undo_request?.id !== request,
      });
    },
    waiting,
    problem: refusal?.key === stateKey(room) ? refusal.text : undefined,
  };
}
