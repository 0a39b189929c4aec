// The list of the games and rooms that this browser remembers.
import type { JSX } from "preact";
import { hasServer } from "../api";
import { GAMES } from "../games";
import { useStorageChanges } from "../hooks";
import { type ListEntry, listSaved } from "../saved-games";

export function useSavedList(): ListEntry[] {
  useStorageChanges();
  return listSaved().filter(({ game }) => game || hasServer);
}

export function entryTitle({ summary, game }: ListEntry): string {
  return summary?.title ?? (game ? (GAMES[game.game]?.title ?? game.game) : "A room");
}

function details({ summary, game, changed }: ListEntry): string {
  const moves = summary?.moves ?? game?.moves?.length;
  return [
    !game && "Online",
    ...(summary?.rules ?? []),
    moves !== undefined && `${moves} ${moves === 1 ? "move" : "moves"}`,
    changed > 0 &&
      new Date(changed).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }),
  ]
    .filter(Boolean)
    .join(" · ");
}

interface SavedListProps {
  label: string;
  entries: ListEntry[];
  onRemove?(entry: ListEntry): void;
}

export function SavedList({ label, entries, onRemove }: SavedListProps): JSX.Element | null {
  if (entries.length === 0) return null;
  return (
    <section class="card saved">
      <h2>{label}</h2>
      <ul aria-label={label}>
        {entries.map((entry) => (
          <li key={entry.key}>
            <a href={entry.link}>
              <b>{entryTitle(entry)}</b> <span>{entry.summary?.status}</span>{" "}
              <small>{details(entry)}</small>
            </a>
            {onRemove && (
              <button aria-label={`Remove ${entryTitle(entry)}`} onClick={() => onRemove(entry)}>
                Remove
              </button>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}
