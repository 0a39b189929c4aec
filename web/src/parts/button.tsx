// Says why a button is disabled.
import type { ComponentChildren, JSX } from "preact";
import { capitalise } from "../games";
import { useStateFor } from "../hooks";

interface ButtonProps {
  /** A sentence. The button is disabled unless this is empty. */
  whyDisabled?: string | false;
  /** Whether the page shows the reason already, so that a press need not repeat it. */
  isReasonShown?: boolean;
  onClick?(): void;
  class?: string;
  children: ComponentChildren;
}

/** The reason is a tooltip, and appears below the row of buttons when this one is pressed. */
export function Button({
  whyDisabled,
  isReasonShown,
  onClick,
  children,
  ...rest
}: ButtonProps): JSX.Element {
  const reason = whyDisabled || undefined;
  const [isExplained, setExplained] = useStateFor(reason ?? "", false);
  const press = (event: Event): void => {
    if (!reason) return onClick?.();
    event.preventDefault();
    setExplained(true);
  };
  return (
    <>
      <button {...rest} aria-disabled={!!reason} title={reason} onClick={press}>
        {children}
      </button>
      {isExplained && !isReasonShown && <small class="why">{reason}</small>}
    </>
  );
}

/** The reason for a button that waits for the preview of a move. */
export const AWAITING_PREVIEW = "The move has not been checked yet.";

/** Turns one of the server's reasons into a sentence. */
export function sentenceOf(reason?: string): string | undefined {
  return reason && `${capitalise(reason)}.`;
}

/** Shows the server's reasons for the rules that disable some buttons, each of them once. */
export function Reasons({ reasons }: { reasons: Record<string, string> }): JSX.Element | null {
  const sentences = [...new Set(Object.values(reasons))].map(sentenceOf);
  return sentences.length > 0 ? <small class="why">{sentences.join(" ")}</small> : null;
}
