// Tells an author what a MIDI file lost on its way to the console, by the tracks, bars and beats that an editor shows.
import type { Losses } from "./arrange.js";
import { drumForKey } from "./instruments.js";
import type { Part, Song, SongNote } from "./midi-song.js";
import { byPart } from "./roles.js";
import { noteName } from "./score.js";

/** Past this many of a part's notes, only their bars are listed. */
const MOST_NAMED = 12;

function partName({ track, channel, name }: Part): string {
  const plain = name.replace(/\p{C}+/gu, " ").slice(0, 40);
  return `track ${track}${plain && ` "${plain}"`}, channel ${channel}`;
}

/** Such as "3-5, 9", for numbers that are in order. */
function rangesOf(numbers: number[]): string {
  const all = new Set(numbers);
  const firsts = [...all].filter((number) => !all.has(number - 1));
  const lasts = [...all].filter((number) => !all.has(number + 1));
  return firsts.map((first, index) => (first === lasts[index] ? first : `${first}-${lasts[index]}`)).join(", ");
}

function listNotes({ time }: Song, notes: SongNote[]): string {
  const named = notes.slice(0, MOST_NAMED).map(({ part, key, tick }) => {
    const { bar, beat } = time.barAndBeatAt(tick);
    return `${part.isDrums ? drumForKey(key) : noteName(key)} at ${bar}:${beat}`;
  });
  const bars = notes.slice(MOST_NAMED).map(({ tick }) => time.barAndBeatAt(tick).bar);
  const more = `and ${bars.length} more in ${bars[0] === bars.at(-1) ? "bar" : "bars"} ${rangesOf(bars)}`;
  return [...named, ...(bars.length > 0 ? [more] : [])].join(", ");
}

/** A warning for each kind of loss that the song has. */
export function describeLosses(song: Song, { dropped, shortened, unreached }: Losses): string[] {
  const warning = (verb: string, notes: SongNote[], reason: string) => {
    const parts = [...byPart(notes.toSorted((a, b) => a.tick - b.tick))].sort(([a], [b]) => a.track - b.track);
    const lines = parts.map(([part, notes]) => `\n  ${partName(part)}: ${listNotes(song, notes)}`);
    const count = `${notes.length} of ${song.notes.length} notes`;
    return notes.length > 0 ? [`${verb} ${count}, ${reason} (at bar:beat)${lines.join("")}`] : [];
  };
  const bent = [...byPart(song.notes).keys()].filter(({ hasBends }) => hasBends);
  return [
    ...warning("dropped", dropped, "since the console plays three notes and one drum at a time"),
    ...warning("cut short", shortened, "to make room for others"),
    ...warning("dropped", unreached, "which come after the end of the loop"),
    ...(bent.length > 0 ? [`left out the pitch bends of ${bent.map(partName).join("; ")}`] : []),
  ];
}
