// What a match needs of a network, and what a page and a relay have agreed on. docs/netplay.md has the protocol.

export const PROTOCOL_VERSION = 1;

/** A room's members have numbers. The first four are the pads, and the others watch. */
export const PADS = 4;
export const MAX_MEMBERS = 16;
export const DEFAULT_MAX_ROOMS = 1000;
/** In place of a member's number, this sends a message to all of them, the sender too. */
export const EVERYONE = 255;
/** The relay adds this to the sender's number on a message that went to one member alone. */
export const DIRECT = 128;

/** In bytes. Only a message to one member may be large. */
export const MAX_MESSAGE_SIZE = 34 * 1024;
export const MAX_BROADCAST_SIZE = 256;

/** A room's name is 128 random bits in base64url, and so is the key by which a relay knows a member again. */
export const SECRET = /^[\w-]{22}$/;

/** The first message to a relay, as JSON. */
export interface Hello {
  version: number;
  key: string;
  /** The key of another tab of this browser. Its pad is taken over if that tab has gone. */
  formerKey?: string;
  /** The number that this member had before, for a relay that has forgotten it. */
  member?: number;
  /** Only a page that has the game opens a room. */
  hasGame?: boolean;
}

/** The codes with which a relay closes a connection, always with a reason. */
export const REFUSAL = {
  malformed: 1002,
  tooLarge: 1009,
  version: 4000,
  empty: 4001,
  roomFull: 4002,
  relayFull: 4003,
  replaced: 4004,
  tooFast: 4005,
  tooSlow: 4006,
} as const;

export interface Roster {
  /** The receiver's own number. */
  you: number;
  members: number[];
  /** The pads that are kept for players who have lost their connection. */
  kept: number[];
}

export type RoomEvent =
  /** The first after each connection means that this page has entered the room. */
  | ({ kind: "roster" } & Roster)
  | { kind: "message"; from: number; isDirect: boolean; bytes: Uint8Array }
  /** Events were missed from here on. Unless it is final, the transport connects again. */
  | { kind: "lost"; reason: string; isFinal: boolean };

/** Reads a binary message from a relay. It gives nothing for one that no honest relay would send. */
export function messageEvent(data: Uint8Array): RoomEvent | undefined {
  const from = data[0] % DIRECT;
  const isSound = from < MAX_MEMBERS && data.length <= MAX_MESSAGE_SIZE;
  return isSound ? { kind: "message", from, isDirect: data[0] >= DIRECT, bytes: data.subarray(1) } : undefined;
}

/** Every member hears the rosters and the messages to `EVERYONE` in one order, and `from` cannot be forged. */
export interface Transport {
  /** It is dropped while there is no connection. */
  send(to: number, bytes: Uint8Array): void;
  listen(listener: (event: RoomEvent) => void): void;
  /** Leaves the room, and gives up the pad. */
  close(): void;
}
