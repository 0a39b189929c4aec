// The secret by which a room knows this browser. It is stored before it is first sent, so a seat
// outlives a lost answer, and all tabs have the same seat.
import { useState } from "preact/hooks";
import { useStored } from "../hooks";
import { isUnsaved, load, save } from "../storage";

declare module "../storage" {
  interface StoredValues {
    [token: `token-${string}`]: string;
  }
}

export function newSecret(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function saveToken(id: string, token: string): string {
  save(`token-${id}`, token);
  return token;
}

/** A seat that was taken with an earlier release has its token under the key `seat-`. */
export function useToken(id: string): string {
  const [first] = useState(
    () => load(`token-${id}`) ?? saveToken(id, load(`seat-${id}`)?.token ?? newSecret()),
  );
  return useStored(`token-${id}`) ?? first;
}

/** Whether the browser refused to store the token, and has none from an earlier release. */
export function isTokenUnsaved(id: string): boolean {
  return isUnsaved(`token-${id}`) && !load(`seat-${id}`);
}
