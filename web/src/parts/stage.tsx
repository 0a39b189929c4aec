// The place of the board on a page, with the notices that must stay on the screen.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { revealBoard } from "../boards/board";

interface StageProps {
  /** When this changes after the user has pressed a button or a link, the board is shown. */
  reveal: string;
  notices?: ComponentChildren;
  /** Is called when the board's picture is pressed. */
  onPress?(): void;
  children?: ComponentChildren;
}

export function Stage({ reveal, notices, onPress, children }: StageProps): JSX.Element {
  // Another player's move must not scroll the page while the user is reading something below.
  const hasPressed = useRef(false);
  useEffect(() => {
    const note = ({ target }: Event): void => {
      hasPressed.current = !!(target as Element).closest("button:not(.square), a");
    };
    addEventListener("click", note, true);
    return () => removeEventListener("click", note, true);
  }, []);
  useEffect(() => {
    if (hasPressed.current) revealBoard();
    hasPressed.current = false;
  }, [reveal]);
  return (
    <div
      class="stage"
      onClick={({ target }) => (target as Element).closest(".square, .board svg") && onPress?.()}
    >
      {children}
      <div class="notices">{notices}</div>
    </div>
  );
}
