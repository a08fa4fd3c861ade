// All that a member is given to take up a match, as bytes. Reading trusts none of it.
//
// The bytes are a list of parts, each after its length as a u32: a header in JSON, the match so far as a replay, the
// cartridge, and a snapshot for each pad. A part that is left out has length 0.
import { strFromU8, strToU8 } from "fflate";
import { readSnapshot } from "../machine/snapshot.js";
import { inputLogOf, MAX_REPLAY_SIZE } from "../replay/replay.js";
import { formatReplay, parseReplay } from "../replay/text.js";
import { MAX_CART_SIZE } from "../wasm/limits.js";
import type { Prepared } from "../wasm/prepared.js";
import type { ControlChange, Controls } from "./controls.js";
import { Ledger, MAX_WAITING, type Seat } from "./ledger.js";
import { PADS } from "./transport.js";
import type { ViewpointStates } from "./viewpoints.js";

/** The header and the snapshots fit in the last MiB. */
export const MAX_HANDOVER_SIZE = MAX_CART_SIZE + MAX_REPLAY_SIZE + 2 ** 20;
const MAX_HEADER_SIZE = 2 ** 17;
const MAX_NAME_LENGTH = 80;
const PARTS = 3 + PADS;

export interface Handover {
  name: string;
  /** The cartridge's SHA-256. */
  hash: string;
  /** The cartridge's file, if it was asked for. */
  file?: Uint8Array;
  /** Player 1's snapshot as the match began. */
  origin: Uint8Array;
  ledger: Ledger;
  states: ViewpointStates;
}

export function writeHandover({ name, hash, file, origin, ledger, states }: Handover): Uint8Array {
  const header = JSON.stringify({ name, frame: states.frame, seats: ledger.seats });
  const replay = formatReplay({ cartridge: hash, disk: new Uint8Array(), state: origin, inputs: ledger.inputs });
  const parts = [strToU8(header), strToU8(replay), file, ...states.snapshots].map((part) => part ?? new Uint8Array());
  const bytes = new Uint8Array(parts.reduce((size, part) => size + 4 + part.length, 0));
  let at = 0;
  for (const part of parts) {
    new DataView(bytes.buffer).setUint32(at, part.length, true);
    bytes.set(part, at + 4);
    at += 4 + part.length;
  }
  return bytes;
}

function demand(condition: unknown): asserts condition {
  if (!condition) throw new Error("it is damaged");
}

function partsOf(bytes: Uint8Array): (Uint8Array | undefined)[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let end = 0;
  return Array.from({ length: PARTS }, () => {
    const start = end + 4;
    demand(start <= bytes.length);
    end = start + view.getUint32(end, true);
    demand(end <= bytes.length);
    return end > start ? bytes.slice(start, end) : undefined;
  });
}

function word(value: unknown, most = 0xffffffff): number {
  demand(typeof value === "number" && value === value >>> 0 && value <= most);
  return value;
}

const readControls = (controls: Controls): Controls => ({
  buttons: word(controls?.buttons),
  pointer: word(controls?.pointer),
});

function readSeat(seat: Seat, settled: number): Seat {
  demand(Array.isArray(seat?.waiting) && seat.waiting.length <= MAX_WAITING);
  const frame = (value: unknown) => word(value, settled + 2 * MAX_WAITING);
  return {
    isAwaited: seat.isAwaited === true,
    reached: frame(seat.reached),
    heardAt: frame(seat.heardAt),
    serial: word(seat.serial),
    waiting: seat.waiting.map((change): ControlChange => ({ ...readControls(change), frame: frame(change.frame) })),
    held: readControls(seat.held),
    muted: word(seat.muted),
  };
}

/** Throws for bytes that are not a handover. Its snapshots remain to be checked against the cartridge. */
export function readHandover(bytes: Uint8Array): Handover {
  const [header, text, file, ...snapshots] = partsOf(bytes);
  demand(header && header.length <= MAX_HEADER_SIZE && text && snapshots[0]);
  const { name, frame, seats } = JSON.parse(strFromU8(header)) ?? {};
  const replay = parseReplay(text);
  demand(typeof name === "string" && Array.isArray(seats) && seats.length === PADS && replay.cartridge && replay.state);
  const settled = replay.inputs.length;
  return {
    name: name.slice(0, MAX_NAME_LENGTH).replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}]/gu, "") || "cartridge",
    hash: replay.cartridge,
    file,
    origin: replay.state,
    ledger: new Ledger(
      inputLogOf(replay),
      seats.map((seat) => readSeat(seat, settled)),
    ),
    states: { frame: word(frame, settled), snapshots },
  };
}

/** Throws unless a machine of this cartridge will take each of the snapshots. */
export function checkHandover({ hash, origin, states }: Handover, prepared: Prepared): void {
  if (hash !== prepared.hash) throw new Error("it is on another build of the game. Both of you should reload the page");
  if (prepared.snapshotRefusal) throw new Error(`its cartridge cannot have a snapshot: ${prepared.snapshotRefusal}`);
  for (const snapshot of [origin, ...states.snapshots]) if (snapshot) readSnapshot(prepared, snapshot);
}
