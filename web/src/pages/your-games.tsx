// The page that lists every game and room that this browser remembers.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { entryTitle, SavedList, useSavedList } from "../parts/saved-list";
import { type ListEntry, removeSaved } from "../saved-games";

interface Removal {
  title: string;
  restore(): void;
}

export function YourGames(): JSX.Element {
  const entries = useSavedList();
  const [removals, setRemovals] = useState<Removal[]>([]);
  const last = removals.at(-1);
  const remove = (entry: ListEntry): void =>
    setRemovals([...removals, { title: entryTitle(entry), restore: removeSaved(entry) }]);
  const putBack = (): void => {
    last?.restore();
    setRemovals(removals.slice(0, -1));
  };
  const withEnding = (isOver: boolean): ListEntry[] =>
    entries.filter(({ summary }) => !!summary?.over === isOver);
  return (
    <div class="your-games">
      <h1>Your games</h1>
      {entries.length === 0 && (
        <p>
          This browser has no games yet. <a href="#/">Choose one to play.</a>
        </p>
      )}
      <SavedList label="Unfinished games" entries={withEnding(false)} onRemove={remove} />
      <SavedList label="Finished games" entries={withEnding(true)} onRemove={remove} />
      <div class="notices" aria-live="polite">
        {last && (
          <div class="notice">
            <p>{last.title} is removed from the list.</p>
            <button onClick={putBack}>Put it back</button>
          </div>
        )}
      </div>
    </div>
  );
}
