// Error messages, and the placeholder for a page that is loading or has failed.
import type { ComponentChildren, JSX } from "preact";

interface ProblemProps {
  children?: ComponentChildren;
  onRetry?(): void;
  onDismiss?(): void;
}

export function DismissButton({ label, onClick }: { label: string; onClick(): void }): JSX.Element {
  return <button type="button" class="quiet dismiss" aria-label={label} onClick={onClick} />;
}

export function Problem({ children, onRetry, onDismiss }: ProblemProps): JSX.Element {
  return (
    <div class={children ? "problem-box" : undefined}>
      <div role="alert">{children && <p class="problem">{children}</p>}</div>
      {children && onRetry && (
        <button type="button" onClick={onRetry}>
          Try again
        </button>
      )}
      {children && onDismiss && <DismissButton label="Dismiss the error" onClick={onDismiss} />}
    </div>
  );
}

/** Shows an error in place of a page, or "Loading…" if there is no error. */
export function Placeholder({ children, onRetry }: ProblemProps): JSX.Element {
  if (!children) return <p class="placeholder">Loading…</p>;
  return (
    <div class="placeholder">
      <Problem onRetry={onRetry}>{children}</Problem>
      <a class="button" href="#/">
        Choose a game
      </a>
    </div>
  );
}
