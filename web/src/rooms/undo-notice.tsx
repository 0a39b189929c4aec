// Shows an open request for an undo with its buttons, and tells the asker of a refusal.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { DOUBLE_TAP_MILLISECONDS, ignoreSecondTap } from "../double-taps";
import type { Commands } from "./commands";
import type { RoomState, UndoRequest } from "./types";
import { playerName, playerNames } from "./wording";

function OpenRequest({
  state: { room, access },
  request,
  answer,
}: {
  state: RoomState;
  request: UndoRequest;
  answer: Commands["answerUndo"];
}): JSX.Element {
  // The request may appear under a finger that was on its way to something else.
  const [isNew, setNew] = useState(true);
  useEffect(() => {
    const timer = setTimeout(() => setNew(false), DOUBLE_TAP_MILLISECONDS);
    return () => clearTimeout(timer);
  }, []);
  const isAsker = request.seat === access.seat;
  const isAwaited = request.awaited.some((seat) => seat === access.seat);
  const moves = room.table.moves.slice(-request.moves).map(({ move }) => move);
  return (
    <div class="room-notice" role="group" aria-label="Undo request">
      <p>
        <b>
          {isAsker ? "You ask" : `${playerName(room, request.seat)} asks`} to take back{" "}
          {request.moves} {request.moves === 1 ? "move" : "moves"}:
        </b>{" "}
        <code>{moves.join(" · ")}</code>
        {!isAwaited && <small>Waiting for {playerNames(room, request.awaited)} to agree.</small>}
      </p>
      <div class="row">
        {isAwaited && (
          <>
            <button class="primary" disabled={isNew} onClick={() => answer("agree")}>
              Allow
            </button>
            <button disabled={isNew} onClick={() => answer("refuse")}>
              Refuse
            </button>
          </>
        )}
        {isAsker && (
          <button disabled={isNew} onClick={() => answer("withdraw")}>
            Withdraw
          </button>
        )}
      </div>
    </div>
  );
}

/** Returns nothing if there is nothing to show. */
export function useUndoNotice(state: RoomState, commands: Commands): JSX.Element | undefined {
  const [dismissed, setDismissed] = useState<string>();
  const { undo_request: request, undo_refusal: refusal } = state.room;
  if (request)
    return (
      <OpenRequest key={request.id} state={state} request={request} answer={commands.answerUndo} />
    );
  if (!refusal || refusal.seat !== state.access.seat || refusal.id === dismissed) return undefined;
  const dismiss = (): void => {
    ignoreSecondTap();
    setDismissed(refusal.id);
  };
  return (
    <div class="room-notice" role="group" aria-label="Undo request">
      <p>{playerName(state.room, refusal.by)} did not agree to your undo.</p>
      <button onClick={dismiss}>OK</button>
    </div>
  );
}

/** Returns the reason if this browser cannot ask for an undo. */
export function whyNoUndo({ room, access }: RoomState): string | undefined {
  if (access.seat === null) return "Only a player can ask for an undo.";
  if (room.undo_request) return "An undo has been asked for.";
  if (room.table.moves.some(({ seat }) => seat === access.seat)) return undefined;
  return "You have no move to take back.";
}
