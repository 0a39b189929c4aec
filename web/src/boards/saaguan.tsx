// The board of Saaguan. It builds a turn from the options that the server lists, and animates the
// turn's chain of effects.
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { capitalise } from "../games";
import { prefersReducedMotion, useStateFor } from "../hooks";
import { AWAITING_PREVIEW, Button, Reasons, sentenceOf } from "../parts/button";
import { SaaguanPicture, type Layout, type Robot } from "./saaguan-picture";
import { type BoardProps, revealBoard, turnKey, useDraft } from "./board";

interface Options {
  moves: Record<string, string>;
  adds: Record<string, number[]>;
  pass: boolean;
  /** For the cell of each of the mover's robots, the reason for each movement that it lacks. */
  refused: Record<string, Record<string, string>>;
  /** Why no robot can be added. */
  no_add?: string;
}

interface Seat {
  colour: string;
  hand: number;
  score: number;
  idle: number;
  out: boolean;
}

interface Frame {
  text: string;
  cell?: string;
  robots: Robot[];
}

interface TurnPreview {
  robots: Robot[];
  options: Options;
  frames: Frame[];
  /** The seats as they are after the turn. */
  seats: Seat[];
  /** A warning, if the turn would make the mover resign. */
  resignation?: string;
}

interface SaaguanScene extends Layout {
  idle_limit: number;
  mover: number;
  seats: Seat[];
  robots: Robot[];
  options: Options;
}

/**
 * The turn being entered. A robot is selected by its id, because its cell can change, and a free
 * cell by its name.
 */
interface PendingTurn {
  words: string[];
  picked?: number | string;
}

const FRAME_MILLISECONDS = 700;
const MOVEMENTS = [
  ["L", "↺ Left"],
  ["F", "↑ Forward"],
  ["R", "↻ Right"],
] as const;

