// Drops the second tap of a double tap whose first tap opened another page. It would land on
// whatever the new page has in that place, such as a cell of the board.

const MAX_MILLISECONDS = 500;
const MAX_PIXELS = 16;

/** Returns the function that removes the listeners. */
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
      event.timeStamp - first.event.timeStamp < MAX_MILLISECONDS &&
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
