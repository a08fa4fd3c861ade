// Carries many bytes to one member, in pieces that are each deflated alone. The receiver asks for more as they arrive,
// so a slow one is never flooded, and the sender keeps within the relay's rate. It needs no timer, so a hidden tab can send.
import { deflateSync, inflateSync } from "fflate";
import { MAX_HANDOVER_SIZE } from "./handover.js";
import type { MessageOf, Send } from "./messages.js";
import { RateLimit } from "./rate-limit.js";

const PIECE_SIZE = 32 * 1024;
/** How many pieces may be on their way to one member. */
const WINDOW = 12;
/** Half of what the relay allows. A small piece is charged as a larger one, to limit their number too. */
const BYTES_PER_SECOND = 512 * 1024;
const BURST = 1024 * 1024;
const LEAST_CHARGE = 4096;

export class Uploads {
  readonly #send: Send;
  readonly #limit = new RateLimit(BYTES_PER_SECOND, BURST);
  readonly #uploads = new Map<number, { id: number; bytes: Uint8Array; sent: number; credit: number }>();

  constructor(send: Send) {
    this.#send = send;
  }

  start(member: number, id: number, bytes: Uint8Array): void {
    this.#uploads.set(member, { id, bytes, sent: 0, credit: WINDOW });
  }

  allowMore(member: number, id: number): void {
    const upload = this.#uploads.get(member);
    if (upload?.id === id) upload.credit = Math.min(upload.credit + 1, WINDOW);
  }

  keepOnly(members: number[]): void {
    for (const member of this.#uploads.keys()) if (!members.includes(member)) this.#uploads.delete(member);
  }

  /** Sends what may be sent now. */
  pump(now: number): void {
    for (const [member, upload] of this.#uploads) {
      const { id, bytes } = upload;
      while (upload.credit > 0 && upload.sent < bytes.length && this.#limit.spend(now, 0)) {
        const piece = deflateSync(bytes.subarray(upload.sent, upload.sent + PIECE_SIZE));
        upload.sent += PIECE_SIZE;
        upload.credit--;
        this.#limit.spend(now, Math.max(piece.length, LEAST_CHARGE));
        this.#send(member, { kind: "piece", id, size: bytes.length, bytes: piece });
      }
      if (upload.sent >= bytes.length) this.#uploads.delete(member);
    }
  }
}

export class Download {
  readonly #pieces: Uint8Array[] = [];
  size = 0;
  received = 0;

  /** Returns the whole after the last piece. Throws for a piece that does not fit. */
  add({ size, bytes }: MessageOf<"piece">): Uint8Array | undefined {
    if (size > MAX_HANDOVER_SIZE) throw new Error("it is too large");
    this.size ||= size;
    const expected = Math.min(PIECE_SIZE, this.size - this.received);
    // Nothing is written past this buffer, and its spare byte shows a piece that holds too much.
    const piece = inflateSync(bytes as Uint8Array, { out: new Uint8Array(expected + 1) });
    if (size !== this.size || piece.length !== expected) throw new Error("it is damaged");
    this.#pieces.push(piece);
    this.received += expected;
    if (this.received < size) return undefined;
    const whole = new Uint8Array(size);
    for (const [index, each] of this.#pieces.entries()) whole.set(each, index * PIECE_SIZE);
    return whole;
  }
}
