// Hooks that fetch data from the server, run a user's actions, follow stored values, and keep state
// for one position at a time.
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { ApiError, get, isTemporary, messageOf, pause, post } from "./api";
import { load, onStorageChange, type StoredValues } from "./storage";
import type { Game, GameListing, Table } from "./types";

export interface Fetched<T> {
  value?: T;
  error?: string;
  /** False while `value` is still that of an earlier key. */
  fresh: boolean;
  retry(): void;
}

const FIRST_RETRY_MILLISECONDS = 500;
const MAX_RETRY_MILLISECONDS = 5000;

/**
 * Fetches again whenever `key` changes, and drops outdated answers. A null key fetches nothing.
 * While the server is busy or cannot be reached, it gives the error and keeps trying.
 */
export function useFetched<T>(
  key: string | null,
  ask: (signal: AbortSignal) => Promise<T>,
): Fetched<T> {
  const [state, setState] = useState<{ key?: string; value?: T; error?: string }>({});
  const [tries, setTries] = useState(0);
  useEffect(() => {
    if (key === null) return setState({});
    const asking = new AbortController();
    let timer: ReturnType<typeof setTimeout>;
    const attempt = async (wait: number): Promise<void> => {
      try {
        const value = await ask(asking.signal);
        if (!asking.signal.aborted) setState({ key, value });
      } catch (error) {
        if (asking.signal.aborted) return;
        setState(({ value }) => ({ key, value, error: messageOf(error) }));
        if (isTemporary(error))
          timer = setTimeout(() => attempt(Math.min(2 * wait, MAX_RETRY_MILLISECONDS)), wait);
      }
    };
    void attempt(FIRST_RETRY_MILLISECONDS);
    return () => {
      asking.abort();
      clearTimeout(timer);
    };
  }, [key, tries]);
  const fresh = state.key === key;
  return {
    value: key === null ? undefined : state.value,
    error: fresh ? state.error : undefined,
    fresh,
    retry: () => {
      setState(({ value }) => ({ value }));
      setTries((count) => count + 1);
    },
  };
}

export function useTable(game: Game): Fetched<Table> {
  return useFetched(JSON.stringify(game), () => post<Table>("/tables", game));
}

/** Fetches a game's flags, views and players. */
export function useListing(game: string): GameListing | undefined {
  const { value } = useFetched("games", () => get<{ games: GameListing[] }>("/games"));
  return value?.games.find(({ name }) => name === game);
}

function useRedraw(): () => void {
  const [, setCount] = useState(0);
  return () => setCount((count) => count + 1);
}

/**
 * State that goes back to `initial` whenever `key` changes. A setter from before the change does
 * nothing, so a late reply cannot touch the new state.
 */
export function useStateFor<T>(key: string, initial: T): [T, (value: T) => void] {
  const slot = useMemo(() => ({ value: initial }), [key]);
  const redraw = useRedraw();
  const set = (value: T): void => {
    if (Object.is(slot.value, value)) return;
    slot.value = value;
    redraw();
  };
  return [slot.value, set];
}

const RECHECK_MILLISECONDS = 3000;

export interface ProblemState {
  problem: string;
  show(error: unknown): void;
  clear(): void;
}

/**
 * Keeps an error until `key` changes. An error that says that the server was not reached is also
 * cleared once the server answers again.
 */
export function useProblem(key: string): ProblemState {
  const [error, setError] = useStateFor<unknown>(key, undefined);
  const clear = (): void => setError(undefined);
  const isUnreached = error instanceof ApiError && error.status === 0;
  useFetched(isUnreached ? key : null, async (signal) => {
    await pause(RECHECK_MILLISECONDS);
    await get("/games", { signal });
    clear();
  });
  return { problem: error === undefined ? "" : messageOf(error), show: setError, clear };
}

export interface Action {
  /** Does nothing while earlier work is running, so that a double tap counts once. */
  run(work: () => Promise<unknown>): Promise<void>;
  isBusy: boolean;
  /** Why the last run failed. The next run clears it, and so does `useProblem`. */
  problem: string;
  clear(): void;
}

export function useAction(key: string): Action {
  const { problem, show, clear } = useProblem(key);
  const isBusy = useRef(false);
  const redraw = useRedraw();
  const run = async (work: () => Promise<unknown>): Promise<void> => {
    if (isBusy.current) return;
    isBusy.current = true;
    clear();
    redraw();
    try {
      await work();
    } catch (error) {
      show(error);
    }
    isBusy.current = false;
    redraw();
  };
  return { run, isBusy: isBusy.current, problem, clear };
}

/** Renders the component again whenever this tab or another changes a stored value. */
export function useStorageChanges(): void {
  const redraw = useRedraw();
  useLayoutEffect(() => onStorageChange(redraw), []);
}

export function useStored<Key extends keyof StoredValues>(key: Key): StoredValues[Key] | null {
  useStorageChanges();
  return load(key);
}

export function prefersReducedMotion(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
