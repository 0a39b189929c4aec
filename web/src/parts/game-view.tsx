// The view of a game in progress, local or online: the board, the players, and the moves so far.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { Board } from "../boards";
import { type Control, turnKey } from "../boards/board";
import { GAMES, seatLabel } from "../games";
import { useAction, useFetched, useProblem, useStateFor } from "../hooks";
import { titleOf } from "../saved-games";
import type { Decision, MoveEntry, Ply, Table } from "../types";
import { Button } from "./button";
import { GameHeading } from "./game-heading";
import { DismissButton, Problem } from "./notices";
import { outcomeWord } from "./outcomes";
import { QuantumSteps } from "./quantum-steps";
import { Stage } from "./stage";
import { Tutorial } from "./tutorial";

export interface Actions {
  play(entry: MoveEntry): Promise<unknown>;
  draft: Control["draft"];
}

interface GameViewProps {
  table: Table;
  /** The label of the player in each seat. */
  players: ComponentChildren[];
  status: string;
  /** This is set only while a person at this browser is to move. */
  actions?: Actions;
  /** A sentence that says why there are no `actions` in an unfinished game. */
  whyNoMove?: string;
  /** The signal aborts when the hint is no longer wanted. */
  hint?(signal: AbortSignal): Promise<Decision | undefined>;
  undo?(): Promise<unknown>;
  undoLabel?: string;
  /** A sentence that says why there is no `undo`. */
  whyNoUndo?: string;
  record(): Promise<unknown>;
  decision?: Decision;
  /** An error that the page itself clears. */
  problem?: string;
  onRetry?(): void;
  /** When this changes, the errors of moves, hints, undos and downloads are cleared. */
  errorKey?: string;
  /** This stays on the screen, and may hold buttons. */
  notice?: ComponentChildren;
  buttons?: ComponentChildren;
  children?: ComponentChildren;
}

export function endingText(table: Table, name: (seat: number) => string): string {
  return table.winner === null ? "The game is a draw" : `${name(table.winner)} wins`;
}

function whyNoMoveIn(table: Table, given = "It is not your turn."): string {
  return table.over ? "The game is over." : given;
}

/**
 * Sends one move at a time in each turn. The reason for a refusal is kept until the next attempt,
 * or until `turn` or `errorKey` changes.
 */
export function useControl(
  turn: string,
  actions?: Actions,
  errorKey = "",
): [Control | undefined, string, (error: unknown) => void] {
  const errors = useProblem(`${errorKey}\n${turn}`);
  // A move may fail after `errorKey` has changed, so its error goes to the turn's latest state.
  const own = useMemo(() => ({ isSending: false, errors }), [turn]);
  own.errors = errors;
  const showError = (error: unknown): void => own.errors.show(error);
  const clearError = (): void => own.errors.clear();
  const play = async (entry: MoveEntry): Promise<void> => {
    if (own.isSending) return;
    own.isSending = true;
    clearError();
    await actions?.play(entry).catch(showError);
    own.isSending = false;
  };
  const control = actions && { play, draft: actions.draft, showError, clearError };
  return [control, actions ? errors.problem : "", showError];
}

export function MoveList({
  table,
  link,
}: {
  table: Table;
  link?(count: number): string;
}): JSX.Element {
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => list.current?.scrollTo(0, list.current.scrollHeight), [table.moves.length]);
  const text = ({ move, chance }: Ply): string => (chance ? `${move} → ${chance.join(" ")}` : move);
  if (table.moves.length === 0) return <p class="faint">No moves yet.</p>;
  return (
    <ol class="moves" ref={list} aria-label="Moves" tabIndex={0}>
      {table.moves.map((ply, at) => (
        <li>
          <span>{seatLabel(table, ply.seat)}</span>
          <code>{link ? <a href={link(at + 1)}>{text(ply)}</a> : text(ply)}</code>
        </li>
      ))}
    </ol>
  );
}

interface MoveFieldProps {
  table: Table;
  control?: Control;
  whyNoMove?: string;
}

export function MoveField({ table, control, whyNoMove }: MoveFieldProps): JSX.Element {
  const [move, setMove] = useStateFor(turnKey(table), "");
  const submit = (event: Event): void => {
    event.preventDefault();
    if (move.trim()) void control?.play({ move });
  };
  return (
    <form class="row wrap" onSubmit={submit}>
      <input
        aria-label="Type a move"
        placeholder={table.example_move ? `Type a move: ${table.example_move}` : "Type a move"}
        autocapitalize="off"
        spellcheck={false}
        value={move}
        onInput={(event) => {
          setMove(event.currentTarget.value);
          control?.clearError();
        }}
      />
      <Button whyDisabled={!control && whyNoMoveIn(table, whyNoMove)}>Play</Button>
    </form>
  );
}

