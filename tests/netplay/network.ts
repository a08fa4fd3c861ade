// A room on a simulated network, in simulated time. The room is the relay's own; only the sockets are pretended.
import { messageEvent, PROTOCOL_VERSION } from "../../host/netplay/transport.js";
import { Room } from "../../host/server/room.js";

/** A client's frame has 6 bytes of WebSocket header, and the relay's byte for whom it is for. */
const OVERHEAD = 7;
const RECONNECT_AFTER = 300;

export class Network {
  now = 0;
  room = new Room();
  #events = [];
  #links = [];

  /** `random()` gives a number from 0 to 1. */
  constructor(random) {
    this.random = random;
  }

  at(time, action) {
    const index = this.#events.findLastIndex((event) => event.time <= time);
    this.#events.splice(index + 1, 0, { time, action });
  }

  /** Runs for `duration` milliseconds. An action that returns a promise holds time still until it is over. */
  async run(duration) {
    const end = this.now + duration;
    while (this.#events[0]?.time <= end) {
      const { time, action } = this.#events.shift();
      this.now = time;
      const result = action();
      if (result instanceof Promise) await result;
    }
    this.now = end;
  }

  /** `delay` and `jitter` are for each way, in milliseconds. */
  link(options) {
    const link = new Link(this, `key${this.#links.length}`, options);
    this.#links.push(link);
    return link;
  }

  /** The relay forgets everything, and every connection breaks. */
  restartRelay() {
    this.room = new Room();
    for (const link of this.#links) link.drop(RECONNECT_AFTER * (1 + this.random()));
  }
}

/** A transport. Like TCP, it keeps the order of what it delivers. */
class Link {
  bytesSent = 0;
  /** Hears each event after the match has, and may return a promise. */
  afterEvent;
  /** May change or swallow what is sent. */
  tamper = (bytes) => bytes;
  #network;
  #hello;
  #listener;
  #connection;
  #stalledUntil = 0;
  #isClosed = false;

  constructor(network, key, { delay = 20, jitter = 0 } = {}) {
    this.#network = network;
    this.#hello = { version: PROTOCOL_VERSION, key };
    Object.assign(this, { delay, jitter });
  }

  listen(listener) {
    this.#listener = listener;
    this.#connect();
  }

  send(to, message) {
    const connection = this.#connection;
    const bytes = this.tamper(message);
    if (!connection || !bytes) return;
    this.bytesSent += OVERHEAD + bytes.length;
    const framed = new Uint8Array(1 + bytes.length);
    framed[0] = to;
    framed.set(bytes, 1);
    this.#carry(connection, "up", () => connection.isGone || connection.room.pass(connection.member, framed));
  }

  close() {
    const connection = this.#connection;
    this.#isClosed = true;
    if (connection) this.#carry(connection, "up", () => this.#leave(connection, false));
  }

  /** Nothing gets through for a while, and then all of it does. */
  stall(duration) {
    this.#stalledUntil = this.#network.now + duration;
  }

  /** The connection breaks with what was on its way. The relay learns of that only after `unnoticed`. */
  drop(duration, unnoticed = 0) {
    const [connection, network] = [this.#connection, this.#network];
    if (!connection) return;
    this.#connection = undefined;
    this.#listener({ kind: "lost", reason: "The connection was lost.", isFinal: false });
    network.at(network.now + unnoticed, () => this.#leave(connection, true));
    network.at(network.now + duration, () => this.#connect());
  }

  #leave(connection, mayReturn) {
    connection.isGone = true;
    connection.room?.leave(connection.member, connection, this.#network.now, mayReturn);
  }

  #connect() {
    if (this.#isClosed) return;
    const connection = {
      up: 0,
      down: 0,
      send: (data) => {
        const event = typeof data === "string" ? { kind: "roster", ...JSON.parse(data) } : messageEvent(data);
        this.#carry(connection, "down", () => {
          this.#hello.member = event.you ?? this.#hello.member;
          this.#listener(event);
          return this.afterEvent?.(event);
        });
      },
      refuse() {},
    };
    this.#connection = connection;
    this.#carry(connection, "up", () => {
      connection.room = this.#network.room;
      connection.member = connection.room.enter(connection, this.#hello);
    });
  }

  #carry(connection, way, deliver) {
    const network = this.#network;
    const start = Math.max(network.now, this.#stalledUntil);
    connection[way] = Math.max(connection[way], start + this.delay + this.jitter * network.random());
    network.at(connection[way], () => (connection === this.#connection ? deliver() : undefined));
  }
}
