// Serves build/site on loopback as the plainest web host would: no compression and no special headers.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, resolve } from "node:path";

export const SITE = resolve("../build/site");

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export class SiteHost {
  url = "";
  bytesSent = 0;
  /** Tests use these to play a host that fails, restricts the page or has a new version. */
  isMissing: (file: string) => boolean = () => false;
  headers: Record<string, string> = {};
  edit: (file: string, text: string) => string = (_, text) => text;
  private readonly server = createServer(
    (request, response) => void this.answer(request, response),
  );

  /** `path` begins and ends with a slash. `seconds` is the time for the engine's moves. */
  constructor(
    private readonly path = "/",
    private readonly seconds = "0.2",
  ) {}

  async start(): Promise<this> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}${this.path}`;
    return this;
  }

  stop(): void {
    this.server.close();
    this.server.closeAllConnections();
  }

  private async answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { pathname } = new URL(request.url ?? "", this.url);
    const file = pathname.slice(this.path.length) || "index.html";
    const isOffered = pathname.startsWith(this.path) && !this.isMissing(file);
    let body = isOffered ? await readFile(join(SITE, file)).catch(() => undefined) : undefined;
    if (!body) return void response.writeHead(404).end();
    const type = TYPES[extname(file)];
    if (type) {
      const text = String(body).replace(/(?<="pencil-time" content=")[^"]*/, this.seconds);
      body = Buffer.from(this.edit(file, text));
    }
    this.bytesSent += body.length;
    response.writeHead(200, {
      "Content-Type": type ?? "application/octet-stream",
      ...this.headers,
    });
    response.end(body);
  }
}