/** The frames that are still to be shown. Those of a new turn wait behind the others. */
function useFrames({
  table,
  bare,
}: BoardProps<SaaguanScene, TurnPreview>): [Frame[], (frames: Frame[]) => void] {
  const [frames, setFrames] = useState<Frame[]>([]);
  const seen = useRef(table.moves.length - 1);
  useEffect(() => {
    const isNext = table.moves.length === seen.current + 1;
    seen.current = table.moves.length;
    const added = bare || prefersReducedMotion() ? [] : (table.last?.frames ?? []);
    setFrames((waiting) => (isNext ? [...waiting, ...added] : []));
  }, [turnKey(table)]);
  useEffect(() => {
    if (frames.length === 0) return;
    const timer = setTimeout(() => setFrames((waiting) => waiting.slice(1)), FRAME_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [frames[0]]);
  return [frames, setFrames];
}

/** Returns the mover's robots that `turn` moves or adds, as it leaves them. */
function robotsMovedBy(turn: TurnPreview, { robots, mover }: SaaguanScene): Robot[] {
  return turn.robots.filter(
    ({ seat, cell, facing }) =>
      seat === mover && !robots.some((now) => now.cell === cell && now.facing === facing),
  );
}

function Scores({ seats, idleLimit }: { seats: Seat[]; idleLimit: number }): JSX.Element {
  return (
    <table class="scores">
      <thead>
        <tr>
          <td />
          <th>In hand</th>
          <th>Score</th>
          <th>Idle turns</th>
        </tr>
      </thead>
      <tbody>
        {seats.map(({ colour, hand, score, idle, out }, seat) => (
          <tr>
            <th scope="row" class={`seat-${seat}`}>
              {capitalise(colour)}
            </th>
            <td>{hand}</td>
            <td>{score}</td>
            <td>{out ? "resigned" : `${idle} of ${idleLimit}`}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function SaaguanBoard(props: BoardProps<SaaguanScene, TurnPreview>): JSX.Element {
  const { table, control, bare } = props;
  const { scene } = table;
  const [pending, setPending] = useStateFor<PendingTurn>(turnKey(table), { words: [] });
  const [frames, setFrames] = useFrames(props);
  const turn = pending.words.join(",");
  const draft = useDraft<TurnPreview>(props, turn);
  const hinted = useDraft<TurnPreview>(props, turn ? undefined : props.highlighted);
  const isReady = !!control && (!turn || draft?.gesture === turn);
  const { robots, options } = draft ?? scene;
  const frame = frames[0];
  const picked =
    typeof pending.picked === "string"
      ? pending.picked
      : robots.find(({ id }) => id === pending.picked)?.cell;
  const open = control ? [...Object.keys(options.moves), ...Object.keys(options.adds)] : [];

  const change = (next: PendingTurn): void => {
    control?.clearError();
    setFrames([]);
    setPending(next);
  };
  const pick = (cell: string): void => {
    if (open.includes(cell))
      return change({
        ...pending,
        picked: robots.find((robot) => robot.cell === cell)?.id ?? cell,
      });
    const isCorridor = scene.cells.some(({ name, corridor }) => corridor && name === cell);
    const reason = options.refused[cell]?.L ?? (isCorridor ? options.no_add : undefined);
    if (reason) control?.showError(reason);
  };
  const arena = (
    <SaaguanPicture
      layout={scene}
      robots={frame?.robots ?? robots}
      hinted={hinted && !frame ? robotsMovedBy(hinted, scene) : []}
      resigning={draft?.resignation ? scene.mover : undefined}
      bare={bare}
      marked={frame ? frame.cell : picked}
      open={open}
      onPick={pick}
    />
  );
  if (bare) return arena;

  const preview = draft ?? hinted;
  const effects = preview?.frames ?? table.last?.frames ?? [];
  const replay = (): void => {
    setFrames(effects);
    revealBoard();
  };
  const refusals = typeof pending.picked === "number" ? options.refused[picked ?? ""] : undefined;
  const whyNoMovement = (letter: string): string | undefined => {
    if (!isReady) return AWAITING_PREVIEW;
    if (options.moves[picked ?? ""]?.includes(letter)) return undefined;
    return sentenceOf(refusals?.[letter]) ?? "Pick one of your robots first.";
  };
  const targets = [
    Object.keys(options.moves).length > 0 && "one of your robots",
    Object.keys(options.adds).length > 0 && "a cell for a new robot",
  ].filter(Boolean);
  const facings = options.adds[picked ?? ""];
  return (
    <>
      {arena}
      <div class="tools">
        {frame && <strong class="caption">{capitalise(frame.text)}</strong>}
        {control && facings
          ? facings.map((facing) => (
              <button
                class="arrow"
                aria-label={`Add a robot facing ${scene.facings[facing]}`}
                onClick={() => change({ words: [`+${picked}${scene.facings[facing]}`] })}
              >
                <span style={{ transform: `rotate(${scene.bearings[facing]}deg)` }}>↑</span>
              </button>
            ))
          : control &&
            typeof pending.picked === "number" &&
            MOVEMENTS.map(([letter, name]) => (
              <Button
                whyDisabled={whyNoMovement(letter)}
                isReasonShown={isReady && !!refusals}
                onClick={() =>
                  change({ ...pending, words: [...pending.words, `${picked}${letter}`] })
                }
              >
                {name}
              </Button>
            ))}
        {control && !frame && Object.keys(options.adds).length > 0 && (
          <select
            aria-label="Add a robot on"
            value={facings ? picked : ""}
            onChange={(event) => pick(event.currentTarget.value)}
          >
            <option value="">Add a robot on…</option>
            {Object.keys(options.adds).map((cell) => (
              <option>{cell}</option>
            ))}
          </select>
        )}
        {control && turn && (
          <>
            <Button
              class="primary"
              whyDisabled={!isReady && AWAITING_PREVIEW}
              onClick={() => control.play({ move: turn })}
            >
              {draft?.resignation ? "Play this turn and resign" : "Play this turn"}
            </Button>
            <button onClick={() => change({ ...pending, words: pending.words.slice(0, -1) })}>
              Take one back
            </button>
          </>
        )}
        {control && !turn && options.pass && (
          <button onClick={() => change({ words: ["pass"] })}>Pass</button>
        )}
        {control && !frame && !turn && !picked && targets.length > 0 && (
          <small>Pick {targets.join(", or ")}.</small>
        )}
        {preview?.resignation && <small class="why warning">{preview.resignation}</small>}
        {control && refusals && <Reasons reasons={refusals} />}
      </div>
      <div class="panels">
        <section>
          <Scores seats={(draft ?? scene).seats} idleLimit={scene.idle_limit} />
        </section>
        {effects.length > 0 && (
          <section>
            <h3>
              {preview ? `What ${preview.move} would do` : "The last turn"}
              <button class="quiet" onClick={replay}>
                Replay
              </button>
            </h3>
            <ol class="chain">
              {effects.map((one) => (
                <li aria-current={one === frame}>{capitalise(one.text)}</li>
              ))}
            </ol>
          </section>
        )}
      </div>
    </>
  );
}
