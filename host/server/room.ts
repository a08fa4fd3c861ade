// One room of the relay: who has which number, and passing their messages on in one order. It has no socket or timer.
import { DIRECT, EVERYONE, type Hello, MAX_MEMBERS, PADS, REFUSAL, type Roster } from "../netplay/transport.js";

/** How long a pad is kept for a player whose connection has gone, in milliseconds. */
const PAD_KEPT_FOR = 60_000;

export interface RoomClient {
  send(data: Uint8Array | string): void;
  /** Ends the connection. The room has let go of the client by then. */
  refuse(code: number, reason: string): void;
}

interface Place {
  key: string;
  client?: RoomClient;
  /** With no client, the place is kept until then. */
  keptUntil: number;
}

const NUMBERS = Array.from({ length: MAX_MEMBERS }, (_, member) => member);

export class Room {
  readonly #places = new Map<number, Place>();

  get isEmpty(): boolean {
    return this.#members().length === 0;
  }

  /** Gives the client its number, or nothing if the room is full. */
  enter(client: RoomClient, hello: Hello): number | undefined {
    const member = this.#numberFor(hello);
    if (member === undefined) return undefined;
    // The others must see the earlier connection end, so that they stop waiting for it.
    const earlier = this.#places.get(member)?.client;
    if (earlier) this.leave(member, earlier, Infinity, true);
    earlier?.refuse(REFUSAL.replaced, "This match has been opened in another tab.");
    this.#places.set(member, { key: hello.key, client, keptUntil: 0 });
    this.#announce();
    return member;
  }

  leave(member: number, client: RoomClient, now: number, mayReturn: boolean): void {
    const place = this.#places.get(member);
    if (place?.client !== client) return;
    if (mayReturn && member < PADS) this.#places.set(member, { key: place.key, keptUntil: now + PAD_KEPT_FOR });
    else this.#places.delete(member);
    this.#announce();
  }

  /** The first byte says whom a message is for. It is overwritten with whom it is from, so nobody speaks for another. */
  pass(from: number, message: Uint8Array): void {
    const to = message[0];
    message[0] = to === EVERYONE ? from : from + DIRECT;
    if (to === EVERYONE) for (const { client } of this.#places.values()) client?.send(message);
    else this.#places.get(to)?.client?.send(message);
  }

  /** Frees the pads that have been kept for long enough. */
  expire(now: number): void {
    const expired = [...this.#places].filter(([, { client, keptUntil }]) => !client && keptUntil <= now);
    for (const [member] of expired) this.#places.delete(member);
    if (expired.length > 0) this.#announce();
  }

  #numberFor({ key, formerKey, member }: Hello): number | undefined {
    const places = [...this.#places];
    const [own] =
      places.find(([, place]) => place.key === key) ??
      places.find(([, place]) => place.key === formerKey && !place.client) ??
      [];
    // Whoever watched goes on watching, since a free pad may be one whose player has yet to reconnect.
    const wishes = member === undefined ? NUMBERS : [member, ...NUMBERS.slice(member < PADS ? 0 : PADS)];
    return own ?? wishes.find((each) => !this.#places.has(each));
  }

  #members(): number[] {
    return NUMBERS.filter((member) => this.#places.get(member)?.client);
  }

  #announce(): void {
    const members = this.#members();
    const kept = NUMBERS.filter((member) => this.#places.has(member) && !members.includes(member));
    for (const [you, { client }] of this.#places) client?.send(JSON.stringify({ you, members, kept } satisfies Roster));
  }
}
