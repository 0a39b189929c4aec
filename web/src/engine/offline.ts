// Registers and removes the service worker that keeps the site for use with no network.

const SCRIPT = new URL("service-worker.js", document.baseURI).href;

let isRegistered = false;

/**
 * Call this once the engine has arrived. The service worker then finds it in the browser's cache,
 * and does not download it a second time.
 */
export function keepForOffline(): void {
  // Browsers offer service workers only over HTTPS and on localhost. The site works without one.
  if (isRegistered || !("serviceWorker" in navigator)) return;
  isRegistered = true;
  navigator.serviceWorker.register(SCRIPT).catch(() => undefined);
}

/**
 * If the host no longer has the site, this removes the service worker and loads what the host has
 * now, such as `pencil serve`. A browser would keep the stored copy for ever.
 */
export async function leaveIfSiteIsGone(): Promise<void> {
  if (navigator.serviceWorker?.controller?.scriptURL !== SCRIPT) return;
  const response = await fetch(SCRIPT, { cache: "no-store" }).catch(() => undefined);
  if (response?.status !== 404) return;
  const registration = await navigator.serviceWorker.getRegistration();
  if (await registration?.unregister()) location.reload();
}
