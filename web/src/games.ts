// Each game's title, labels, preset starts, variants and tutorial pictures. The rules, and the values that a
// flag may take, come from the server.
import type { Flags, Table } from "./types";

export interface Example {
  start: string;
  moves?: string[];
  flags?: Flags;
}

export interface Option {
  flag: string;
  label: string;
  /** Labels for the values that the server offers. A value without one is shown as it is. */
  valueLabels?: Record<string, string>;
  /** The flags that are cleared when this one is set. */
  replaces?: string[];
}

export interface Presentation {
  title: string;
  tagline: string;
  starts: [start: string, name: string][];
  /** Games with names of their own. Choosing one sets the start and all the flags. */
  variants?: (Example & { name: string })[];
  notation: string;
  options: Option[];
  /** Whether the server's other flags are offered too. */
  hasHouseRules?: boolean;
  cover: Example;
  lessons: (Example & { text: string })[];
  /** Positions that are offered as links to the explorer. */
  examples?: (Example & { name: string })[];
}

const MINI = { board: "mini-octa" };

export const GAMES: Record<string, Presentation> = {
  sprouts: {
    title: "Sprouts",
    tagline: "Join spots with curves that never cross. Play until no curve is left to draw.",
    starts: [3, 2, 4, 5, 6, 8, 11].map((spots) => [`${spots}`, `${spots} spots`]),
    notation: "A number of spots, a game such as 5- 1(6)1[2,3], or a position such as 0*2.AB|0.AB",
    options: [{ flag: "misere", label: "Whoever moves last loses", replaces: ["normal"] }],
    cover: { start: "4", moves: ["1(5)2", "3(6)3[4]", "1(7)6", "2(8)5"] },
    lessons: [
      {
        start: "3",
        moves: ["1(4)2"],
        text: "Draw from a spot to a spot, or round to itself. A new spot appears on your curve.",
      },
      {
        start: "3",
        moves: ["1(4)2", "4(5)3", "1(6)2"],
        text: "Curves never cross, and a spot takes three lines. Its ring shows how many are left.",
      },
      {
        start: "2",
        moves: ["1(3)1", "2(4)2", "1(5)2", "3(6)4", "5(7)6"],
        text: "The game ends when no curve can be drawn. You can also pick two spots, and let Pencil draw.",
      },
    ],
  },
  tactics: {
    title: "Tactics",
    tagline: "Fill a run of squares, across or down. The last move decides the game.",
    starts: [
      ["4x4", "4 × 4"],
      ["3x3", "3 × 3"],
      ["5x5", "5 × 5"],
      ["6x6", "6 × 6"],
    ],
    variants: [
      { name: "Tactics", start: "4x4" },
      { name: "TacTix", start: "6x6", flags: { runs: "1-128" } },
      { name: "Cram", start: "5x5", flags: { runs: "2-2", normal: "" } },
    ],
    notation: "A size such as 4x6, or rows such as XX../..../..X.",
    options: [
      {
        flag: "runs",
        label: "A move fills",
        valueLabels: {
          "1-4": "1 to 4 squares",
          "1-6": "1 to 6 squares",
          "1-128": "any number of squares",
          "2-2": "2 squares",
        },
      },
      { flag: "normal", label: "Whoever moves last wins", replaces: ["misere"] },
    ],
    cover: { start: "4x4", moves: ["a4-c4", "c1-c2", "a1-a2"] },
    lessons: [
      {
        start: "4x4",
        moves: ["a3-c3"],
        text: "Drag over empty squares in a row or a column.",
      },
      {
        start: "4x4",
        moves: ["a3-c3", "d1-d4"],
        text: "A run may not jump over a filled square. With the keyboard, hold Shift and use the arrows.",
      },
      {
        start: "XXXX/XXXX/XX../XXX.",
        moves: ["c2-d2", "d1"],
        text: "The game ends when no run is left to fill.",
      },
    ],
  },
  mnk: {
    title: "In a row",
    tagline: "Tic-tac-toe, Gomoku, Qubic and every m,n,k-game between them.",
    starts: [
      ["3,3,3", "Three on 3 × 3"],
      ["5,6,4", "Four on 5 × 6"],
      ["9,9,5", "Five on 9 × 9"],
    ],
    variants: [
      { name: "Tic-tac-toe", start: "3,3,3" },
      { name: "Gomoku", start: "15,15,5" },
      { name: "Renju", start: "15,15,5", flags: { renju: "" } },
      { name: "Qubic", start: "4^3" },
    ],
    notation: "Rows, columns and k, such as 7,7,5; a cube, such as 4^3; or 15,15,5:h8i9",
    options: [
      { flag: "exact", label: "Only lines of exactly k count", replaces: ["renju"] },
      { flag: "weak", label: "Only X's lines count", replaces: ["renju"] },
      { flag: "renju", label: "X has Renju's forbidden moves", replaces: ["exact", "weak"] },
    ],
    cover: { start: "5,5,4", moves: ["c3", "b3", "d4", "b2", "b4", "c4", "d2"] },
    lessons: [
      { start: "3,3,3", moves: ["b2", "a2"], text: "X and O take turns to mark a cell. X starts." },
      {
        start: "3,3,3",
        moves: ["b2", "a2", "a1", "c1", "c3"],
        text: "A line may go across, down or diagonally.",
      },
      {
        start: "3^3",
        moves: ["1.1.1", "1.1.2", "2.2.2", "1.2.1", "3.3.3"],
        text: "A cube is shown as its layers. A line may run through them.",
      },
    ],
  },
  qnim: {
    title: "Quantum Nim",
    tagline: "Take sticks with quantum gates. Some of them may come back.",
    starts: [11, 5, 7, 15, 21].map((sticks) => [`${sticks}`, `${sticks} sticks`]),
    notation: "A number of sticks, and any gates so far, such as 11:x,h,cx",
    options: [],
    cover: { start: "7:x,h,cx" },
    lessons: [
      {
        start: "5:x,x",
        text: "Take each stick with a gate. X takes a stick for certain.",
      },
      {
        start: "5:x,h,cx",
        text: "H leaves it to a coin. CX ties a stick to the one before, so that they share one fate.",
      },
      {
        start: "2",
        text: "When none stands, the circuit is measured, and play goes on with those that come back.",
      },
    ],
  },
  saaguan: {
    title: "Saaguan",
    tagline: "Robots and beams for two to six. Two beams lock a robot, and three shut it down.",
    starts: [["start", "Empty board"]],
    notation: "start, or fields such as red=d3NE,c5E blue=e4W turn=blue",
    options: [
      {
        flag: "board",
        label: "Board",
        valueLabels: {
          octa: "Octagon",
          hex: "Hexagon",
          "mini-octa": "Small octagon",
          "mini-hex": "Small hexagon",
        },
      },
      { flag: "seats", label: "Players" },
    ],
    hasHouseRules: true,
    cover: { start: "red=d6S,b4E,f2N blue=d4N*,c2NE,f5W", flags: MINI },
    lessons: [
      {
        start: "red=d7S blue=a4E",
        flags: MINI,
        text: "Add a robot in the outer corridor, or advance and rotate the robots that you have.",
      },
      {
        start: "red=d6S,b4E blue=d4N*",
        flags: MINI,
        text: "Two enemy beams lock a robot: it cannot move, and its beam is off.",
      },
      {
        start: "red=d6S,b4E,f4NW blue=d4N*",
        moves: ["f4L"],
        flags: MINI,
        text: "A third beam shuts it down, and it leaves the board.",
      },
    ],
    examples: [
      {
        name: "First paradox",
        start: "red=c9E,h9S*,g7NW*,j7W blue=e9E,h11S,e7E,h7W turn=blue",
        moves: ["e9R"],
      },
      {
        name: "Second paradox",
        start: "red=h9S*,g7E*,j7W blue=h11S,e9E,h7W,e7E turn=blue",
        moves: ["e9R"],
      },
    ],
  },
};

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function seatLabel(table: Table, seat: number): string {
  return table.seat_names[seat] ?? "";
}

export function engineLabel(player: string): string {
  return ["easy", "medium", "hard"].includes(player)
    ? `${capitalise(player)} engine`
    : `Engine: ${player}`;
}