interface HintNoticeProps {
  hint: Decision;
  onPlay(): void;
  onDismiss(): void;
}

function HintNotice({ hint, onPlay, onDismiss }: HintNoticeProps): JSX.Element {
  const { move, outcome } = hint;
  return (
    <div class="notice">
      <p class="hint">
        Try{" "}
        <button class="link" onClick={onPlay}>
          {move}
        </button>
        .{" "}
        {outcome && outcome !== "unknown"
          ? `With best play it ${outcomeWord({ ...hint, outcome })}.`
          : "This is a guess."}
      </p>
      <DismissButton label="Dismiss the hint" onClick={onDismiss} />
    </div>
  );
}

export function GameView(props: GameViewProps): JSX.Element {
  const { table, players, undo, errorKey = "" } = props;
  const presentation = GAMES[table.game];
  const turn = turnKey(table);
  const [control, refusal] = useControl(turn, props.actions, errorKey);
  const whyNoMove = control ? "" : whyNoMoveIn(table, props.whyNoMove);
  const [isWaitExplained, setWaitExplained] = useStateFor(`${whyNoMove}\n${turn}`, false);
  const undoing = useAction(`${errorKey}\n${turn}`);
  const downloading = useAction(`${errorKey}\n${turn}`);
  const [isTutorialOpen, setTutorialOpen] = useState(false);

  const [isHintWanted, setHintWanted] = useStateFor(turn, false);
  const hintKey = isHintWanted && control ? `${errorKey}\n${turn}` : null;
  const hint = useFetched(hintKey, async (signal) => props.hint?.(signal));
  const hinted = hint.fresh && !hint.error ? hint.value : undefined;
  const isHintComing = hintKey !== null && !hint.fresh;
  const askHint = (): void => {
    control?.clearError();
    if (isHintWanted) hint.retry();
    setHintWanted(true);
  };

  const ownProblem = refusal || hint.error || undoing.problem || downloading.problem;
  const dismissProblem = (): void => {
    control?.clearError();
    if (hint.error) setHintWanted(false);
    undoing.clear();
    downloading.clear();
  };

  const notices = (
    <>
      <div aria-live="polite">
        {props.notice && <div class="notice">{props.notice}</div>}
        {hinted && (
          <HintNotice
            hint={hinted}
            onPlay={() => control?.play({ move: hinted.move })}
            onDismiss={() => setHintWanted(false)}
          />
        )}
        {isWaitExplained && (
          <div class="notice">
            <p>{whyNoMove}</p>
            <DismissButton label="Dismiss the notice" onClick={() => setWaitExplained(false)} />
          </div>
        )}
      </div>
      <Problem
        onRetry={ownProblem ? undefined : props.onRetry}
        onDismiss={ownProblem ? dismissProblem : undefined}
      >
        {ownProblem || props.problem}
      </Problem>
    </>
  );

  return (
    <div class="game-view">
      <GameHeading title={titleOf(table)} table={table} status={props.status} />
      <Stage
        reveal={`${hinted?.move}\n${turn}`}
        notices={notices}
        onPress={() => setWaitExplained(!control)}
      >
        <Board table={table} control={control} highlighted={hinted?.move} whyNoMove={whyNoMove} />
        {props.decision?.quantum && <QuantumSteps trace={props.decision.quantum} />}
      </Stage>
      <aside>
        <section class="card">
          <ul class="seats">
            {players.map((player, seat) => (
              <li aria-current={!table.over && seat === table.mover}>
                <b>{seatLabel(table, seat)}</b>
                <span>{player}</span>
              </li>
            ))}
          </ul>
          <div class="row wrap">
            <Button
              whyDisabled={!undo && (props.whyNoUndo ?? "You have no move to take back.")}
              onClick={() => undo && undoing.run(undo)}
            >
              {props.undoLabel ?? "Undo"}
            </Button>
            {props.hint && (
              <Button
                whyDisabled={whyNoMove || (isHintComing && "The engine is looking for a hint.")}
                onClick={askHint}
              >
                {isHintComing ? "Thinking…" : "Hint"}
              </Button>
            )}
            <button onClick={() => downloading.run(props.record)}>Download</button>
            {props.buttons}
          </div>
        </section>
        {props.children}
        <section class="card">
          <h2>Moves</h2>
          <MoveList table={table} />
          <MoveField table={table} control={control} whyNoMove={props.whyNoMove} />
        </section>
        <details class="card" onToggle={() => setTutorialOpen(true)}>
          <summary>How to play</summary>
          {isTutorialOpen && presentation && (
            <Tutorial game={table.game} presentation={presentation} table={table} />
          )}
        </details>
      </aside>
    </div>
  );
}
