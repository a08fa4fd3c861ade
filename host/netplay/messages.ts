// What members say to each other. A message is a byte for its kind and then its fields, each a little-endian u32.

/** The place of a kind in this table is its byte, so a new one goes last. */
const FIELDS = {
  /** What the sender holds on `frame`. `serial` counts the changes that it has made, this one included. */
  input: ["frame", "serial", "buttons", "pointer"],
  /** The sender has stopped playing for now, so nobody need wait for it. */
  away: [],
  /** The sender times its own echo, and `delay` is the last result, in milliseconds. */
  ping: ["time", "delay"],
  /** A hash of the confirmed state before `frame`. */
  check: ["frame", "hash"],
  /** Nobody in the room had the match, so it goes on from the sender's copy. */
  begin: [],
  /** Asks `donor` for the match as it stands at this message. */
  want: ["id", "donor", "needsCartridge", "isRepair"],
  /** The donor cannot give it. */
  lack: ["id"],
  /** The next piece of an answer of `size` bytes. It alone has bytes after its fields. */
  piece: ["id", "size"],
  /** A piece has arrived, so another may be sent. */
  more: ["id"],
} as const;

type Kind = keyof typeof FIELDS;
export type MessageOf<K extends Kind> = { kind: K; bytes?: Uint8Array } & Record<(typeof FIELDS)[K][number], number>;
export type Message = { [K in Kind]: MessageOf<K> }[Kind];

export type Send = (to: number, message: Message) => void;

const KINDS = Object.keys(FIELDS) as Kind[];
/** These go to one member. Any other that did would reach only that member's ledger, and split the match. */
const DIRECT_KINDS: Kind[] = ["lack", "piece", "more"];
const offsetOf = (field: number): number => 1 + 4 * field;

export function encodeMessage(message: Message): Uint8Array {
  const fields = FIELDS[message.kind];
  const bytes = new Uint8Array(offsetOf(fields.length) + (message.bytes?.length ?? 0));
  const view = new DataView(bytes.buffer);
  bytes[0] = KINDS.indexOf(message.kind);
  for (const [index, name] of fields.entries()) view.setUint32(offsetOf(index), Reflect.get(message, name), true);
  if (message.bytes) bytes.set(message.bytes, offsetOf(fields.length));
  return bytes;
}

/** Gives nothing for bytes that are no message, or whose kind is not one to be sent in that way. */
export function decodeMessage(bytes: Uint8Array, isDirect: boolean): Message | undefined {
  const kind = KINDS[bytes[0]];
  if (!kind || DIRECT_KINDS.includes(kind) !== isDirect) return undefined;
  const end = offsetOf(FIELDS[kind].length);
  if (kind === "piece" ? bytes.length <= end : bytes.length !== end) return undefined;
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const message: Record<string, unknown> = kind === "piece" ? { kind, bytes: bytes.subarray(end) } : { kind };
  for (const [index, name] of FIELDS[kind].entries()) message[name] = view.getUint32(offsetOf(index), true);
  return message as Message;
}
