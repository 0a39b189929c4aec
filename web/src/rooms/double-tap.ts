// Keeps the second half of a double tap or click from pressing whatever the first one uncovered.

export const DOUBLE_TAP_MILLISECONDS = 500;

export function ignoreSecondTap(): void {
  const cover = document.body.appendChild(document.createElement("div"));
  cover.className = "tap-cover";
  setTimeout(() => cover.remove(), DOUBLE_TAP_MILLISECONDS);
}
