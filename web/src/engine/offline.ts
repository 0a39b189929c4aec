// Registers the service worker that keeps the site for use with no network.

let isRegistered = false;

/**
 * Call this once the engine has arrived. The service worker then finds it in the browser's cache,
 * and does not download it a second time.
 */
export function keepForOffline(): void {
  // Browsers offer service workers only over HTTPS and on localhost. The site works without one.
  if (isRegistered || !("serviceWorker" in navigator)) return;
  isRegistered = true;
  navigator.serviceWorker.register("service-worker.js").catch(() => undefined);
}
