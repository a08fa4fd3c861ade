// Reads a Standard MIDI File into its events. The reader is our own, since the `midi-file` package reads past the end
// of a damaged file without a word, and never says where a fault is.
import { AssetError } from "../importer.js";

const MAX_SIZE = 2 ** 20;
export const META = 0xff;
const END_OF_TRACK = 0x2f;

export interface MidiEvent {
  tick: number;
  /** From 1, as an editor counts. */
  track: number;
  /** Where it begins in the file. */
  offset: number;
  /** A message's kind in the high four bits and its channel in the low ones, or `META`. */
  status: number;
  /** A meta event's begins with its type. */
  data: number[];
}

export interface Midi {
  /** Of all tracks, in order of time. */
  events: MidiEvent[];
  ticksPerBeat: number;
  /** A file that is timed for film counts seconds, not beats. Here each of its seconds is two beats. */
  hasFixedTempo: boolean;
}

/** `track` is 0 for a fault outside the tracks. */
export const damaged = (track: number, offset: number, fault: string): AssetError =>
  new AssetError(`the file is damaged at byte ${offset}${track ? `, in track ${track}` : ""}: ${fault}`);

function readTrack(bytes: Buffer, track: number, start: number, end: number): MidiEvent[] {
  let at = start;
  let offset = start;
  const take = (count: number) => {
    if (at + count > end) throw damaged(track, offset, "an event runs past the end of the track");
    at += count;
    return [...bytes.subarray(at - count, at)];
  };
  const takeNumber = () => {
    for (let value = 0, digits = 0; digits < 4; digits++) {
      const [byte] = take(1);
      value = value * 128 + (byte & 127);
      if (byte < 128) return value;
    }
    throw damaged(track, offset, "a number is longer than four bytes");
  };

  const events: MidiEvent[] = [];
  for (let tick = 0, running = 0; at < end; offset = at) {
    tick += takeNumber();
    // A message may leave out a status that is the same as the last message's.
    const status = at < end && bytes[at] < 0x80 ? running : take(1)[0];
    if (status === META) {
      events.push({ tick, track, offset, status, data: take(1).concat(take(takeNumber())) });
      if (events[events.length - 1].data[0] === END_OF_TRACK) break;
    } else if (status === 0xf0 || status === 0xf7) {
      // This is a message for one maker's synthesisers.
      take(takeNumber());
    } else if (status < 0x80 || status > 0xef) {
      throw damaged(track, offset, status ? `no event begins with 0x${status.toString(16)}` : "an event has no status");
    } else {
      running = status;
      // Only a change of program (0xc0) or of pressure (0xd0) has one byte.
      const data = take(status >= 0xc0 && status < 0xe0 ? 1 : 2);
      if (data.some((byte) => byte > 127)) throw damaged(track, offset, "an event has a value above 127");
      events.push({ tick, track, offset, status, data });
    }
  }
  return events;
}

function readDivision(bytes: Buffer, at: number): Omit<Midi, "events"> {
  const rate = -bytes.readInt8(at);
  const ticksPerBeat = rate > 0 ? ((rate === 29 ? 29.97 : rate) * bytes[at + 1]) / 2 : bytes.readUInt16BE(at);
  if (ticksPerBeat === 0) throw damaged(0, at, "a beat has no ticks");
  return { ticksPerBeat, hasFixedTempo: rate > 0 };
}

/** Throws an `AssetError`. */
export function readMidi(bytes: Buffer): Midi {
  if (bytes.length > MAX_SIZE) throw new AssetError(`the file is over the limit of ${MAX_SIZE / 2 ** 20} MiB for MIDI`);
  const nameAt = (at: number) => bytes.toString("latin1", at, at + 4);
  // Windows wraps some MIDI files in 20 bytes of RIFF.
  const header = nameAt(0) === "RIFF" && nameAt(8) === "RMID" ? 20 : 0;
  if (nameAt(header) !== "MThd") throw new AssetError(`not a MIDI file: it has no "MThd" at byte ${header}`);
  if (bytes.length < header + 14 || bytes.readUInt32BE(header + 4) < 6) {
    throw damaged(0, header, "the header is cut short");
  }
  const format = bytes.readUInt16BE(header + 8);
  if (format > 1) throw new AssetError(`the header gives MIDI format ${format}. Save it as format 0 or 1.`);
  const trackCount = bytes.readUInt16BE(header + 10);

  const tracks: MidiEvent[][] = [];
  for (let at = header + 8 + bytes.readUInt32BE(header + 4); tracks.length < trackCount; ) {
    const track = tracks.length + 1;
    if (at + 8 > bytes.length) throw damaged(0, bytes.length, `it ends before track ${track} of ${trackCount}`);
    const end = at + 8 + bytes.readUInt32BE(at + 4);
    if (end > bytes.length) throw damaged(track, bytes.length, `it ends ${end - bytes.length} bytes too soon`);
    // Editors may keep chunks of their own between the tracks.
    if (nameAt(at) === "MTrk") tracks.push(readTrack(bytes, track, at + 8, end));
    at = end;
  }
  return { events: tracks.flat().sort((a, b) => a.tick - b.tick), ...readDivision(bytes, header + 12) };
}
