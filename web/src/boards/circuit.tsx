// The pictures of Quantum Nim: its sticks, its circuit, and how many sticks may come back.
import type { JSX } from "preact";
import { range } from "./grid";

export interface Circuit {
  size: number;
  /** The gates played, from the highest stick down. */
  gates: { gate: string; returns: number }[];
  gate_types: { gate: string; meaning: string }[];
  allowed: string[];
  /** For each gate that may not come next, the reason. */
  refused: Record<string, string>;
  /** The measured bit that brings a stick back. */
  returning_bit: string;
  chances: number[];
  measured?: string;
  /** Whether only the number of sticks that came back is known, and other readings would fit. */
  assumed?: boolean;
}

const STEP = 44;
const STICKS_IN_A_ROW = 22;

export function percent(chance: number): string {
  return `${Number((100 * chance).toFixed(1))}%`;
}

interface SticksProps {
  circuit: Circuit;
  /** Gates from this one on are those of a turn that is still being made. */
  pending: number;
  /** The circuit after a hinted turn. The sticks that it would take are marked, and still stand. */
  hinted?: Circuit;
}

export function Sticks({ circuit, pending, hinted }: SticksProps): JSX.Element {
  const { size, gates } = circuit;
  const across = Math.min(Math.max(size, 5), STICKS_IN_A_ROW);
  return (
    <svg
      class="sticks"
      viewBox={`0 0 ${across * STEP} ${Math.max(Math.ceil(size / across), 1) * 164}`}
      role="img"
      aria-label={`${size - gates.length} of ${size} sticks stand`}
    >
      {range(size).map((stick) => {
        const at = size - 1 - stick;
        const taken = gates[at];
        const suggested = taken ? undefined : hinted?.gates[at];
        const x = ((stick % across) + 0.5 + Math.max(across - size, 0) / 2) * STEP;
        return (
          <g
            transform={`translate(${x} ${Math.floor(stick / across) * 164})`}
            class={`stick ${taken ? (taken.returns > 0 ? "unsure" : "gone") : ""} ${taken && at >= pending ? "pending" : ""}`}
          >
            <text y="14" class="faint">
              {stick + 1}
            </text>
            <rect x="-7" y="28" width="14" height="88" rx="7" />
            {suggested && (
              <g class="suggested">
                <rect x="-15" y="23" width="30" height="122" rx="8" />
                <text y="133">{suggested.gate.toUpperCase()}</text>
              </g>
            )}
            {taken && (
              <text y="133" class="strong">
                {taken.gate.toUpperCase()}
              </text>
            )}
            {taken && (
              <text y="151" class="faint">
                {percent(taken.returns)}
              </text>
            )}
          </g>
        );
      })}
    </svg>
  );
}

export function Wires({ circuit }: { circuit: Circuit }): JSX.Element {
  const { size, gates, measured, returning_bit } = circuit;
  const columns: number[] = [];
  for (const { gate } of gates) columns.push(gate === "cx" ? (columns.at(-1) ?? 0) + 1 : 0);
  const end = 130 + 34 * Math.max(2, ...columns);
  const width = end + (measured ? 130 : 10);
  return (
    <svg
      class="wires"
      viewBox={`0 0 ${width} ${gates.length * 30 + 4}`}
      width={width}
      role="img"
      aria-label={`Circuit: ${gates.map(({ gate }) => gate).join(", ")}`}
    >
      {gates.map(({ gate }, at) => (
        <g transform={`translate(0 ${at * 30 + 17})`}>
          <text x="28" class="faint">{`${size - at}  |0⟩`}</text>
          <path class="wire" d={`M58 0H${end}`} />
          <g transform={`translate(${92 + 34 * (columns[at] ?? 0)})`} class={`gate gate-${gate}`}>
            {gate === "cx" ? (
              <>
                <circle r="9" />
                <path d="M0-30V9M-9 0H9" />
                <circle cy="-30" r="3" class="control" />
              </>
            ) : (
              <>
                <rect x="-11" y="-11" width="22" height="22" rx="4" />
                <text>{gate.toUpperCase()}</text>
              </>
            )}
          </g>
          {measured && (
            <text
              x={end + 10}
              class={`reading ${measured[at] === returning_bit ? "strong" : "faint"}`}
            >
              {`${measured[at]}  ${measured[at] === returning_bit ? "comes back" : "stays away"}`}
            </text>
          )}
        </g>
      ))}
    </svg>
  );
}

export function Chances({ chances }: { chances: number[] }): JSX.Element {
  const likely = chances
    .map((chance, count) => ({ chance, count }))
    .filter(({ chance }) => chance >= 0.001);
  return (
    <ul class="bars">
      {likely.map(({ chance, count }) => (
        <li>
          <span>{count}</span>
          <i style={{ width: percent(chance / Math.max(...chances)) }} />
          <span>{percent(chance)}</span>
        </li>
      ))}
    </ul>
  );
}
