// Draws a Saaguan board with its robots and beams, as SVG.
import type { JSX } from "preact";
import { capitalise } from "../games";
import { pressable } from "./board";

export interface Robot {
  id: number;
  seat: number;
  cell: string;
  facing: number;
  locked: boolean;
  lit: boolean;
  /** The free cells that its beam crosses, and whether a robot then stops it and is hit. */
  reach: number;
  stopped: boolean;
  hits: boolean;
}

export interface Cell {
  name: string;
  column: number;
  row: number;
  corridor: boolean;
}

export interface Layout {
  hex: boolean;
  cells: Cell[];
  facings: string[];
  /** The angle of each facing, in degrees clockwise from the top. */
  bearings: number[];
  seats: { colour: string }[];
}

interface SaaguanPictureProps {
  layout: Layout;
  robots: Robot[];
  /** Where a hinted turn would leave the robots that it moves or adds. */
  hinted: Robot[];
  /** A seat whose robots are drawn faded, because the previewed turn would make it resign. */
  resigning?: number;
  bare?: boolean;
  marked?: string;
  /** The cells that can be picked. */
  open: string[];
  onPick(cell: string): void;
}

const PITCH = 40;
const HEXAGON = "M0-23.1L20-11.5V11.5L0 23.1L-20 11.5V-11.5Z";
const ROBOT = "M0-20L9.5-8.9A13 13 0 1 1-9.5-8.9Z";
const SQUARE = "M-20-20H20V20H-20Z";

export function SaaguanPicture({
  layout,
  robots,
  hinted,
  resigning,
  bare,
  marked,
  open,
  onPick,
}: SaaguanPictureProps): JSX.Element {
  const { hex, cells } = layout;
  const width = Math.max(...cells.map(({ row }) => row)) + 1;
  const middle = (width - 1) / 2;
  const places = new Map(
    cells.map(({ name, column, row }) => [
      name,
      [
        (column - middle + (hex ? (row - middle) / 2 : 0)) * PITCH,
        (row - middle) * PITCH * (hex ? 0.866 : 1),
      ],
    ]),
  );
  const at = (cell: string): string => `translate(${places.get(cell)?.join("px,")}px)`;
  const half = (width * PITCH) / 2 + 4;
  const halfHigh = hex ? half * 0.9 : half;

  return (
    <svg
      class="arena"
      viewBox={`${-half} ${-halfHigh} ${2 * half} ${2 * halfHigh}`}
      role="group"
      aria-label="The board"
    >
      {cells.map(({ name, corridor }) => (
        <g
          style={{ transform: at(name) }}
          class={`cell ${corridor ? "corridor" : ""} ${open.includes(name) ? "open" : ""}`}
          data-cell={name}
          onClick={() => onPick(name)}
        >
          <path d={hex ? HEXAGON : SQUARE} />
          {corridor && !bare && <text>{name}</text>}
        </g>
      ))}
      {robots
        .filter(({ lit }) => lit)
        .map((robot) => {
          const isDiagonal = !hex && (layout.bearings[robot.facing] ?? 0) % 90 !== 0;
          const step = PITCH * (isDiagonal ? Math.SQRT2 : 1);
          return (
            <path
              class={`beam seat-${robot.seat} ${robot.hits ? "hits" : ""}`}
              style={{ transform: `${at(robot.cell)} rotate(${layout.bearings[robot.facing]}deg)` }}
              d={`M0 0V${-step * (robot.reach + (robot.stopped ? 1 : 0.4))}`}
            />
          );
        })}
      {marked && (
        <path class="marked" style={{ transform: at(marked) }} d={hex ? HEXAGON : SQUARE} />
      )}
      {robots.map((robot) => {
        const colour = capitalise(layout.seats[robot.seat]?.colour ?? "");
        const label = `${colour} robot on ${robot.cell}, facing ${layout.facings[robot.facing]}${robot.locked ? ", locked" : ""}`;
        return (
          <g
            key={robot.id}
            class={`robot seat-${robot.seat} ${robot.locked ? "locked" : ""} ${robot.seat === resigning ? "resigning" : ""}`}
            style={{ transform: at(robot.cell) }}
            onClick={() => onPick(robot.cell)}
            {...(open.includes(robot.cell)
              ? pressable(label, () => onPick(robot.cell))
              : { role: "img", "aria-label": label })}
          >
            <path d={ROBOT} transform={`rotate(${layout.bearings[robot.facing]})`} />
            <text>{colour.charAt(0)}</text>
            {robot.locked && (
              <path class="padlock" d="M7 9h12v9H7zM9.5 9V6.5a3.500 3.500 0 0 1 7 0V9" />
            )}
          </g>
        );
      })}
      {hinted.map(({ cell, facing }) => (
        <path
          class="hinted-robot"
          style={{ transform: `${at(cell)} rotate(${layout.bearings[facing]}deg) scale(1.15)` }}
          d={ROBOT}
        />
      ))}
    </svg>
  );
}
