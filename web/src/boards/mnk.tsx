// The board of the m,n,k-games: stones, the winning line, pairings, and each move's outcome.
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { useStateFor } from "../hooks";
import { outcomeSign, outcomeWord } from "../parts/outcomes";
import { type BoardProps, turnKey } from "./board";
import { type Cells, Confirmation, Grid, type GridScene, isRoughTouch, type Square } from "./grid";

interface MnkScene extends GridScene {
  line: number[];
  mover: string;
  /** For each cell that the mover may not take, the foul that it would be. */
  forbidden: Record<string, string>;
}

/** The cell of a move that is not yet played: it is to be confirmed, or is being sent. */
interface Chosen {
  name: string;
  isSent: boolean;
}

function Stone({ side }: { side: string }): JSX.Element {
  return (
    <svg viewBox="0 0 10 10" class={`stone stone-${side}`} aria-hidden="true">
      {side === "X" ? (
        <path d="M2.7 2.7l4.6 4.6m0-4.6l-4.6 4.6" />
      ) : (
        <circle cx="5" cy="5" r="2.7" />
      )}
    </svg>
  );
}

export function MnkBoard({
  table,
  control,
  highlighted,
  outcomes,
  pairing,
  bare,
}: BoardProps<MnkScene, Cells>): JSX.Element {
  const { scene, last } = table;
  const verdicts = new Map(outcomes?.map((analysed) => [analysed.move, analysed]));
  const pairs = new Map(
    pairing?.flatMap((pair, index) => pair.map((name) => [name, index + 1] as const)),
  );

  const [chosen, setChosen] = useStateFor<Chosen | undefined>(turnKey(table), undefined);
  const isRough = useRef(false);

  const play = async (name: string): Promise<void> => {
    setChosen({ name, isSent: true });
    await control?.play({ move: name });
    setChosen(undefined);
  };
  const press = (cell: number, event: MouseEvent): void => {
    const name = scene.names[cell] ?? "";
    if (chosen?.isSent) return;
    const isOpen = scene.marks[cell] === "." && !scene.forbidden[name];
    if (!isRough.current || event.detail === 0 || !isOpen || chosen?.name === name)
      return void play(name);
    control?.clearError();
    setChosen({ name, isSent: false });
  };

  const square = (cell: number): Square => {
    const name = scene.names[cell] ?? "";
    const side = scene.marks.charAt(cell);
    if (side !== ".") {
      const classes = `${last?.cells.includes(cell) ? "last" : ""} ${scene.line.includes(cell) ? "won" : ""}`;
      return { state: side, classes, content: <Stone side={side} /> };
    }
    const classes = `empty ${name === highlighted ? "shown" : ""}`;
    const foul = scene.forbidden[name];
    if (foul) return { state: `forbidden, ${foul}`, classes: "forbidden", content: <span>⊘</span> };
    if (name === chosen?.name)
      return {
        state: chosen.isSent ? "being played" : "chosen",
        classes: `${classes} chosen`,
        content: <Stone side={scene.mover} />,
      };
    const pair = pairs.get(name);
    if (pair)
      return { state: `pair ${pair}`, classes: `${classes} paired`, content: <span>{pair}</span> };
    const verdict = pairing ? undefined : verdicts.get(name);
    if (!verdict || verdict.outcome === "unknown") return { state: "empty", classes };
    return {
      state: `empty, ${outcomeWord(verdict)}`,
      classes: `${classes} ${verdict.outcome}`,
      content: <span>{outcomeSign(verdict)}</span>,
    };
  };

  return (
    <>
      <div class="cells" onPointerDown={(event) => (isRough.current = isRoughTouch(event))}>
        <Grid scene={scene} bare={bare} active={!!control} square={square} onPress={press} />
      </div>
      {control && chosen && !chosen.isSent && (
        <Confirmation
          move={chosen.name}
          onPlay={() => play(chosen.name)}
          onCancel={() => setChosen(undefined)}
        />
      )}
    </>
  );
}
