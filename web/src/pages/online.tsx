// The page of an online room, for both its players and its watchers.
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { awaitJob, downloadFrom, post } from "../api";
import { exploreLink } from "../links";
import { type Actions, GameView } from "../parts/game-view";
import { Placeholder } from "../parts/notices";
import { useCommands } from "../rooms/commands";
import { type RoomConnection, useRoomConnection } from "../rooms/connection";
import { invitationLink, RoomLink, useTransferLink } from "../rooms/links";
import { useAccess, useSender } from "../rooms/requests";
import { SeatChooser, SeatControls } from "../rooms/seats";
import { isTokenUnsaved, useToken } from "../rooms/token";
import type { Room, RoomState } from "../rooms/types";
import { useUndoNotice, whyNoUndo } from "../rooms/undo-notice";
import { playerLabels, statusText } from "../rooms/wording";
import { forgetRoom, rememberRoom } from "../saved-games";
import "../styles/rooms.css";
import type { Decision, Job } from "../types";

const CONNECTION_LOST = "The connection is lost, so this page may be out of date. Reconnecting…";

interface RoomViewProps {
  connection: RoomConnection;
  state: RoomState;
  token: string;
}

function RoomView({ connection, state, token }: RoomViewProps): JSX.Element {
  const { path } = connection;
  const { room, access } = state;
  const { table, turn } = room;
  const commands = useCommands(connection, state, token);
  const moves = useSender(state);
  const undoNotice = useUndoNotice(state, commands);
  useTransferLink(commands.claimTransfer);

  const status = statusText(state);
  useEffect(() => rememberRoom(room.id, table, status), [turn, status]);

  const actions: Actions = {
    play: (entry) =>
      moves.send({
        description: entry.move ? `your move ${entry.move}` : "your move",
        send: (signal) =>
          connection.show(post<Room>(`${path}/moves`, { ...entry, turn }, { token, signal })),
        isSettled: (now) => now.room.turn !== turn,
      }),
    draft: (gesture) => post(`${path}/draft`, { gesture }),
  };
  const hint = async (signal: AbortSignal): Promise<Decision | undefined> =>
    (await awaitJob(post<Job<Decision>>(`${path}/hint`, {}, token), signal)).result;

  const isSeated = access.seat !== null;
  const hasFreeSeat = !table.over && room.seats.some(({ free }) => free);
  const noUndo = whyNoUndo(state);
  const waiting = moves.waiting ?? commands.waiting;
  const notice = (undoNotice || waiting) && (
    <div class="room-notices">
      {undoNotice}
      {waiting && <p>Sending {waiting}. The server has not answered yet.</p>}
    </div>
  );
  return (
    <>
      {(isSeated || access.maker) && isTokenUnsaved(room.id) && (
        <p class="notice unsaved">
          This browser cannot store your place in the room, so reloading or closing the page will
          lose it. To keep it, choose “Continue in another browser” under Seats.
        </p>
      )}
      {!isSeated && hasFreeSeat && <SeatChooser state={state} commands={commands} />}
      <GameView
        table={table}
        status={moves.waiting ? "Sending your move…" : status}
        players={playerLabels(state)}
        actions={!table.over && access.seat === table.mover ? actions : undefined}
        whyNoMove={isSeated ? undefined : "You have no seat in this browser, and are watching."}
        hint={room.hints && isSeated ? hint : undefined}
        undo={noUndo ? undefined : commands.askUndo}
        whyNoUndo={noUndo}
        record={() => downloadFrom(`pencil-${table.game}.txt`, `${path}/record`)}
        decision={room.decision}
        notice={notice}
        problem={connection.isLost ? CONNECTION_LOST : (commands.problem ?? room.trouble)}
        onRetry={room.trouble ? () => connection.refresh() : undefined}
        errorKey={`${connection.isLost} ${access.seat}`}
        buttons={
          (table.over || room.hints) && (
            <a class="button" href={exploreLink(table)}>
              Explore
            </a>
          )
        }
      >
        <details class="card" open={hasFreeSeat}>
          <summary>Invite {hasFreeSeat ? "players and watchers" : "watchers"}</summary>
          <RoomLink link={invitationLink(room)} />
        </details>
        <SeatControls state={state} commands={commands} />
      </GameView>
    </>
  );
}

function JoinedRoom({ connection, room }: { connection: RoomConnection; room: Room }): JSX.Element {
  const token = useToken(room.id);
  const { access, error } = useAccess(room, token);
  if (!access) return <Placeholder>{connection.isLost ? CONNECTION_LOST : error}</Placeholder>;
  return <RoomView connection={connection} state={{ room, access }} token={token} />;
}

export function Online({ id }: { id: string }): JSX.Element {
  const connection = useRoomConnection(id);
  const { room, error, isLost } = connection;
  useEffect(() => {
    if (error) forgetRoom(id);
  }, [error]);
  if (room && !error) return <JoinedRoom connection={connection} room={room} />;
  return (
    <Placeholder>{error ?? (isLost && "The server cannot be reached. Trying again…")}</Placeholder>
  );
}
