// The page of a game that is stored in this browser, against engines or on one screen. The stored
// game is the true one, so every tab that shows it follows the others.
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { downloadText, awaitJob, pause, post } from "../api";
import { engineLabel, seatLabel } from "../games";
import { useFetched, useStored } from "../hooks";
import { exploreLink, linkTo, randomSeed } from "../links";
import { Placeholder } from "../parts/notices";
import { endingText, GameView } from "../parts/game-view";
import { isPerson, isSame, listSaved, type LocalGame, replaceGame } from "../saved-games";
import { isUnsaved } from "../storage";
import { type Decision, type Game, type MoveEntry, type Job, NOTATION, type Table } from "../types";

interface LocalState {
  game: LocalGame;
  table: Table;
  decision?: Decision;
}

// An engine's reply is delayed this long, so that the move before it, or what chance did, is seen.
const MIN_ENGINE_MILLISECONDS = 600;
const MILLISECONDS_AFTER_CHANCE = 2000;

async function fetchState(game: LocalGame): Promise<LocalState> {
  const table = await post<Table>("/tables", game);
  const moves = table.moves.map(({ move, chance, gesture }) => ({ move, chance, gesture }));
  return { game: { ...game, moves }, table };
}

async function inCurrentNotation(game: LocalGame): Promise<LocalGame> {
  if (game.notation === NOTATION) return game;
  return { ...game, ...(await post<Game>("/tables/upgrade", game)) };
}

async function ask(game: LocalGame, player: string, signal: AbortSignal): Promise<Decision> {
  const request = { ...game, kind: "move", player };
  const { result } = await awaitJob(post<Job<Decision>>("/jobs", request), signal);
  if (!result) throw new Error("the engine did not move");
  return result;
}

function isAlone(game: LocalGame): boolean {
  return game.players.filter(isPerson).length === 1;
}

function playerLabel(game: LocalGame, player: string): string {
  if (!isPerson(player)) return engineLabel(player);
  return player.slice("human:".length) || (isAlone(game) ? "You" : "A person");
}

/** `engineState` says what the engine is doing, if it is to move. */
function statusText({ game, table }: LocalState, engineState: string): string {
  const name = (seat: number): string =>
    isAlone(game) && table.seats === 2 ? "The engine" : seatLabel(table, seat);
  if (table.over)
    return isAlone(game) && table.winner !== null && isPerson(game.players[table.winner])
      ? "You win"
      : endingText(table, name);
  if (!isPerson(game.players[table.mover])) return `${name(table.mover)} ${engineState}`;
  return isAlone(game) ? "Your turn" : `${name(table.mover)} to move`;
}

/** Returns the game without its forfeit, or else as it was before a person's last move. */
function undone({ game, table }: LocalState): LocalGame | undefined {
  if (game.forfeit) return { ...game, forfeit: undefined };
  const lastOwn = table.moves.findLastIndex(({ seat }) => isPerson(game.players[seat]));
  if (lastOwn < 0) return undefined;
  // With the same seed, chance would do again what the player has just seen it do.
  const hasSeenChance = table.moves.slice(lastOwn).some(({ chance }) => chance);
  const seed = hasSeenChance ? randomSeed() : game.seed;
  return { ...game, seed, moves: game.moves.slice(0, lastOwn) };
}

interface LocalPlayProps {
  state: LocalState;
  /** False while the moves that another tab has made are being fetched. */
  isCurrent: boolean;
  problem?: string;
  /** Does nothing if the stored game has changed in the meantime. */
  goTo(next: LocalState): void;
}

function LocalPlay({ state, isCurrent, problem, goTo }: LocalPlayProps): JSX.Element {
  const { game, table } = state;
  const player = table.over || !isCurrent ? undefined : game.players[table.mover];
  const after = (entry: MoveEntry): Promise<LocalState> =>
    fetchState({ ...game, moves: [...game.moves, entry] });

  const lastUndo = useRef<Promise<void>>();
  const engine = isPerson(player) ? undefined : player;
  const reply = useFetched(engine ? JSON.stringify(game) : null, async (signal) => {
    const [decision] = await Promise.all([
      ask(game, engine ?? "", signal),
      pause(table.moves.at(-1)?.chance ? MILLISECONDS_AFTER_CHANCE : MIN_ENGINE_MILLISECONDS),
    ]);
    signal.throwIfAborted();
    const next = await after({ move: decision.move });
    // An undo that is on its way goes first. If it succeeds, this move no longer fits the game.
    await Promise.allSettled([lastUndo.current]);
    signal.throwIfAborted();
    goTo({ ...next, decision });
  });

  const earlier = undone(state);
  return (
    <GameView
      table={table}
      status={statusText(state, reply.error ? "could not move" : "is thinking…")}
      players={game.players.map((one) => playerLabel(game, one))}
      actions={
        isPerson(player)
          ? {
              play: async (entry) => goTo(await after(entry)),
              draft: (gesture) => post("/tables/draft", { ...game, gesture }),
            }
          : undefined
      }
      whyNoMove={isCurrent ? "It is the engine's turn." : "The game has changed in another tab."}
      hint={(signal) => ask(game, "best", signal)}
      undo={earlier && (() => (lastUndo.current = fetchState(earlier).then(goTo)))}
      undoLabel={game.forfeit && "Undo the forfeit"}
      record={async () =>
        downloadText(
          `pencil-${game.game}.txt`,
          (await post<{ text: string }>("/records/write", game)).text,
        )
      }
      decision={state.decision}
      problem={reply.error ?? problem}
      onRetry={reply.error ? reply.retry : undefined}
      buttons={
        <>
          <a class="button" href={exploreLink(table)}>
            Explore
          </a>
          <a
            class={`button ${table.over ? "primary" : ""}`}
            href={linkTo("new", { ...game, moves: [] })}
          >
            New game
          </a>
        </>
      }
    />
  );
}

export function Play({ id }: { id: string }): JSX.Element {
  const stored = useStored(`game-${id}`)?.game;
  const [state, setState] = useState<LocalState>();
  const isCurrent = isSame(state?.game, stored);
  const replace = (from: LocalGame, next: LocalState): void => {
    if (replaceGame(id, from, { ...next, status: statusText(next, "is to move") })) setState(next);
  };
  const { error, retry } = useFetched(isCurrent ? null : JSON.stringify(stored), async () => {
    if (stored) replace(stored, await fetchState(await inCurrentNotation(stored)));
  });

  if (!stored)
    return (
      <Placeholder>
        This browser does not have that game. It was removed, or was started in another browser.
      </Placeholder>
    );
  if (!state) return <Placeholder onRetry={retry}>{error}</Placeholder>;
  return (
    <>
      {isUnsaved(`game-${id}`) && (
        <p class="notice unsaved">
          This browser cannot store the game, so closing the page will lose it. Download it to keep
          it.
        </p>
      )}
      <LocalPlay
        state={state}
        isCurrent={isCurrent}
        problem={error}
        goTo={(next) => replace(state.game, next)}
      />
    </>
  );
}

/** The address of a game with no id leads to the latest one. */
export function LatestGame(): JSX.Element {
  useEffect(() => location.replace(listSaved().find(({ game }) => game)?.link ?? "#/games"), []);
  return <Placeholder />;
}
