// The board of Tactics. A drag, or Shift with the arrow keys, selects a run of squares.
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { useStateFor } from "../hooks";
import { type BoardProps, turnKey, useDraft } from "./board";
import { type Cells, Confirmation, Grid, type GridScene, isRoughTouch, type Square } from "./grid";

interface Span {
  from: number;
  to: number;
}

/** The run of a move that is not yet played: it is to be confirmed, or is being sent. */
interface Chosen extends Span {
  isSent: boolean;
}

function cellUnder(event: PointerEvent): number | undefined {
  const found = document
    .elementFromPoint(event.clientX, event.clientY)
    ?.closest<HTMLElement>("[data-cell]");
  return found ? Number(found.dataset.cell) : undefined;
}

export function TacticsBoard(props: BoardProps<GridScene, Cells>): JSX.Element {
  const { table, control, bare } = props;
  const { scene } = table;
  const [span, setSpan] = useStateFor<Span | null>(turnKey(table), null);
  const [chosen, setChosen] = useStateFor<Chosen | null>(turnKey(table), null);
  const isRough = useRef(false);
  const shown = useDraft<Cells>(props, props.highlighted);

  const row = (cell: number): number => Math.floor(cell / scene.columns);
  const column = (cell: number): number => cell % scene.columns;
  const covers = ({ from, to }: Span, cell: number): boolean =>
    [row, column].every((place) => (place(cell) - place(from)) * (place(cell) - place(to)) <= 0);
  const picked = span ?? chosen;
  const isPicked = (cell: number): boolean => picked !== null && covers(picked, cell);

  const nameOf = ({ from, to }: Span): string =>
    from === to ? `${scene.names[from]}` : `${scene.names[from]}-${scene.names[to]}`;
  const play = async (run: Span): Promise<void> => {
    if (chosen?.isSent) return;
    setSpan(null);
    setChosen({ ...run, isSent: true });
    await control?.play({ move: nameOf(run) });
    setChosen(null);
  };

  // A drag keeps to the row or the column that it has gone furthest along.
  const straightened = (from: number, to: number): Span => {
    const isAcross = Math.abs(column(to) - column(from)) >= Math.abs(row(to) - row(from));
    return {
      from,
      to: isAcross ? from + column(to) - column(from) : to + column(from) - column(to),
    };
  };

  const onPointerDown = (event: JSX.TargetedPointerEvent<HTMLElement>): void => {
    const from = cellUnder(event);
    if (!control || from === undefined || event.button !== 0 || chosen?.isSent) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    isRough.current = isRoughTouch(event);
    control.clearError();
    setSpan({ from, to: from });
  };
  const onPointerMove = (event: JSX.TargetedPointerEvent<HTMLElement>): void => {
    const to = cellUnder(event);
    if (span && to !== undefined && event.currentTarget.hasPointerCapture(event.pointerId))
      setSpan(straightened(span.from, to));
  };
  const onPointerUp = (event: PointerEvent): void => {
    const to = cellUnder(event);
    setSpan(null);
    if (!span || to === undefined) return;
    const run = straightened(span.from, to);
    if (!isRough.current) void play(run);
    else if (chosen && span.from === to && covers(chosen, to)) void play(chosen);
    else setChosen({ ...run, isSent: false });
  };

  const square = (cell: number): Square => {
    const isFilled = scene.marks[cell] === "X";
    const classes = [
      isFilled ? "filled" : "empty",
      table.last?.cells.includes(cell) && "last",
      shown?.cells.includes(cell) && "shown",
      isPicked(cell) && "picked",
    ];
    return {
      state: `${isFilled ? "filled" : "empty"}${isPicked(cell) ? ", picked" : ""}`,
      classes: classes.filter(Boolean).join(" "),
    };
  };

  return (
    <>
      <div
        class={control ? "draggable" : ""}
        onPointerDown={onPointerDown}
        onPointerMove={onPointerMove}
        onPointerUp={onPointerUp}
        onPointerCancel={() => setSpan(null)}
      >
        <Grid
          scene={scene}
          bare={bare}
          active={!!control}
          square={square}
          onPress={(cell, event) => event.detail === 0 && play(span ?? { from: cell, to: cell })}
          onArrow={(from, to, event) =>
            setSpan(event.shiftKey && control ? straightened(span?.from ?? from, to) : null)
          }
        />
      </div>
      {control && chosen && !chosen.isSent && (
        <Confirmation
          move={nameOf(chosen)}
          onPlay={() => play(chosen)}
          onCancel={() => setChosen(null)}
        />
      )}
    </>
  );
}
