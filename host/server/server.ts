// The web server behind `play`, `debug`, `dev` and `relay`: one built page, the routes that a command adds, and a relay.
//
// `startServer(site, port, host)` listens there, or on a later port if that one is busy. It serves nothing but the
// page's own folder and the site's routes. With a page, on a loopback address, it refuses a request for any other
// host's name.
import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { type AddressInfo, isIP } from "node:net";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import sirv from "sirv";
import { PACKAGE_ROOT } from "../package-root.js";
import type { Relay } from "./relay.js";

export type Route = (request: IncomingMessage, response: ServerResponse) => void | Promise<void>;

export interface ServedSite {
  /** The folder of dist/pages/ to serve at the root. A server with none has nothing private, and answers to any name. */
  page?: string;
  /** Handlers by exact path, not percent-encoded. They come before the page's files. */
  routes?: Record<string, Route>;
  relay?: Relay;
  /** Takes the WebSockets that the page itself opens, on a server with no relay. Those of other sites are refused. */
  upgrade?: Relay["upgrade"];
  /** A name of a tunnel or proxy that leads here, which the server then answers to as well as its own. */
  publicName?: string;
  /** Fails on a busy port instead of taking another, since something else has been told this one. */
  needsItsPort?: boolean;
}

export interface RunningServer {
  url: string;
  /** The port that it got, which is a later one if the wanted port was busy. */
  port: number;
  /** The addresses by which a phone can reach it, if it listens on all of them. */
  networkUrls: string[];
  close(): Promise<void>;
}

const PORTS_TO_TRY = 20;
const LAST_PORT = 65535;

const UNKNOWN_TUNNEL =
  "Unknown host. To play through a tunnel or a proxy, start `cartwheel play` with `--public-url` and this address.";

const notFound: Route = (_request, response) => void response.writeHead(404).end();

function networkAddresses(): string[] {
  const cards = Object.values(networkInterfaces()).flatMap((each) => each ?? []);
  return cards.filter(({ family, internal }) => family === "IPv4" && !internal).map(({ address }) => address);
}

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
  const { page, relay, upgrade, publicName } = site;
  const files = page === undefined ? notFound : sirv(pageFolder(page), { dev: true, etag: true });
  const routes = new Map(Object.entries(site.routes ?? {}));
  const answersTo = (name: string) => !page || !isLoopback(server) || name === publicName || isOwnName(name, host);

  const server = createServer(async (request, response) => {
    try {
      const url = new URL(`http://${request.headers.host}${request.url}`);
      if (!answersTo(url.hostname)) {
        return void response
          .writeHead(403, { "Content-Type": "text/plain" })
          .end(relay ? UNKNOWN_TUNNEL : "Unknown host");
      }
      await (routes.get(decodeURIComponent(url.pathname)) ?? files)(request, response);
    } catch (error) {
      if (!response.headersSent) response.writeHead(error instanceof URIError ? 400 : 500);
      response.end();
    }
  });
  // The relay has nothing to read but rooms, whose names are secret, so it needs no check of the host.
  if (relay) server.on("upgrade", relay.upgrade);
  if (upgrade) {
    server.on("upgrade", (request, socket, head) => {
      // A browser lets any site open a WebSocket to any address, and only says which site it is.
      const { origin = "", host: named } = request.headers;
      const isOwn = origin === `http://${named}` && URL.canParse(origin) && answersTo(new URL(origin).hostname);
      if (isOwn) upgrade(request, socket, head);
      else
        socket.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n", () => socket.destroy());
    });
  }
  if (site.needsItsPort) await once(server.listen(port, host), "listening");
  else await listen(server, port, host);

  const bound = server.address() as AddressInfo;
  const isOnEveryAddress = bound.address === "0.0.0.0" || bound.address === "::";
  const name = isOnEveryAddress ? "localhost" : host;
  return {
    url: `http://${isIP(name) === 6 ? `[${name}]` : name}:${bound.port}/`,
    port: bound.port,
    networkUrls: isOnEveryAddress ? networkAddresses().map((address) => `http://${address}:${bound.port}/`) : [],
    async close() {
      relay?.close();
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
