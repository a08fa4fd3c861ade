// The local web server behind `play`, `debug` and `dev`: one built page, and the routes that a command adds.
//
// `startServer(site, port, host)` listens there, or on a later port if that one is busy. It serves nothing but the
// page's own folder and the site's routes. On a loopback address it refuses a request for any other host's name.
import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { type AddressInfo, isIP } from "node:net";
import { join } from "node:path";
import sirv from "sirv";
import { PACKAGE_ROOT } from "../package-root.js";

export type Route = (request: IncomingMessage, response: ServerResponse) => void | Promise<void>;

export interface ServedSite {
  /** The folder of dist/pages/ to serve at the root. */
  page: string;
  /** Handlers by exact path, not percent-encoded. They come before the page's files. */
  routes?: Record<string, Route>;
}

export interface RunningServer {
  url: string;
  /** The port that it got, which is a later one if the wanted port was busy. */
  port: number;
  isOnEveryAddress: boolean;
  close(): Promise<void>;
}

const PORTS_TO_TRY = 20;
const LAST_PORT = 65535;

function pageFolder(page: string): string {
  return join(PACKAGE_ROOT, "dist/pages", page);
}

/** A route that answers with what `content` gives at that moment, or with "no content" if that is undefined. */
export function respondWith(
  type: string,
  content: () => Promise<Uint8Array | string | undefined> | Uint8Array | string | undefined,
): Route {
  return async (_request, response) => {
    const body = await content();
    response.writeHead(body === undefined ? 204 : 200, { "Content-Type": type, "Cache-Control": "no-store" }).end(body);
  };
}

export async function startServer(site: ServedSite, port: number, host: string): Promise<RunningServer> {
  const files = sirv(pageFolder(site.page), { dev: true, etag: true });
  const routes = new Map(Object.entries(site.routes ?? {}));

  const server = createServer(async (request, response) => {
    try {
      const url = new URL(`http://${request.headers.host}${request.url}`);
      if (isLoopback(server) && !isOwnName(url.hostname, host)) return void response.writeHead(403).end("Unknown host");
      await (routes.get(decodeURIComponent(url.pathname)) ?? files)(request, response);
    } catch (error) {
      if (!response.headersSent) response.writeHead(error instanceof URIError ? 400 : 500);
      response.end();
    }
  });
  await listen(server, port, host);

  const bound = server.address() as AddressInfo;
  const isOnEveryAddress = bound.address === "0.0.0.0" || bound.address === "::";
  const name = isOnEveryAddress ? "localhost" : host;
  return {
    url: `http://${isIP(name) === 6 ? `[${name}]` : name}:${bound.port}/`,
    port: bound.port,
    isOnEveryAddress,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

async function listen(server: Server, wanted: number, host: string): Promise<void> {
  const last = Math.min(wanted + PORTS_TO_TRY, LAST_PORT);
  for (let port = wanted; ; port++) {
    try {
      await once(server.listen(port <= last ? port : 0, host), "listening");
      return;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EADDRINUSE" || port > last) throw error;
    }
  }
}

function isLoopback(server: Server): boolean {
  return /^(127\.|::1$)/.test((server.address() as AddressInfo).address);
}

/** Any web site can point a name of its own at 127.0.0.1, and would then read the game's source through that name. */
function isOwnName(name: string, host: string): boolean {
  return name === host.toLowerCase() || /(^|\.)localhost$/.test(name) || isIP(name.replace(/^\[|\]$/g, "")) !== 0;
}
