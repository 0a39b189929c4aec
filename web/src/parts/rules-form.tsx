// The form for a game's start and rule flags. The server lists the flags and their values.
import type { JSX } from "preact";
import { capitalise, type Option, type Presentation } from "../games";
import { useListing } from "../hooks";
import { type Flags, type Game, NOTATION } from "../types";

interface RulesFormProps {
  presentation: Presentation;
  game: Game;
  onChange(game: Game): void;
}

function areSameFlags(one: Flags, other: Flags): boolean {
  return Object.keys({ ...one, ...other }).every((name) => one[name] === other[name]);
}

export function RulesForm({ presentation, game, onChange }: RulesFormProps): JSX.Element {
  const listing = useListing(game.game);
  const change = (changes: Partial<Game>): void =>
    onChange({ ...game, moves: [], forfeit: undefined, ...changes });
  const setStart = (start: string, flags = game.flags): void =>
    change({ start, flags, notation: NOTATION });
  const setFlag = (flag: string, value: string | undefined, replaces: string[] = []): void => {
    const others = Object.entries(game.flags).filter(
      ([name]) => name !== flag && !replaces.includes(name),
    );
    change({
      flags: Object.fromEntries(value === undefined ? others : [...others, [flag, value]]),
    });
  };
  const toggle = (flag: string, label: string, replaces?: string[]): JSX.Element => (
    <label class="check">
      <input
        type="checkbox"
        checked={flag in game.flags}
        onChange={(event) => setFlag(flag, event.currentTarget.checked ? "" : undefined, replaces)}
      />
      {label}
    </label>
  );
  const optionField = ({ flag, label, valueLabels, replaces }: Option): JSX.Element | null => {
    const listed = listing?.flags.find(({ name }) => name === flag);
    if (!listed) return null;
    if (!listed.takes_value) return toggle(flag, label, replaces);
    const value = game.flags[flag] ?? listed.choices[0] ?? "";
    return (
      <label class="field">
        {label}
        <select value={value} onChange={(event) => setFlag(flag, event.currentTarget.value)}>
          {[...new Set([...listed.choices, value])].map((choice) => (
            <option value={choice}>{valueLabels?.[choice] ?? choice}</option>
          ))}
        </select>
      </label>
    );
  };
  const houseRules =
    listing?.flags.filter(
      ({ name }) =>
        presentation.hasHouseRules && !presentation.options.some(({ flag }) => flag === name),
    ) ?? [];

  return (
    <>
      {presentation.variants && (
        <div class="row wrap" role="group" aria-label="Variants">
          {presentation.variants.map(({ name, start, flags = {} }) => (
            <button
              type="button"
              class="chip"
              aria-pressed={start === game.start && areSameFlags(flags, game.flags)}
              onClick={() => setStart(start, flags)}
            >
              {name}
            </button>
          ))}
        </div>
      )}
      <div class="row wrap" role="group" aria-label="Usual starts">
        {presentation.starts.map(([start, name]) => (
          <button
            type="button"
            class="chip"
            aria-pressed={start === game.start}
            onClick={() => setStart(start)}
          >
            {name}
          </button>
        ))}
      </div>
      <label class="field">
        Position
        <input
          class="code"
          autocapitalize="off"
          spellcheck={false}
          key={game.start}
          defaultValue={game.start}
          onChange={(event) => setStart(event.currentTarget.value)}
        />
        <small>{presentation.notation}</small>
      </label>
      {presentation.options.map(optionField)}
      {houseRules.length > 0 && (
        <details>
          <summary>House rules</summary>
          {houseRules.map(({ name, takes_value, help }) => {
            const meaning = capitalise(help.replace(/^\w+: /, ""));
            if (!takes_value) return toggle(name, meaning);
            return (
              <label class="field">
                {capitalise(name.replace("-", " "))}
                <input
                  autocapitalize="off"
                  key={game.flags[name]}
                  defaultValue={game.flags[name]}
                  onChange={(event) => setFlag(name, event.currentTarget.value || undefined)}
                />
                <small>{meaning}</small>
              </label>
            );
          })}
        </details>
      )}
    </>
  );
}
