// Sends a room's requests until the server answers them. All of them are safe to repeat.
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { get, isTemporary, pause } from "../api";
import { useFetched } from "../hooks";
import type { Access, Room, RoomState } from "./types";

/** A request that is answered sooner than this is not shown as waiting. */
const SLOW_MILLISECONDS = 400;
const MAX_RETRY_MILLISECONDS = 2000;

async function untilAnswered<T>(send: () => Promise<T>, signal: AbortSignal): Promise<T> {
  for (let wait = 250; ; wait *= 2) {
    try {
      return await send();
    } catch (error) {
      if (!isTemporary(error)) throw error;
    }
    await pause(Math.min(wait, MAX_RETRY_MILLISECONDS));
    signal.throwIfAborted();
  }
}

/** Asks what the token may do, and asks again whenever the seats change. */
export function useAccess(room: Room, token: string): { access?: Access; error?: string } {
  const { value, error } = useFetched(`${room.seating} ${token}`, (signal) =>
    get<Access>(`/rooms/${room.id}/access`, { token, signal }),
  );
  return { access: value, error };
}

export interface RoomRequest {
  /** What is sent, for a sentence such as "Sending your move…". */
  description: string;
  send(signal: AbortSignal): Promise<unknown>;
  /** Whether the room shows that there is no need to wait for the answer any longer. */
  isSettled?(state: RoomState): boolean;
}

interface Sender {
  /** Does nothing while an earlier request is pending. A refusal is thrown. */
  send(request: RoomRequest): Promise<void>;
  /** The description of a request that has been pending for a noticeable time. */
  waiting?: string;
}

export function useSender(state: RoomState): Sender {
  const pending = useRef<{ request: RoomRequest; controller: AbortController }>();
  const [waiting, setWaiting] = useState<string>();
  useLayoutEffect(() => {
    if (pending.current?.request.isSettled?.(state)) pending.current.controller.abort();
  });
  useEffect(() => () => pending.current?.controller.abort(), []);

  const send = async (request: RoomRequest): Promise<void> => {
    if (pending.current) return;
    const controller = new AbortController();
    const { signal } = controller;
    pending.current = { request, controller };
    const timer = setTimeout(() => setWaiting(request.description), SLOW_MILLISECONDS);
    const aborted = new Promise((resolve) => signal.addEventListener("abort", resolve));
    try {
      await Promise.race([aborted, untilAnswered(() => request.send(signal), signal)]);
    } finally {
      clearTimeout(timer);
      pending.current = undefined;
      setWaiting(undefined);
    }
  };
  return { send, waiting };
}
