// Keeps a copy of the site's files, and answers from it. A new version is stored in the background,
// and takes over once the old one's pages are closed, so a page never mixes two versions.

// site-plugin.ts defines these.
declare const SITE_FILES: string[];
declare const SITE_VERSION: string;

// TypeScript cannot load the types of service workers together with those of pages.
interface ServiceEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  addEventListener(type: string, listener: (event: ServiceEvent) => void): void;
};

// Several sites may share an origin, and with it the names of caches.
const { scope } = self.registration;
const prefix = `pencil ${scope} `;
const cacheName = prefix + SITE_VERSION;

async function store(file: string): Promise<void> {
  // The names in assets/ hold a hash of the content, so any cached copy is right.
  const response = await fetch(file, {
    cache: file.startsWith("assets/") ? "force-cache" : "no-cache",
  });
  if (!response.ok) throw new Error(`${file}: status ${response.status}`);
  // Some hosts redirect index.html, and a browser refuses a redirected response for a page.
  await (await caches.open(cacheName)).put(file, new Response(response.body, response));
}

/** While a site is being replaced, its host may send this script with another version's page. */
async function install(): Promise<void> {
  await Promise.all(SITE_FILES.map(store));
  const page =
    (await (await caches.match("index.html", { cacheName, ignoreVary: true }))?.text()) ?? "";
  for (const [, file = ""] of page.matchAll(/\.\/(assets\/[\w.-]+)/g))
    if (!SITE_FILES.includes(file)) throw new Error(`index.html needs ${file}, of another version`);
}

async function removeOldVersions(): Promise<void> {
  for (const name of await caches.keys())
    if (name.startsWith(prefix) && name !== cacheName) await caches.delete(name);
}

self.addEventListener("install", (event) => event.waitUntil(install()));

self.addEventListener("activate", (event) =>
  event.waitUntil(removeOldVersions().then(() => self.clients.claim())),
);

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const file = request.url.slice(scope.length).replace(/[?#].*/, "") || "index.html";
  if (!SITE_FILES.includes(file)) return;
  const stored = caches.match(file, { cacheName, ignoreVary: true });
  event.respondWith(stored.then((response) => response ?? fetch(request)));
});

export {};
