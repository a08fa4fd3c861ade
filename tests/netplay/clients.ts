// Bare clients of a relay that a test has started.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { WebSocket } from "ws";
import { EVERYONE, PROTOCOL_VERSION } from "../../host/netplay/transport.js";

export const secret = () => randomBytes(16).toString("base64url");

/** Returns an open socket, with the `messages` and the last `roster` that it got, and `closed`: `{ code, reason }`. */
export async function connect(relay, room, options) {
  const socket = new WebSocket(new URL(`rooms/${room}`, relay), options);
  socket.messages = [];
  socket.on("message", (data, isBinary) => {
    if (isBinary) socket.messages.push(data);
    else socket.roster = JSON.parse(data);
  });
  socket.closed = new Promise((resolve) => socket.on("close", (code, text) => resolve({ code, reason: `${text}` })));
  await once(socket, "open");
  return socket.on("error", () => {});
}

/** Says hello too, and waits for the roster or the refusal. */
export async function enter(relay, room, hello = {}, options = undefined) {
  const socket = await connect(relay, room, options);
  socket.send(JSON.stringify({ version: PROTOCOL_VERSION, key: secret(), hasGame: true, ...hello }));
  await Promise.race([once(socket, "message"), socket.closed]);
  return socket;
}

export const broadcast = (socket, ...bytes) => socket.send(Uint8Array.of(EVERYONE, ...bytes));
