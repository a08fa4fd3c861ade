// Finds the music in a MIDI file's events: its notes with their times in frames, its parts, and where it loops.
import { AssetError } from "../importer.js";
import { META, type Midi, type MidiEvent } from "./midi-events.js";
import { MidiTime } from "./midi-time.js";
import { MAX_FRAMES, MAX_MINUTES } from "./score.js";

const [NOTE_OFF, NOTE_ON, CONTROL, PROGRAM, BEND] = [0x80, 0x90, 0xb0, 0xc0, 0xe0];
const [VOLUME, EXPRESSION, PEDAL, LOOP_START, ALL_SOUND_OFF, ALL_NOTES_OFF] = [7, 11, 64, 111, 120, 123];
const [TEXT, TRACK_NAME, MARKER, CUE] = [1, 3, 6, 7];
/** Editors call it channel 10. */
const DRUM_CHANNEL = 9;
/** The high byte of a bend that leaves the pitch alone. */
const NO_BEND = 64;
/** A key may be struck again before it is let go. Past this many times, its oldest note ends. */
const MOST_HELD = 16;

/** The notes that one track has on one MIDI channel. */
export interface Part {
  track: number;
  /** From 1. */
  channel: number;
  name: string;
  isDrums: boolean;
  hasBends: boolean;
}

export interface SongNote {
  part: Part;
  tick: number;
  start: number;
  end: number;
  /** The sustain pedal holds it until then, if no other note needs its channel. */
  pedalEnd: number;
  key: number;
  program: number;
  /** Its velocity, times its channel's volume and expression. */
  loudness: number;
}

export interface Song {
  /** In order of their starts. */
  notes: SongNote[];
  loopStart: number;
  end: number;
  time: MidiTime;
}

const textOf = ({ data }: MidiEvent) => {
  const bytes = Buffer.from(data.slice(1));
  // The format names no encoding. Newer editors write UTF-8, and older ones Latin-1.
  return bytes.toString(bytes.toString().includes("\ufffd") ? "latin1" : "utf8").replace(/\0+$/, "");
};

/** The settings of a moment come before its notes, since an editor may write them in any track. */
const isSetting = ({ status }: MidiEvent) => status >= CONTROL;

function readNotes(events: MidiEvent[], time: MidiTime): SongNote[] {
  const notes: SongNote[] = [];
  const parts = new Map<number, Part & { held: Map<number, SongNote[]> }>();
  const names = new Map<number, string>();
  const channels = Array.from({ length: 16 }, () => ({
    program: 0,
    controls: { [VOLUME]: 100, [EXPRESSION]: 127, [PEDAL]: 0 } as Record<number, number>,
    sounding: [] as SongNote[],
    pedalled: [] as SongNote[],
  }));
  for (const event of events.toSorted((a, b) => a.tick - b.tick || +isSetting(b) - +isSetting(a))) {
    const { tick, track, status, data } = event;
    if (status === META) {
      if (data[0] === TRACK_NAME && !names.has(track)) names.set(track, textOf(event).trim());
      continue;
    }
    const [kind, number, now] = [status & 0xf0, status & 15, time.frameAt(tick)];
    const { controls, program, sounding, pedalled } = channels[number];
    const part = parts.get(track * 16 + number) ?? {
      ...{ track, channel: number + 1, name: "", isDrums: number === DRUM_CHANNEL, hasBends: false },
      held: new Map<number, SongNote[]>(),
    };
    parts.set(track * 16 + number, part);
    const [key, value] = data;
    if (kind === NOTE_ON && value > 0) {
      if (controls[VOLUME] === 0) continue;
      const loudness = value * controls[VOLUME] * controls[EXPRESSION];
      const note = { part, tick, start: now, end: Infinity, pedalEnd: 0, key, program, loudness };
      const held = part.held.get(key) ?? [];
      if (held.length === MOST_HELD) (held.shift() as SongNote).end = now;
      for (const list of [notes, sounding, held]) list.push(note);
      part.held.set(key, held);
    } else if (kind === NOTE_ON || kind === NOTE_OFF) {
      const note = part.held.get(key)?.shift();
      if (!note) continue;
      note.end = now;
      if (controls[PEDAL] >= 64) pedalled.push(Object.assign(note, { pedalEnd: Infinity }));
    } else if (kind === CONTROL) {
      controls[key] = value;
      if (key === PEDAL && value < 64) for (const note of pedalled.splice(0)) note.pedalEnd = now;
      if (key !== ALL_SOUND_OFF && key !== ALL_NOTES_OFF) continue;
      for (const note of sounding.splice(0)) {
        note.end = Math.min(note.end, now);
        parts.get(note.part.track * 16 + number)?.held.clear();
      }
    } else if (kind === PROGRAM) channels[number].program = key;
    else if (kind === BEND && value !== NO_BEND) part.hasBends = true;
  }
  for (const part of parts.values()) part.name = names.get(part.track) ?? "";
  return notes;
}

/** The tick of the first marker that `pattern` matches, whatever its case and spacing. */
function findMarker(events: MidiEvent[], pattern: RegExp): number | undefined {
  const isMarker = ({ status, data }: MidiEvent) => status === META && [TEXT, MARKER, CUE].includes(data[0]);
  return events.find((event) => isMarker(event) && pattern.test(textOf(event).replace(/[\s_-]/g, "")))?.tick;
}

/** Throws an `AssetError`. */
export function readSong(midi: Midi): Song {
  const { events } = midi;
  const time = new MidiTime(midi);
  const notes = readNotes(events, time);
  if (notes.length === 0) throw new AssetError("the file has no notes");

  const loopControl = events.find(({ status, data }) => (status & 0xf0) === CONTROL && data[0] === LOOP_START);
  const loopTick = findMarker(events, /^loop(start|begin)?$/i) ?? loopControl?.tick ?? 0;
  // Editors end a file a little before or after its last bar line.
  const lastTick = Math.max(events[events.length - 1].tick - time.ticksPerBeat / 8, notes[notes.length - 1].tick + 1);
  const endTick = findMarker(events, /^loopend$/i) ?? time.barLineFrom(lastTick);
  const [loopStart, end] = [time.frameAt(loopTick), time.frameAt(endTick)];
  if (end - loopStart < 2) {
    const [from, to] = [loopTick, endTick].map((tick) => time.barAndBeatAt(tick));
    throw new AssetError(
      `the loop starts at bar ${from.bar} beat ${from.beat}, which is not before its end at bar ${to.bar} beat ${to.beat}`,
    );
  }
  if (end > MAX_FRAMES) throw new AssetError(`the tune is over the limit of ${MAX_MINUTES} minutes`);
  for (const note of notes) note.end = Math.min(note.end, end);
  return { notes, loopStart, end, time };
}
