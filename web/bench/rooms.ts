// Many rooms play at once while a solve runs. Then the server is killed and started again, and each
// room must have every move that was acknowledged.
//
//   npm run bench -- [ROOMS] [SECONDS] [MEAN PAUSE IN SECONDS]
import { once } from "node:events";
import { Agent, request } from "node:http";
import { setTimeout as pause } from "node:timers/promises";
import WebSocket from "ws";
import type { Room } from "../src/rooms/types";
import type { Job } from "../src/types";
import { Server } from "./server";

const [rooms = 200, seconds = 30, meanPause = 1] = process.argv.slice(2).map(Number);
const STARTS = { sprouts: "5", tactics: "6x6", mnk: "15,15,5", qnim: "21", saaguan: "start" };
const agent = new Agent({ keepAlive: true });
const server = await new Server(["--rate", "1000000", "--max-rooms", "100000"]).start();

function call<T>(path: string, body?: object, token = ""): Promise<T> {
  const headers = { "Content-Type": "application/json", Authorization: `Bearer ${token}` };
  return new Promise((resolve, reject) => {
    request(
      `${server.url}/api/v1${path}`,
      { method: body ? "POST" : "GET", headers, agent },
      (response) => {
        const chunks: Buffer[] = [];
        response.on("data", (chunk: Buffer) => chunks.push(chunk));
        response.on("end", () => {
          const text = Buffer.concat(chunks).toString();
          if ((response.statusCode ?? 500) < 300) resolve(JSON.parse(text) as T);
          else reject(new Error(text));
        });
      },
    )
      .on("error", reject)
      .end(JSON.stringify(body));
  });
}

/** Some whole games of each kind, by the engine's random player. */
async function script(game: string, start: string, seed: number): Promise<string[]> {
  const moves: { move: string }[] = [];
  const state = { game, start, seed: String(seed), moves };
  while (moves.length < 30 && !(await call<Room["table"]>("/tables", state)).over) {
    let job = await call<Job<{ move: string }>>("/jobs", {
      ...state,
      kind: "move",
      player: "random",
    });
    while (!job.result) job = await call(`/jobs/${job.id}`);
    const table = await call<Room["table"]>("/tables", { ...state, moves: [...moves, job.result] });
    moves.push({ move: job.result.move });
    if (table.moves.at(-1)?.chance) break; // A room has chance of its own.
  }
  return moves.map(({ move }) => move);
}

const scripts: { game: string; start: string; moves: string[] }[] = [];
for (let seed = 0; seed < 4; ++seed) {
  for (const [game, start] of Object.entries(STARTS))
    scripts.push({ game, start, moves: await script(game, start, seed) });
}

const acknowledged = new Map<string, string[]>();
const times = new Map<string, number[]>();
const solve = await call<Job<unknown>>("/jobs", {
  game: "mnk",
  start: "8,8,5",
  kind: "certify",
  seconds: 600,
});
const end = performance.now() + seconds * 1000;

/** A move's time runs until it is acknowledged and both seats' sockets have heard of it. */
async function playIn(index: number): Promise<void> {
  await pause(Math.random() * 2000 * meanPause);
  while (performance.now() < end) {
    const { game, start, moves } = scripts[index % scripts.length] ?? {
      game: "",
      start: "",
      moves: [],
    };
    let room = await call<Room>("/rooms", { game, start, seats: [{}, {}] });
    const path = `/rooms/${room.id}`;
    const seats = await Promise.all(
      [0, 1].map((seat) => call<{ token: string }>(`${path}/seats`, { seat })),
    );
    const sockets = seats.map(
      () => new WebSocket(`${server.url.replace("http", "ws")}/api/v1${path}/live`),
    );
    await Promise.all(sockets.map((socket) => once(socket, "message")));
    acknowledged.set(room.id, []);
    for (const move of moves) {
      await pause(Math.random() * 2000 * meanPause);
      if (performance.now() > end) break;
      const began = performance.now();
      const heard = sockets.map((socket) => once(socket, "message"));
      room = await call<Room>(
        `${path}/moves`,
        { turn: room.turn, move },
        seats[room.table.mover]?.token,
      );
      acknowledged.get(room.id)?.push(move);
      await Promise.all(heard);
      for (const kind of ["all", game])
        times
          .set(kind, times.get(kind) ?? [])
          .get(kind)
          ?.push(performance.now() - began);
    }
    for (const socket of sockets) socket.terminate();
  }
}

const watching = setInterval(() => void call(`/jobs/${solve.id}`), 5000);
await Promise.all(Array.from({ length: rooms }, (_, index) => playIn(index)));
clearInterval(watching);
const { state, nodes } = await call<Job<unknown>>(`/jobs/${solve.id}`);
await server.kill();
await server.start();
let lost = 0;
for (const [id, moves] of acknowledged) {
  const kept = (await call<Room>(`/rooms/${id}`)).table.moves;
  lost += moves.filter((move, at) => kept[at]?.move !== move).length;
}
await server.remove();

console.log(
  "| moves of | count | median, ms | 99th percentile, ms | longest, ms |\n|---|---:|---:|---:|---:|",
);
for (const [kind, all] of times) {
  all.sort((a, b) => a - b);
  const figures = [0.5, 0.99, 1].map((share) => all[Math.ceil(share * all.length) - 1]?.toFixed(1));
  console.log(`| ${kind} | ${all.length} | ${figures.join(" | ")} |`);
}
console.log(
  `${rooms} rooms at once, ${acknowledged.size} in all; ${lost} moves lost; the solve was ${state}, at ${nodes} nodes.`,
);
process.exitCode = lost === 0 && state === "running" ? 0 : 1;
