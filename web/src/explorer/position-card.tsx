// The card that sets the start and the rules, lists the moves, and links to the position.
import type { JSX } from "preact";
import type { Control } from "../boards/board";
import type { Presentation } from "../games";
import { linkTo } from "../links";
import { ExampleLinks } from "../pages/home";
import { MoveField, MoveList } from "../parts/game-view";
import { RulesForm } from "../parts/rules-form";
import { LinkField } from "../parts/share";
import type { Game, Table } from "../types";
import { gameOfTable, linkAfter, playLink } from "./navigation";

interface PositionCardProps {
  presentation: Presentation;
  game: Game;
  /** This is set only if the game is legal. */
  table?: Table;
  control?: Control;
}

export function PositionCard(props: PositionCardProps): JSX.Element {
  const { presentation, game, table, control } = props;
  // A new start or rule begins a new game, which nobody has forfeited.
  const change = ({ flags, start, notation }: Game): void => {
    location.hash = linkTo("explore", { game: game.game, flags, start, notation });
  };
  return (
    <section class="card">
      <h2>Position</h2>
      <RulesForm presentation={presentation} game={game} onChange={change} />
      {table && (
        <>
          <MoveList table={table} link={(count) => linkAfter(gameOfTable(table), count)} />
          <MoveField table={table} control={control} />
          <LinkField link={location.href} />
          <div class="row wrap">
            {!table.over && (
              <a class="button" href={playLink(table)}>
                Play from here
              </a>
            )}
            <ExampleLinks game={game.game} presentation={presentation} />
          </div>
        </>
      )}
    </section>
  );
}
