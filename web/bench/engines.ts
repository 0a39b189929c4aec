// Solves a position with the native program and with the WebAssembly engine, on one thread each.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type Engine, type EngineFactory, instantiate } from "../src/engine/module";
import { PENCIL } from "./server";

export interface Solved {
  outcome: string;
  nodes: number;
  win_probability?: number;
  limit?: string;
}

export interface Timed {
  result: Solved;
  processorSeconds: number;
}

export interface Setup {
  game: string;
  start: string;
  flags?: Record<string, string>;
}

export const SAAGUAN =
  "red=i12SE,e11E,h6SW*,e3E,e2NE,f2N blue=h12S,c10SE,k10E,l10SW,l9W " +
  "turn=red hand=1,2 score=3,3 idle=0,1 quiet=1";

let compiled: Promise<WebAssembly.Module> | undefined;

export async function loadEngine(): Promise<Engine> {
  const script = pathToFileURL(resolve("../build/wasm/engine.mjs")).href;
  const factory = ((await import(script)) as { default: EngineFactory }).default;
  compiled ??= WebAssembly.compile(readFileSync("../build/wasm/engine.wasm"));
  // The script was generated for a worker, and reads the worker's address as it starts.
  Object.assign(globalThis, { self: globalThis, location: { href: script } });
  return instantiate(factory, await compiled);
}

export function solveInWasm(engine: Engine, setup: Setup): Timed {
  const before = process.cpuUsage();
  const reply = engine.solve(JSON.stringify(setup));
  const { user, system } = process.cpuUsage(before);
  if (reply.status !== 200) throw new Error(reply.body);
  return { result: JSON.parse(reply.body) as Solved, processorSeconds: (user + system) / 1e6 };
}

/** It has the memory that src/wasm/browser_service.cpp gives a solve. */
export function solveNatively({ game, start, flags = {} }: Setup): Timed {
  const rules = Object.entries(flags).map(([name, value]) => `--${name}${value && `=${value}`}`);
  const command = [
    PENCIL,
    "solve",
    game,
    start,
    ...rules,
    "--threads",
    "1",
    "--memory",
    "256M",
    "--json",
  ];
  const timed = ["-c", 'TIMEFORMAT="%3U %3S"; time "$@" 2>/dev/null', "bash", ...command];
  const env = { ...process.env, LC_ALL: "C" };
  const { stdout, stderr } = spawnSync("bash", timed, { encoding: "utf8", env });
  const [user = NaN, system = NaN] = stderr.split(" ").map(Number);
  return { result: JSON.parse(stdout) as Solved, processorSeconds: user + system };
}
