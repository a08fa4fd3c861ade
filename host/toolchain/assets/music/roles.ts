// Tells a song's melody and bass from its other notes, so that those two are the last to be dropped.
import type { Part, SongNote } from "./midi-song.js";

/** Notes that start within this many frames are struck together: one channel cannot play them in turn. */
export const TOGETHER = 1.5;
const MIDDLE_C = 60;
/** In a part for two hands, a note by itself is the left hand's if it is below this. */
const HANDS_MEET = 55;
const BASS_FAMILY = 4;

export type Role = "melody" | "bass";

/** Splits notes that are in order into those struck together. */
export function chordsOf(notes: SongNote[]): SongNote[][] {
  const chords: SongNote[][] = [];
  for (const note of notes) {
    const last = chords.at(-1);
    if (last && note.start - last[0].start < TOGETHER) last.push(note);
    else chords.push([note]);
  }
  return chords;
}

export function byPart(notes: SongNote[]): Map<Part, SongNote[]> {
  const parts = new Map<Part, SongNote[]>();
  for (const note of notes) parts.get(note.part)?.push(note) ?? parts.set(note.part, [note]);
  return parts;
}

/** The notes that nothing in the part is above when they start, or below if `direction` is -1. */
function outline(notes: SongNote[], direction: number): Set<SongNote> {
  const found = new Set<SongNote>();
  let last: SongNote | undefined;
  for (const chord of chordsOf(notes)) {
    const outer = chord.reduce((a, b) => (direction * (b.key - a.key) > 0 ? b : a));
    if (last && last.end > outer.start + TOGETHER && direction * (last.key - outer.key) > 0) continue;
    found.add(outer);
    last = outer;
  }
  return found;
}

/** `notes` has no drums. A track's name decides, and otherwise its pitch. */
export function findRoles(notes: SongNote[]): Map<SongNote, Role> {
  const parts = [...byPart(notes)].map(([{ name }, notes]) => ({
    name,
    notes,
    top: outline(notes, 1),
    height: notes.reduce((sum, { key }) => sum + key, 0) / notes.length,
  }));
  parts.sort((a, b) => a.height - b.height);

  // The parts of one track share its name.
  const namedMelody = parts.findLast(({ name }) => /\bmelody\b/i.test(name));
  const rest = parts.filter((part) => part !== namedMelody);
  const bass =
    rest.find(({ name }) => /\bbass\b/i.test(name)) ??
    rest.find(({ notes }) => notes[0].program >> 3 === BASS_FAMILY) ??
    rest.find(({ height }) => height < MIDDLE_C && parts.length > 1);
  // A part with few notes is an ornament, and one of chords is more likely an accompaniment.
  const others = parts.filter((part) => part !== bass);
  const most = others.reduce((most, { top }) => Math.max(most, top.size), 0);
  const tunefulness = ({ height, top, notes }: (typeof parts)[number]) => height + (12 * top.size) / notes.length;
  const busy = others.filter(({ top }) => 4 * top.size >= most);
  const melody = namedMelody ?? busy.sort((a, b) => tunefulness(b) - tunefulness(a))[0];

  const roles = new Map<SongNote, Role>();
  for (const note of melody?.top ?? []) roles.set(note, "melody");
  if (bass) for (const note of outline(bass.notes, -1)) roles.set(note, "bass");
  else if (melody && melody.top.size < melody.notes.length) {
    for (const note of outline(melody.notes, -1)) {
      if (!roles.has(note) || note.key < HANDS_MEET) roles.set(note, "bass");
    }
  }
  return roles;
}
