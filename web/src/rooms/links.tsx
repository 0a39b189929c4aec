// A room's two links: the invitation, and the one that moves a seat to another browser.
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { LinkField, QrCode } from "../parts/share";
import type { Room } from "./types";

export function invitationLink({ id, link }: Room): string {
  return link ?? new URL(`#/room/${id}`, location.href).href;
}

export function transferLink(room: Room, code: string): string {
  return `${invitationLink(room)}?transfer=${code}`;
}

/** If the page's address is a transfer link, claims it, and then takes the code out of it. */
export function useTransferLink(claim: (code: string) => Promise<void>): void {
  const { hash } = location;
  const [page, query] = hash.split("?");
  const code = new URLSearchParams(query).get("transfer");
  useEffect(() => {
    if (!code) return;
    void claim(code).then(() => location.hash === hash && history.replaceState(null, "", page));
  }, [code]);
}

export function RoomLink({ link, label }: { link: string; label?: string }): JSX.Element {
  return (
    <>
      <LinkField link={link} label={label} />
      <QrCode text={link} />
      {/^(localhost|127\.|\[::1\])/.test(new URL(link).hostname) && (
        <small>
          This link works on this computer only. For others, start the server with --host and
          --public-url.
        </small>
      )}
    </>
  );
}
