// How a request reaches the engine when there is a server. In the static site, vite.config.ts puts
// engine/transport.ts in place of this file.

export const hasServer: boolean = true;

export function send(url: string, init: RequestInit): Promise<Response> {
  return fetch(url, init);
}
