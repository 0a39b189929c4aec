// The page that sets up a game: its start, its rules and its players.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { hasServer, post } from "../api";
import { Board } from "../boards";
import { range } from "../boards/grid";
import { capitalise, engineLabel, type Presentation, seatLabel } from "../games";
import { useAction, useListing, useTable } from "../hooks";
import { randomSeed } from "../links";
import { RuleNames } from "../parts/game-heading";
import { Tutorial } from "../parts/tutorial";
import { Problem } from "../parts/notices";
import { RulesForm } from "../parts/rules-form";
import { useCreateRoom } from "../rooms/create-room";
import { NameField } from "../rooms/seats";
import { addGame } from "../saved-games";
import { load } from "../storage";
import type { Game, Table } from "../types";
import { ExampleLinks } from "./home";

const MODES = { engine: "Against the engine", screen: "On one screen", online: "Online" };
type Mode = keyof typeof MODES;
const OFFERED_MODES: Mode[] = hasServer ? ["engine", "screen", "online"] : ["engine", "screen"];

/** The server's other players are variants of these, or baselines. */
const OFFERED = ["easy", "medium", "hard", "quantum", "classical", "mcts", "random"];

export function NewGame({
  presentation,
  first,
}: {
  presentation: Presentation;
  first: Game;
}): JSX.Element {
  const [game, setGame] = useState(first);
  const [mode, setMode] = useState<Mode>("engine");
  const [chosen, setChosen] = useState<Record<number, string>>({});
  const [hints, setHints] = useState(false);
  const [name, setName] = useState(load("name") ?? "");
  const createRoom = useCreateRoom();
  const starting = useAction(JSON.stringify([game, mode, chosen, hints, name]));
  const { value: table, error } = useTable(game);
  const listing = useListing(game.game);
  const engines = OFFERED.filter((player) => listing?.players.includes(player));

  const playerIn = (seat: number): string => {
    if (mode === "screen") return "human";
    return (
      chosen[seat] ??
      (seat === 0 ? (mode === "online" ? "me" : "human") : mode === "online" ? "human" : "medium")
    );
  };

  const begin = async (): Promise<void> => {
    const page = location.hash;
    const players = range((await post<Table>("/tables", game)).seats).map(playerIn);
    if (location.hash !== page) return;
    if (mode !== "online") {
      location.hash = addGame({ ...game, seed: randomSeed(), players });
      return;
    }
    const id = await createRoom({ game, players, hints, name });
    if (location.hash === page) location.hash = `#/room/${id}`;
  };

  const choose = (seat: number, player: string): void => {
    const all = range(table?.seats ?? 0).map((other) =>
      player === "me" && playerIn(other) === "me" ? "human" : playerIn(other),
    );
    setChosen({ ...all, [seat]: player });
  };

  return (
    <div class="new-game">
      <div class="heading">
        <h1>{presentation.title}</h1>
        <p class="faint">{presentation.tagline}</p>
      </div>
      <form class="card" onSubmit={(event) => event.preventDefault()}>
        <h2>The game</h2>
        <RulesForm presentation={presentation} game={game} onChange={setGame} />
        <h2>Who plays</h2>
        <div class="segments" role="radiogroup" aria-label="Who plays">
          {OFFERED_MODES.map((one) => (
            <label>
              <input
                type="radio"
                name="mode"
                class="visually-hidden"
                checked={mode === one}
                onChange={() => {
                  setMode(one);
                  setChosen({});
                }}
              />
              {MODES[one]}
            </label>
          ))}
        </div>
        {!hasServer && (
          <small>Online games need a server, and this copy of Pencil runs without one.</small>
        )}
        {table && mode !== "screen" && (
          <div class="pairs">
            {range(table.seats).map((seat) => (
              <label class="field">
                {seatLabel(table, seat)}
                <select
                  value={playerIn(seat)}
                  onChange={(event) => choose(seat, event.currentTarget.value)}
                >
                  {mode === "online" && <option value="me">You</option>}
                  <option value="human">
                    {mode === "online" ? "Someone with the link" : "You"}
                  </option>
                  {engines.map((engine) => (
                    <option value={engine}>{capitalise(engineLabel(engine))}</option>
                  ))}
                </select>
              </label>
            ))}
          </div>
        )}
        {mode === "online" && (
          <>
            <NameField name={name} onChange={setName} />
            <label class="check">
              <input
                type="checkbox"
                checked={hints}
                onChange={(event) => setHints(event.currentTarget.checked)}
              />
              Allow hints
            </label>
          </>
        )}
        <Problem>{error ?? starting.problem}</Problem>
        <button
          type="button"
          class="primary large"
          aria-busy={starting.isBusy}
          onClick={({ detail }) => detail < 2 && starting.run(begin)}
        >
          {mode === "online" ? "Create the room" : "Start"}
        </button>
      </form>
      <div class="beside">
        <div class="card preview">
          {table && !error && (
            <>
              <Board table={table} bare />
              <RuleNames names={[table.variant, ...table.rule_names]} />
            </>
          )}
        </div>
        <section class="card">
          <h2>How to play</h2>
          <Tutorial
            game={game.game}
            presentation={presentation}
            table={error ? undefined : table}
          />
          <div class="row wrap">
            <ExampleLinks game={game.game} presentation={presentation} />
          </div>
        </section>
      </div>
    </div>
  );
}
