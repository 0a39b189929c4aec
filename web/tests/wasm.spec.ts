// The WebAssembly engine has 32-bit sizes and another standard library. It must still search as the
// native program does.
import { expect, test } from "@playwright/test";
import { loadEngine, SAAGUAN, type Setup, solveInWasm, solveNatively } from "../bench/engines";

const CRAM = { normal: "", runs: "2-2" };

/** Between them, these reach each solver. */
const SETUPS: Setup[] = [
  { game: "sprouts", start: "12" },
  { game: "sprouts", start: "0*7.AB|0.AB+0*3.A.BC|0.A|BC+2.1a1a" },
  { game: "sprouts", start: "7", flags: { misere: "" } },
  { game: "tactics", start: "5x5" },
  { game: "tactics", start: "5x6" },
  { game: "tactics", start: "3x11", flags: CRAM },
  { game: "tactics", start: "9x9", flags: { runs: "6-6" } },
  { game: "tactics", start: "2x18", flags: { runs: "2-2" } },
  { game: "mnk", start: "3,3,3" },
  { game: "mnk", start: "3^3" },
  { game: "mnk", start: "4,4,3:a1b2" },
  { game: "qnim", start: "11" },
  { game: "qnim", start: "30" },
  { game: "saaguan", start: SAAGUAN },
];

/** Networks guide these, and round differently with each width of vector. */
const GUIDED_SETUPS: Setup[] = [
  { game: "sprouts", start: "14" },
  { game: "mnk", start: "5,5,4" },
  { game: "mnk", start: "5,5,4", flags: { exact: "" } },
  { game: "mnk", start: "6,5,4" },
  { game: "mnk", start: "7,7,5:d4" },
  { game: "mnk", start: "9,9,4" },
  { game: "mnk", start: "17,17,4" },
  { game: "mnk", start: "15,15,5:h8a1h9i9" },
];

test("outcomes and node counts are the native ones", async () => {
  const engine = await loadEngine();
  for (const setup of [...SETUPS, ...GUIDED_SETUPS]) {
    const label = JSON.stringify(setup);
    const wasm = solveInWasm(engine, setup).result;
    const native = solveNatively(setup).result;
    expect(wasm.outcome, label).toBe(native.outcome);
    expect(wasm.win_probability ?? 0, label).toBeCloseTo(native.win_probability ?? 0, 10);
    if (SETUPS.includes(setup)) expect.soft(wasm.nodes, label).toBe(native.nodes);
    else expect.soft(Math.abs(Math.log2(wasm.nodes / native.nodes)), label).toBeLessThan(2);
  }
});

test("a table of more than 4 GiB is refused, and not taken for a small one", async () => {
  const engine = await loadEngine();
  for (let sticks = 56; sticks <= 64; ++sticks)
    expect(solveInWasm(engine, { game: "qnim", start: String(sticks) }).result).toMatchObject({
      outcome: "unknown",
      limit: "memory",
      nodes: 0,
    });
});

test("memory that an earlier search has used does not change a later one", async () => {
  const engine = await loadEngine();
  const positions = [
    ["sprouts", "0*9"],
    ["tactics", "5x6"],
    ["mnk", "5,5,4"],
    ["tactics", "4x5"],
  ] as const;
  const nodes = () =>
    positions.map(([game, start]) => solveInWasm(engine, { game, start }).result.nodes);
  expect(nodes()).toEqual(nodes());
});

test("errors have the server's status and message", async () => {
  const engine = await loadEngine();
  const table = { game: "mnk", start: "3,3,3", moves: [{ move: "b2" }, { move: "b2" }] };
  for (const [path, body, status, message] of [
    ["/tables", JSON.stringify(table), 400, /b2/],
    ["/tables", "{", 400, /not JSON/],
    ["/jobs", JSON.stringify({ game: "qnim", kind: "guess" }), 400, /kind must be/],
    ["/nothing", "{}", 404, /nothing at/],
  ] as const) {
    const reply = engine.answer("POST", path, body);
    expect(reply.status).toBe(status);
    expect(JSON.parse(reply.body).error).toMatch(message);
  }
});
