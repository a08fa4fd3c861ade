// The relay: it passes messages between the members of a room, over WebSockets, and gives them all one order.
//
// It runs no game, reads no message past its first byte, and writes nothing. A room is at any path that ends in
// `/rooms/NAME`, lasts while somebody is in it, and shares nothing with any other. So a proxy may put the relay under a
// prefix, and spread the rooms over several relays by their address. Whoever passes a limit is closed with the reason.
//
// Any site may connect, since an exported game can be anywhere. There are no cookies to borrow: a room's name is the
// only right to enter it.
import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { WebSocketServer } from "ws";
import { DEFAULT_MAX_ROOMS, MAX_MESSAGE_SIZE, REFUSAL, SECRET } from "../netplay/transport.js";
import { Connection, ExplainingSocket, type Rooms } from "./connection.js";

/** How many clients may be connected that have yet to enter a room. */
const MAX_WAITING_CLIENTS = 1000;
/** In milliseconds. */
const HEARTBEAT = 5000;
const GOING_AWAY = 1001;

export interface RelayOptions {
  maxRooms?: number;
  /** In milliseconds. */
  heartbeat?: number;
}

export interface Relay {
  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void;
  close(): void;
}

function refuseUpgrade(socket: Duplex, status: string, reason: string): void {
  const head = `HTTP/1.1 ${status}\r\nConnection: close\r\nContent-Type: text/plain\r\nContent-Length: ${reason.length}`;
  socket.on("error", () => {}).end(`${head}\r\n\r\n${reason}`, () => socket.destroy());
}

export function createRelay({ maxRooms = DEFAULT_MAX_ROOMS, heartbeat = HEARTBEAT }: RelayOptions = {}): Relay {
  const rooms: Rooms = { open: new Map(), waiting: new Set(), maxRooms };
  const connections = new Set<Connection>();
  const server = new WebSocketServer({
    noServer: true,
    clientTracking: false,
    // `ws` would cut off a flood of pings with no reason, so a connection answers them within its own limits.
    autoPong: false,
    maxPayload: MAX_MESSAGE_SIZE,
    maxFragments: 64,
    WebSocket: ExplainingSocket,
  });
  const timer = setInterval(() => {
    for (const connection of connections) connection.beat();
    for (const room of rooms.open.values()) room.expire(performance.now());
  }, heartbeat).unref();

  return {
    upgrade(request, socket, head) {
      const name = /\/rooms\/([^/?]*)$/.exec(request.url ?? "")?.[1] ?? "";
      if (!SECRET.test(name))
        return refuseUpgrade(socket, "404 Not Found", "A room is at /rooms/ and 22 random letters.");
      // The oldest makes way, so that clients which never say hello cannot keep out those that do.
      const [oldest] = rooms.waiting.size >= MAX_WAITING_CLIENTS ? rooms.waiting : [];
      oldest?.refuse(REFUSAL.tooSlow, "No hello came.");
      server.handleUpgrade(request, socket, head, (webSocket) => {
        const connection = new Connection(webSocket, name, rooms);
        connections.add(connection);
        webSocket.on("close", () => connections.delete(connection));
      });
    },
    close() {
      clearInterval(timer);
      for (const connection of connections) connection.refuse(GOING_AWAY, "The relay has stopped.");
    },
  };
}
