// One client of the relay: its hello, its limits, and the reason that it is given when it passes one.
import { WebSocket } from "ws";
import { RateLimit } from "../netplay/rate-limit.js";
import {
  EVERYONE,
  type Hello,
  MAX_BROADCAST_SIZE,
  MAX_MEMBERS,
  PROTOCOL_VERSION,
  REFUSAL,
  SECRET,
} from "../netplay/transport.js";
import { Room, type RoomClient } from "./room.js";

/** For each client. A burst is what a page sends at once as a stalled connection recovers. */
const MESSAGES_PER_SECOND = 400;
const MESSAGE_BURST = 1000;
const BYTES_PER_SECOND = 2 ** 20;
const BYTE_BURST = 3 * 2 ** 20;
/** How much may wait for a client that does not read. */
const MAX_UNREAD = 2 ** 20;
/** How long a refused client has to read why, in milliseconds. */
const GRACE = 1000;
/** A client must say hello, and from then on answer a ping, before more heartbeats than this have passed. */
const MAX_SILENT_BEATS = 2;

/** A page that closes with this code has left for good. Any other may come back for its pad. */
const NORMAL_CLOSURE = 1000;

/** `ws` closes on a frame that is too large or malformed by itself, with a code alone. This adds the reason. */
export class ExplainingSocket extends WebSocket {
  override close(code?: number, reason?: string | Buffer): void {
    const fault = code === REFUSAL.tooLarge ? "A message was too large." : "A message was malformed.";
    super.close(code, code === undefined ? undefined : (reason ?? fault));
  }
}

function readHello(data: Buffer): Hello | undefined {
  try {
    const hello: Hello = JSON.parse(data.length <= MAX_BROADCAST_SIZE ? data.toString() : "");
    const { version, key, member = 0 } = hello;
    const isSound = typeof key === "string" && SECRET.test(key) && member === member >>> 0 && member < MAX_MEMBERS;
    return isSound || (typeof version === "number" && version !== PROTOCOL_VERSION) ? hello : undefined;
  } catch {
    return undefined;
  }
}

export class Connection implements RoomClient {
  readonly #socket: WebSocket;
  readonly #name: string;
  readonly #rooms: Rooms;
  readonly #messages = new RateLimit(MESSAGES_PER_SECOND, MESSAGE_BURST);
  readonly #bytes = new RateLimit(BYTES_PER_SECOND, BYTE_BURST);
  #place?: { room: Room; member: number };
  #silentBeats = 0;

  constructor(socket: WebSocket, name: string, rooms: Rooms) {
    this.#socket = socket;
    this.#name = name;
    this.#rooms = rooms;
    rooms.waiting.add(this);
    socket.on("message", (data: Buffer, isBinary) => this.#admits(data) && this.#receive(data, isBinary));
    socket.on("ping", (data) => this.#admits(data) && socket.pong(data));
    socket.on("pong", (data) => this.#admits(data));
    socket.on("error", () => this.#end());
    socket.on("close", (code) => this.#leave(code !== NORMAL_CLOSURE));
  }

  send(data: Uint8Array | string): void {
    if (this.#isReading()) this.#socket.send(data);
  }

  refuse(code: number, reason: string): void {
    if (this.#socket.readyState !== WebSocket.OPEN) return;
    this.#socket.close(code, reason);
    this.#end();
  }

  /** The ping also keeps a proxy from closing a quiet connection. */
  beat(): void {
    if (++this.#silentBeats > MAX_SILENT_BEATS) this.refuse(REFUSAL.tooSlow, "The connection was silent for too long.");
    else if (this.#isReading()) this.#socket.ping();
  }

  #isReading(): boolean {
    if (this.#socket.bufferedAmount > MAX_UNREAD) this.refuse(REFUSAL.tooSlow, "The connection was too slow.");
    return this.#socket.readyState === WebSocket.OPEN;
  }

  #end(): void {
    // The room may be halfway through passing a message on, and everybody must get that before the new roster.
    queueMicrotask(() => this.#leave(true));
    // Nothing more is read, so a flood costs nothing. `ws` itself resumes on the next tick after a bad frame.
    setImmediate(() => this.#socket.pause());
    setTimeout(() => this.#socket.terminate(), GRACE).unref();
  }

  #leave(mayReturn: boolean): void {
    this.#rooms.waiting.delete(this);
    if (!this.#place) return;
    const { room, member } = this.#place;
    this.#place = undefined;
    room.leave(member, this, performance.now(), mayReturn);
    if (room.isEmpty && this.#rooms.open.get(this.#name) === room) this.#rooms.open.delete(this.#name);
  }

  #admits({ length }: Buffer): boolean {
    const now = performance.now();
    if (this.#place) this.#silentBeats = 0;
    if (!this.#messages.spend(now, 1) || !this.#bytes.spend(now, length)) {
      this.refuse(REFUSAL.tooFast, "Too much was sent too fast.");
    }
    return this.#socket.readyState === WebSocket.OPEN;
  }

  #receive(data: Buffer, isBinary: boolean): void {
    if (!this.#place) this.#enter(isBinary ? undefined : readHello(data));
    else if (!isBinary || data.length < 2 || (data[0] >= MAX_MEMBERS && data[0] !== EVERYONE)) {
      this.refuse(REFUSAL.malformed, "A message was malformed.");
    } else if (data[0] === EVERYONE && data.length > MAX_BROADCAST_SIZE) {
      this.refuse(REFUSAL.tooLarge, "A message to everybody was too large.");
    } else this.#place.room.pass(this.#place.member, data);
  }

  #enter(hello?: Hello): void {
    const { open, waiting, maxRooms } = this.#rooms;
    const isNew = !open.has(this.#name);
    if (!hello) this.refuse(REFUSAL.malformed, "The first message was not a hello.");
    else if (hello.version !== PROTOCOL_VERSION) {
      this.refuse(REFUSAL.version, "This page and its relay are from releases of Cartwheel that do not fit.");
    } else if (isNew && !hello.hasGame) this.refuse(REFUSAL.empty, "Nobody is in this match.");
    else if (isNew && open.size >= maxRooms) this.refuse(REFUSAL.relayFull, "The relay has no room for another match.");
    else {
      const room = open.get(this.#name) ?? new Room();
      const member = room.enter(this, hello);
      if (member === undefined) this.refuse(REFUSAL.roomFull, `This match is full: it holds ${MAX_MEMBERS} people.`);
      else {
        this.#place = { room, member };
        open.set(this.#name, room);
        waiting.delete(this);
      }
    }
  }
}

export interface Rooms {
  open: Map<string, Room>;
  /** The clients that are in none yet. */
  waiting: Set<Connection>;
  maxRooms: number;
}
