// Writes MIDI files for tests, with a library that shares no code with our reader.
import { writeMidi } from "midi-file";

export const TICKS = 480;

/** Each of these gives events whose `beat` counts from the start of the file. */
export const note = (beat, beats, noteNumber, channel = 0, velocity = 100) => [
  { beat, type: "noteOn", channel, noteNumber, velocity },
  { beat: beat + beats, type: "noteOff", channel, noteNumber, velocity: 0 },
];
export const drum = (beat, key) => note(beat, 0.1, key, 9);
export const tempo = (beat, perMinute) => ({
  beat,
  type: "setTempo",
  microsecondsPerBeat: Math.round(6e7 / perMinute),
});
export const marker = (beat, text) => ({ beat, type: "marker", text });
export const named = (text) => ({ beat: 0, type: "trackName", text });
export const program = (programNumber, channel = 0) => ({ beat: 0, type: "programChange", channel, programNumber });
export const control = (beat, controllerType, value, channel = 0) => ({
  beat,
  type: "controller",
  channel,
  controllerType,
  value,
});

export function midiFile(tracks, { format = 1, isTerse = false, division = { ticksPerBeat: TICKS } as object } = {}) {
  const timed = tracks.map((events) => {
    const sorted = events.flat(Infinity).sort((a, b) => a.beat - b.beat);
    const tickOf = (event) => Math.round((event?.beat ?? 0) * TICKS);
    const body = sorted.map((event, index) => ({ ...event, deltaTime: tickOf(event) - tickOf(sorted[index - 1]) }));
    return [...body, { type: "endOfTrack", deltaTime: 0 }];
  });
  const header = { format, numTracks: tracks.length, ...division };
  return Buffer.from(writeMidi({ header, tracks: timed }, { running: isTerse, useByte9ForNoteOff: isTerse }));
}
