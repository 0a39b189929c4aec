// Shows a link for sharing, as a field with a Copy button or as a QR code.
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { encode } from "uqr";
import { useStateFor } from "../hooks";

export function QrCode({ text }: { text: string }): JSX.Element {
  const { data, size } = encode(text, { border: 4 });
  const dots = data.flatMap((row, y) =>
    row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label="QR code of the link">
      <path d={dots.join("")} />
    </svg>
  );
}

export function LinkField({ link, label = "Link" }: { link: string; label?: string }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const [isCopied, setCopied] = useStateFor(link, false);
  // Without HTTPS a page has no clipboard, but may still copy what is selected.
  const copy = async (): Promise<void> => {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(link);
      setCopied(true);
    } catch {
      setCopied(document.execCommand("copy"));
    }
  };
  return (
    <div class="row">
      <input ref={field} aria-label={label} readOnly value={link} />
      <button onClick={copy}>{isCopied ? "Copied" : "Copy"}</button>
    </div>
  );
}
