// Compares the processor time of the WebAssembly engine with the native program's. Each time is the
// least of three runs. Arguments choose games.
import { loadEngine, SAAGUAN, type Setup, solveInWasm, solveNatively, type Timed } from "./engines";

const RUNS = 3;
const SETUPS: Setup[] = [
  { game: "sprouts", start: "13" },
  { game: "sprouts", start: "15" },
  { game: "sprouts", start: "9", flags: { misere: "" } },
  { game: "tactics", start: "5x5" },
  { game: "tactics", start: "3x11" },
  { game: "tactics", start: "5x7", flags: { normal: "", runs: "2-2" } },
  { game: "tactics", start: "2x33", flags: { runs: "2-2" } },
  { game: "mnk", start: "9,4,4" },
  { game: "mnk", start: "7,7,5" },
  { game: "mnk", start: "15,15,5:h8a1h9b1" },
  { game: "qnim", start: "40" },
  { game: "saaguan", start: SAAGUAN },
];

function fastest(solve: () => Timed): Timed {
  return Array.from({ length: RUNS }, solve).reduce((best, run) =>
    run.processorSeconds < best.processorSeconds ? run : best,
  );
}

const games = process.argv.slice(2);
console.log("game\tposition\tnative_seconds\twasm_seconds\tratio\tnative_nodes\twasm_nodes");
for (const setup of SETUPS.filter(({ game }) => games.length === 0 || games.includes(game))) {
  const engine = await loadEngine();
  const runs = [fastest(() => solveNatively(setup)), fastest(() => solveInWasm(engine, setup))];
  const [native = NaN, wasm = NaN] = runs.map((run) => run.processorSeconds);
  const position = [setup.start.slice(0, 20), ...Object.keys(setup.flags ?? {})].join(" --");
  const times = [native.toFixed(3), wasm.toFixed(3), (wasm / native).toFixed(2)];
  console.log([setup.game, position, ...times, ...runs.map((run) => run.result.nodes)].join("\t"));
}
