// Fits a song onto the console: three notes at a time, and one drum. It loses a note only when no channel is free.
import { DRUMS, drumForKey, instrumentForProgram } from "./instruments.js";
import type { Song, SongNote } from "./midi-song.js";
import { byPart, chordsOf, findRoles, type Role, TOGETHER } from "./roles.js";
import { type Note, type Score, VOICE_CHANNELS } from "./score.js";

const { melody: MELODY, harmony: HARMONY, bass: BASS, drums: NOISE } = VOICE_CHANNELS;
/** The channels that a note would take, best first. */
const CHOICES = { melody: [MELODY, HARMONY, BASS], bass: [BASS, HARMONY, MELODY], other: [HARMONY, MELODY, BASS] };
const IMPORTANCE = { melody: 2, bass: 1, other: 0 };
/** Finer steps than these would spend a byte on each note of a part that was played by hand. */
const VOLUME_STEPS = 5;

export interface Losses {
  /** No channel was free. */
  dropped: SongNote[];
  /** Another note took the channel before they were over. */
  shortened: SongNote[];
  /** They start after the end of the loop. */
  unreached: SongNote[];
}

/** A player's fingers overlap a little from one note to the next, which needs no second channel. */
function trimOverlaps(notes: SongNote[]): void {
  for (const part of byPart(notes).values()) {
    chordsOf(part).forEach((chord, index, chords) => {
      const next = chords[index + 1]?.[0].start ?? Infinity;
      for (const note of chord) if (note.end > next && note.end - next < (next - note.start) / 4) note.end = next;
    });
  }
}

function placeNotes(notes: SongNote[], channels: SongNote[][], losses: Losses): void {
  const roles = findRoles(notes);
  const roleOf = (note: SongNote): Role | "other" => roles.get(note) ?? "other";
  const importance = (note: SongNote) => IMPORTANCE[roleOf(note)];
  // For the melody's and the bass's channels, the notes that will want them, with the next one last.
  const awaited = channels.map((_, channel) =>
    notes.filter((note) => roles.has(note) && CHOICES[roleOf(note)][0] === channel).reverse(),
  );
  const playing = (channel: number) => channels[channel].at(-1) as SongNote;

  for (const chord of chordsOf(notes)) {
    for (const queue of awaited) while (chord.includes(queue[queue.length - 1])) queue.pop();
    for (const note of chord.sort((a, b) => importance(b) - importance(a) || b.key - a.key)) {
      const choices = CHOICES[roleOf(note)];
      const open = choices.filter((channel) => !playing(channel) || note.start - playing(channel).start >= TOGETHER);
      const free = open.filter((channel) => !playing(channel) || playing(channel).end < note.start + TOGETHER);
      // A note that doubles another is heard already, so it takes no channel.
      const twin = choices
        .map(playing)
        .find((other) => other?.key === note.key && Math.abs(note.start - other.start) < TOGETHER);
      if (twin && twin.end > note.end - TOGETHER) continue;
      const staysFree = (channel: number) => (awaited[channel].at(-1)?.start ?? Infinity) > note.end - TOGETHER;
      const channel =
        (roles.has(note) ? undefined : free.find(staysFree)) ??
        free[0] ??
        open
          .filter((channel) => importance(playing(channel)) <= importance(note))
          .sort((a, b) => importance(playing(a)) - importance(playing(b)) || playing(a).start - playing(b).start)[0];
      if (channel === undefined) losses.dropped.push(note);
      else {
        if (!free.includes(channel)) losses.shortened.push(playing(channel));
        channels[channel].push(note);
      }
    }
  }
}

function placeDrums(notes: SongNote[], placed: SongNote[], losses: Losses): void {
  const order = Object.keys(DRUMS);
  const rank = ({ key }: SongNote) => order.indexOf(drumForKey(key));
  for (const chord of chordsOf(notes)) {
    const [{ start }] = chord;
    const [heard] = chord.sort((a, b) => rank(a) - rank(b));
    placed.push({ ...heard, start });
    for (const note of chord) if (rank(note) !== rank(heard)) losses.dropped.push(note);
  }
}

function toNote(note: SongNote, next: number, loudest: number): Note {
  const { start, key } = note;
  const volume = Math.max(Math.round((note.loudness / loudest) * VOLUME_STEPS), 1) / VOLUME_STEPS;
  if (note.part.isDrums) return { start, end: Infinity, volume, ...DRUMS[drumForKey(key)] };
  // Editors leave a sliver of silence before the next note. The instrument's release stands for that, at no cost.
  const end = Math.max(note.end, note.pedalEnd);
  const isLegato = next - end < Math.max((end - start) / 8, 1);
  // The player keeps note 0 for a rest. It is too low to hear, as is the octave above it.
  return {
    start,
    end: isLegato ? next : end,
    volume,
    pitch: key || 12,
    instrument: instrumentForProgram(note.program),
  };
}

export function arrange({ notes: all, loopStart, end, time }: Song): { score: Score; losses: Losses } {
  const isReached = (note: SongNote) => note.start <= end - 1;
  const losses: Losses = { dropped: [], shortened: [], unreached: all.filter((note) => !isReached(note)) };
  const notes = all.filter(isReached).map((note) => ({ ...note }));
  const pitched = notes.filter(({ part }) => !part.isDrums);
  const drums = notes.filter(({ part }) => part.isDrums);
  const placed: SongNote[][] = [[], [], [], []];
  trimOverlaps(pitched);
  placeNotes(pitched, placed, losses);
  placeDrums(drums, placed[NOISE], losses);

  const loudest = placed.flat().reduce((most, { loudness }) => Math.max(most, loudness), 1);
  const channels = placed.map((notes) =>
    notes.map((note, index) => toNote(note, notes[index + 1]?.start ?? end, loudest)),
  );
  return { score: { channels, loopStart, end, beat: time.frameAt(time.ticksPerBeat) }, losses };
}
