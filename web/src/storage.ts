// Keeps values in localStorage, and reports changes from this tab and from others. If the browser
// refuses to store a value, it lasts until the page is closed.

/** The type of the value under each key. A module adds its own keys by augmenting this. */
export interface StoredValues {
  theme: "light" | "dark";
  name: string;
  [seat: `seat-${string}`]: { seat: number; token: string };
}

/** Each key holds the version of what is kept under it. Versions 1 and 2 kept only one game. */
function storageKey(key: string): string {
  return `pencil-${key.startsWith("game-") ? 3 : 1}-${key}`;
}

const unsaved = new Map<string, string>();
const listeners = new Set<() => void>();

function notify(): void {
  for (const listener of [...listeners]) listener();
}

addEventListener("storage", notify);
// A page that comes back from the browser's history cache has missed the events.
addEventListener("pageshow", notify);

/** Calls `listener` after any value may have changed. Returns the function that stops this. */
export function onStorageChange(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function load<Key extends keyof StoredValues>(key: Key): StoredValues[Key] | null {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(storageKey(key)) ?? "null");
  } catch {
    return null;
  }
}

export function save<Key extends keyof StoredValues>(key: Key, value: StoredValues[Key]): void {
  try {
    localStorage.setItem(storageKey(key), JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, JSON.stringify(value));
  }
  notify();
}

export function forget(key: keyof StoredValues): void {
  unsaved.delete(key);
  try {
    localStorage.removeItem(storageKey(key));
  } catch {
    // A browser that allows no storage has nothing to remove.
  }
  notify();
}

/** Whether the browser refused to store the latest value of this key. */
export function isUnsaved(key: keyof StoredValues): boolean {
  return unsaved.has(key);
}

/** Returns the rest of each key that starts with `prefix`. */
export function idsUnder(prefix: string): string[] {
  const keys = [...unsaved.keys()].map(storageKey);
  try {
    keys.push(...Object.keys(localStorage));
  } catch {
    // A browser that allows no storage has only the unsaved values.
  }
  const start = storageKey(prefix);
  return [...new Set(keys)]
    .filter((key) => key.startsWith(start))
    .map((key) => key.slice(start.length));
}
