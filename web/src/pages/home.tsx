// The home page: the latest unfinished games, a card for each game, and one for loading a record.
import type { JSX } from "preact";
import { get, post } from "../api";
import { GAMES, type Presentation } from "../games";
import { useAction } from "../hooks";
import { linkTo } from "../links";
import { gameOf, Illustration } from "../parts/tutorial";
import { Problem } from "../parts/notices";
import { readRecord } from "../parts/record-file";
import { SavedList, useSavedList } from "../parts/saved-list";
import { addGame, isPerson } from "../saved-games";
import type { GameListing, Table } from "../types";

const MAX_GAMES_SHOWN = 3;

/** A player that the server does not offer, such as net:FILE, is replaced by a person. */
async function openRecord(file: File): Promise<void> {
  const page = location.hash;
  const game = await readRecord(file);
  const { seats } = await post<Table>("/tables", game);
  const engines = (await get<{ games: GameListing[] }>("/games")).games.find(
    ({ name }) => name === game.game,
  )?.players;
  const players = Array.from({ length: seats }, (_, seat) => game.players[seat] ?? "").map(
    (player) => (isPerson(player) || engines?.includes(player) ? player : "human"),
  );
  const link = addGame({ ...game, players });
  if (location.hash === page) location.hash = link;
}

export function ExampleLinks({
  game,
  presentation,
}: {
  game: string;
  presentation: Presentation;
}): JSX.Element {
  return (
    <>
      {presentation.examples?.map((example) => (
        <a href={linkTo("explore", gameOf(game, example))}>{example.name}</a>
      ))}
    </>
  );
}

export function Home(): JSX.Element {
  const opening = useAction("");
  const unfinished = useSavedList().filter(({ summary }) => !summary?.over);
  const onFile = ({ currentTarget }: JSX.TargetedEvent<HTMLInputElement>): void => {
    const file = currentTarget.files?.[0];
    if (file) void opening.run(() => openRecord(file));
    currentTarget.value = "";
  };
  return (
    <>
      <div class="welcome">
        <h1>Games for pencil and paper</h1>
        <p>Play a friend, a class or the engine. Then find out who should have won, and why.</p>
      </div>
      <SavedList label="Go on playing" entries={unfinished.slice(0, MAX_GAMES_SHOWN)} />
      <ul class="covers">
        {Object.entries(GAMES).map(([game, presentation]) => (
          <li class="card">
            <Illustration game={game} example={presentation.cover} />
            <h2>{presentation.title}</h2>
            <p>{presentation.tagline}</p>
            {presentation.variants && (
              <div class="row wrap variants">
                {presentation.variants.map((variant) => (
                  <a href={linkTo("new", gameOf(game, variant))}>{variant.name}</a>
                ))}
              </div>
            )}
            <div class="row wrap">
              <a
                class="button primary"
                href={linkTo("new", { game })}
                aria-label={`Play ${presentation.title}`}
              >
                Play
              </a>
              <a
                class="button"
                href={linkTo("explore", { game })}
                aria-label={`Explore ${presentation.title}`}
              >
                Explore
              </a>
              <span class="examples">
                <ExampleLinks game={game} presentation={presentation} />
              </span>
            </div>
          </li>
        ))}
        <li class="card load-record">
          <h2>A saved game</h2>
          <p>Go on with a record from here or from the command line.</p>
          <label class="button">
            Load a record
            <input type="file" class="visually-hidden" onChange={onFile} />
          </label>
          <Problem onDismiss={opening.clear}>{opening.problem}</Problem>
        </li>
      </ul>
    </>
  );
}
