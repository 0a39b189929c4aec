// Keeps the second half of a double tap or click from pressing whatever the first one uncovered,
// such as a cell of the board.

export const DOUBLE_TAP_MILLISECONDS = 500;
const MAX_PIXELS = 16;

/** A button calls this if pressing it rearranges its own page. */
export function ignoreSecondTap(): void {
  const cover = document.body.appendChild(document.createElement("div"));
  cover.className = "tap-cover";
  setTimeout(() => cover.remove(), DOUBLE_TAP_MILLISECONDS);
}

/** Drops a second tap if the first opened another page. Returns the function that stops this. */
export function dropTapsAcrossPages(): () => void {
  let first: { event: MouseEvent; page?: Element | null } | undefined;
  let isDropping = false;
  const drop = (event: Event): void => {
    event.preventDefault();
    event.stopPropagation();
  };
  const onPointerDown = (event: PointerEvent): void => {
    isDropping =
      first?.page?.isConnected === false &&
      event.timeStamp - first.event.timeStamp < DOUBLE_TAP_MILLISECONDS &&
      Math.hypot(event.x - first.event.x, event.y - first.event.y) < MAX_PIXELS;
    if (isDropping) drop(event);
  };
  const onClick = (event: MouseEvent): void => {
    // A click that a key or a script makes has a `detail` of 0.
    if (event.detail === 0) return;
    if (isDropping || (event.detail > 1 && first?.page?.isConnected === false)) drop(event);
    else first = { event, page: (event.target as Element).closest("main") };
    isDropping = false;
  };
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  addEventListener("pointerdown", onPointerDown, options);
  addEventListener("click", onClick, options);
  return () => listening.abort();
}
