// Follows a room over WebSocket. Each message is the whole room, so reconnecting needs no catching
// up. Where WebSockets are blocked, the request after each failed attempt keeps the game going.
import { useEffect, useState } from "preact/hooks";
import { ApiError, apiUrl, get, messageOf } from "../api";
import type { Room } from "./types";

/** The server sends a heartbeat every three seconds. */
const MAX_SILENCE_MILLISECONDS = 8000;
const MIN_RECONNECT_MILLISECONDS = 200;
const MAX_RECONNECT_MILLISECONDS = 3000;

function isLater(one: Room, other: Room): boolean {
  return one.turn > other.turn || one.seating > other.seating;
}

export class RoomConnection {
  room?: Room;
  isLost = false;
  /** This is set if the server has no such room. */
  error?: string;

  private socket?: WebSocket;
  private timer?: ReturnType<typeof setTimeout>;
  private reconnectDelay = MIN_RECONNECT_MILLISECONDS;
  /** Whether the current socket has delivered a message. */
  private isLive = false;
  private updates = 0;

  constructor(
    readonly path: string,
    private readonly onChange: () => void,
  ) {}

  open(): void {
    this.socket = new WebSocket(apiUrl(`${this.path}/live?heartbeat=1`).replace(/^http/, "ws"));
    this.socket.onmessage = ({ data }: MessageEvent<string>) => this.receive(data);
    this.socket.onclose = () => this.reconnect();
    this.awaitMessage();
  }

  close(): void {
    clearTimeout(this.timer);
    this.isLive = false;
    if (!this.socket) return;
    this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
  }

  /** Shows the room that a request returns, unless a state that may be newer came meanwhile. */
  async show(answer: Promise<Room>): Promise<void> {
    const updates = this.updates;
    const room = await answer;
    if (!this.room || updates === this.updates || isLater(room, this.room)) this.update(room);
  }

  /** Asks for the room, which also restarts an engine that has failed. This never throws. */
  async refresh(): Promise<void> {
    const updates = this.updates;
    try {
      await this.show(get<Room>(this.path));
    } catch (error) {
      if (error instanceof ApiError && error.status === 404) {
        this.close();
        this.error = messageOf(error);
      } else if (updates === this.updates && !this.isLive) {
        this.isLost = true;
      }
      this.onChange();
    }
  }

  private update(room: Room): void {
    this.room = room;
    this.isLost = false;
    ++this.updates;
    this.onChange();
  }

  private receive(text: string): void {
    const message = JSON.parse(text) as Room | { heartbeat: true };
    this.awaitMessage();
    if ("heartbeat" in message) return;
    // A socket's first message always counts, because a power cut can set a room back.
    if (!this.isLive || !this.room || !isLater(this.room, message)) this.update(message);
    this.isLive = true;
    this.reconnectDelay = MIN_RECONNECT_MILLISECONDS;
  }

  private awaitMessage(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.reconnect(), MAX_SILENCE_MILLISECONDS);
  }

  private reconnect(): void {
    if (this.isLive) this.isLost = true;
    this.close();
    this.reconnectDelay = Math.min(this.reconnectDelay * 1.5, MAX_RECONNECT_MILLISECONDS);
    this.timer = setTimeout(() => this.open(), this.reconnectDelay);
    this.onChange();
    void this.refresh();
  }
}

/** Renders again whenever the connection's fields change. */
export function useRoomConnection(id: string): RoomConnection {
  const [, setChanges] = useState(0);
  const [connection] = useState(
    () => new RoomConnection(`/rooms/${id}`, () => setChanges((count) => count + 1)),
  );
  useEffect(() => {
    // A phone that wakes up may have missed moves, and its timers have stood still.
    const catchUp = (): void => void (document.hidden || connection.refresh());
    connection.open();
    document.addEventListener("visibilitychange", catchUp);
    return () => {
      document.removeEventListener("visibilitychange", catchUp);
      connection.close();
    };
  }, []);
  return connection;
}
