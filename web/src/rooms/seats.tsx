// The cards with which a person takes a seat, and later leaves it, moves it or frees another's.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { seatLabel } from "../games";
import { Button } from "../parts/button";
import { load, save } from "../storage";
import type { Commands } from "./commands";
import { RoomLink, transferLink } from "./links";
import type { RoomState } from "./types";

export function NameField({
  name,
  onChange,
}: {
  name: string;
  onChange(name: string): void;
}): JSX.Element {
  return (
    <label class="field">
      Your name
      <input maxLength={32} value={name} onInput={(event) => onChange(event.currentTarget.value)} />
    </label>
  );
}

interface SeatsProps {
  state: RoomState;
  commands: Commands;
}

/** A seat that is taken keeps its button, so that no other button moves under a finger. */
export function SeatChooser({ state: { room }, commands }: SeatsProps): JSX.Element {
  const [name, setName] = useState(load("name") ?? "");
  const sit = (seat: number): Promise<void> => {
    save("name", name);
    return commands.takeSeat(seat, name);
  };
  return (
    <section class="card seat-chooser">
      <h2>Take a seat</h2>
      <NameField name={name} onChange={setName} />
      <div class="row wrap">
        {room.seats.map(
          ({ engine, free }, seat) =>
            !engine && (
              <Button
                class={free ? "primary" : ""}
                whyDisabled={
                  free
                    ? !!commands.waiting && "The server has not answered yet."
                    : "Someone else has this seat. You can take a free one, or watch."
                }
                onClick={() => sit(seat)}
              >
                {free
                  ? `Play as ${seatLabel(room.table, seat)}`
                  : `${seatLabel(room.table, seat)} is taken`}
              </Button>
            ),
        )}
      </div>
    </section>
  );
}

export function SeatControls({ state: { room, access }, commands }: SeatsProps): JSX.Element {
  const own = access.seat;
  const seatButton = (seat: number): JSX.Element | undefined => {
    const { engine, free } = room.seats[seat] ?? {};
    const label = seatLabel(room.table, seat);
    if (free && own !== null && !room.table.over) {
      const move = (): Promise<void> => commands.takeSeat(seat, room.seats[own]?.name ?? "");
      return (
        <button key={`move ${seat}`} onClick={move}>
          Move to {label}
        </button>
      );
    }
    if (free || engine || seat === own || !access.maker) return undefined;
    return (
      <button key={`free ${seat}`} onClick={() => commands.freeSeat(seat)}>
        Free {label}’s seat
      </button>
    );
  };
  return (
    <details class="card seat-controls">
      <summary>Seats</summary>
      <div class="row wrap">
        {own !== null && <button onClick={() => commands.leaveSeat(own)}>Leave your seat</button>}
        {room.seats.map((_, seat) => seatButton(seat))}
      </div>
      {access.transfer_code ? (
        <TransferLink link={transferLink(room, access.transfer_code)} />
      ) : (
        <small>
          If a seat is yours in another browser, choose “Continue in another browser” there. Or ask
          the room’s maker to free it.
        </small>
      )}
    </details>
  );
}

/** The link is a secret, so it is on the page only while the person asks for it. */
function TransferLink({ link }: { link: string }): JSX.Element {
  const [shown, setShown] = useState<string>();
  if (shown !== link)
    return <button onClick={() => setShown(link)}>Continue in another browser</button>;
  return (
    <>
      <small>
        Open this link in the other browser. It works once, and whoever opens it takes your place.
      </small>
      <RoomLink link={link} label="Link for your other browser" />
      <button onClick={() => setShown(undefined)}>Hide the link</button>
    </>
  );
}
