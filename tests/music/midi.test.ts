// MIDI files: however they were saved, how their notes share the channels, and what the build says of losses and damage.
import { deflateRawSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { AssetError } from "../../host/toolchain/assets/importer.js";
import { importFile } from "./importing.js";
import { buildJukebox, Channel, changesOf, onChannel } from "./listening.js";
import { control, drum, marker, midiFile, named, note, program, TICKS, tempo } from "./midi-files.js";

const read = (bytes) => importFile("a.mid", bytes);
/** A tune in the notation, whose steps are the beats of a MIDI file with no tempo and no programs. */
const typed = (text) => importFile("a.tune", `steps 1\n${text.replace(/^(melody|bass)/gm, "$1 piano")}`).code;
const line = (keys, channel = 0) => keys.map((key, beat) => note(beat, 1, key, channel));
const chord = (beat, beats, keys, channel = 0) => keys.map((key) => note(beat, beats, key, channel));

const TRACKS = [line([72, 73, 76, 79]), line([36, 36, 43, 43], 1), [drum(0, 36), drum(2, 38)]];
const PLAIN = midiFile(TRACKS);
const MEANING = "melody c5 c# e g\nbass c c g g\ndrums kick . snare .";
const withBytes = (at, bytes) => Buffer.concat([PLAIN.subarray(0, at), Buffer.from(bytes), PLAIN.subarray(at)]);

test.each([
  ["format 1", PLAIN],
  ["format 0", midiFile([TRACKS], { format: 0 })],
  ["one track, named for two parts", midiFile([[named("Melody and bass"), TRACKS]], { format: 0 })],
  ["running status, and notes that end with velocity 0", midiFile(TRACKS, { isTerse: true })],
  ["its tracks in another order", midiFile(TRACKS.toReversed())],
  ["times for film", midiFile(TRACKS, { division: { framesPerSecond: 24, ticksPerFrame: (2 * TICKS) / 24 } })],
  ["an editor's own chunk", withBytes(14, [...Buffer.from("XFIH"), 0, 0, 0, 2, 1, 2])],
  ["a RIFF wrapper", withBytes(0, Buffer.from("RIFF....RMIDdata...."))],
  ["bytes after its tracks", withBytes(PLAIN.length, [26, 26])],
  ["messages for a synthesiser", midiFile([[{ beat: 0, type: "sysEx", data: [126, 127, 9, 1, 247] }], ...TRACKS])],
  ["slivers between notes", midiFile([[72, 73, 76, 79].map((key, at) => note(at, 0.95, key)), ...TRACKS.slice(1)])],
  ["notes that overlap", midiFile([[72, 73, 76, 79].map((key, at) => note(at, 1.1, key)), ...TRACKS.slice(1)])],
  ["a doubled melody", midiFile([...TRACKS, line([72, 73, 76, 79], 4)])],
  ["a muted channel", midiFile([...TRACKS, [control(0, 7, 0, 4), line([50, 51], 4)]])],
])("a file with %s gives the tune that one would type", (_, bytes) => {
  expect(read(bytes)).toMatchObject({ code: typed(MEANING), warnings: [] });
});

test.each([
  ["a marker", [marker(1, "Loop Start"), line([72, 74, 76, 77])], "melody c5\nloop\nmelody d e f"],
  ["controller 111", [control(2, 111, 0), line([72, 74, 76, 77])], "melody c5 d\nloop\nmelody e f"],
  ["a last bar that is not full", [line([72, 74])], "melody c5 d . ."],
  [
    "three beats a bar",
    [{ beat: 0, type: "timeSignature", numerator: 3, denominator: 4 }, line([72])],
    "melody c5 . .",
  ],
  ["velocity", [note(0, 2, 72, 0, 100), note(2, 2, 72, 0, 40)], "melody c5 - 40% c -"],
  ["a channel's volume", [line([72, 74]), control(1, 7, 60)], "melody c5 60% d . ."],
  ["a program", [program(73), note(0, 4, 72)], "melody flute c5 - - -"],
  ["the pedal", [control(0, 64, 127), note(0, 0.5, 72), note(1, 0.5, 74), control(3, 64, 0)], "melody c5 d - ."],
  ["all notes off", [note(0, 1, 72)[0], control(2, 123, 0)], "melody c5 - . ."],
  ["a note that never ends", [note(1, 1, 72)[0]], "melody . c5 - -"],
  ["two hands", [chord(0, 2, [48, 64, 72]), note(2, 2, 43)], "melody c5 - . .\nharmony e4 - . .\nbass c3 - g2 -"],
])("%s is understood", (_, track, text) => {
  expect(read(midiFile([track]))).toMatchObject({ code: typed(text), warnings: [] });
});

test("a track's name makes it the melody or the bass", () => {
  const tracks = [[named("Melody"), note(0, 4, 55)], [named("Fretless bass"), note(0, 4, 62, 1)], note(0, 4, 84, 2)];
  expect(read(midiFile(tracks)).code).toBe(typed("melody g3 - - -\nharmony c6 - - -\nbass d4 - - -"));
});

describe("the build says", () => {
  test("which notes it dropped, which are never the melody's or the bass's", () => {
    const { code, warnings } = read(midiFile([...TRACKS, [named("Flügel\n"), chord(1, 2, [60, 64, 67], 2)]]));
    expect(code).toBe(typed(`${MEANING}\nharmony . g4 - .`));
    expect(warnings).toEqual([
      expect.stringMatching(/^dropped 2 of 13 notes, .*\n {2}track 4 "Flügel", channel 3: E4 at 1:2, C4 at 1:2$/),
    ]);
  });

  test("the bars of those past the twelfth", () => {
    const beats = [...Array(24).keys(), 40];
    expect(read(midiFile([beats.map((beat) => [drum(beat, 36), drum(beat, 42)])])).warnings[0]).toMatch(
      /hat at 3:4, and 13 more in bars 4-6, 11$/,
    );
  });

  test.each([
    ["a note cut short", [note(0, 4, 60, 2), note(1.5, 1, 62, 2)], /^cut short 1 of 12 .*\n.*C4 at 1:1$/],
    ["notes after the loop", [marker(3, "loop_end")], /^dropped 2 of 10 .* after the end of the loop.*\n.*G5 at 1:4\n/],
    ["pitch bends", [note(0, 1, 60, 2), { beat: 0, type: "pitchBend", channel: 2, value: 900 }], /bends of track 4/],
  ])("%s", (_, track, message) => {
    expect(read(midiFile([...TRACKS, track])).warnings).toEqual([expect.stringMatching(message)]);
  });
});

describe("a file that cannot work", () => {
  const changed = (at, ...bytes) => Buffer.from(PLAIN).fill(Buffer.from(bytes), at, at + bytes.length);

  test.each([
    ["empty", Buffer.alloc(0), /not a MIDI file/],
    ["of format 2", changed(9, 2), /format 2. Save it as format 0 or 1/],
    ["without ticks", changed(12, 0, 0), /at byte 12: a beat has no ticks/],
    ["short of a track", changed(11, 4), /ends before track 4 of 4/],
    ["cut short", PLAIN.subarray(0, -5), /in track 3: it ends 5 bytes too soon/],
    ["without a first status", changed(23, 60), /at byte 22, in track 1: an event has no status/],
    ["with an unknown status", changed(23, 0xf4), /at byte 22, in track 1: no event begins with 0xf4/],
    ["with an endless number", changed(22, 255, 255, 255, 255), /at byte 22, in track 1: a number is longer/],
    ["without a speed", midiFile([[tempo(0, Infinity), TRACKS]]), /in track 1: a tempo has no speed/],
    ["without notes", midiFile([[tempo(0, 90)]]), /has no notes/],
    ["with its loop backwards", midiFile([[marker(3, "loopStart"), marker(1, "loopEnd"), TRACKS]]), /bar 1 beat 4/],
    ["an hour long", midiFile([note(7200, 1, 60)]), /limit of 30 minutes/],
    ["too large", Buffer.concat([PLAIN, Buffer.alloc(2 ** 20)]), /limit of 1 MiB/],
  ])("says so when it is %s", (_, bytes, message) => {
    expect(() => read(bytes)).toThrow(message);
  });

  test("is refused wherever it is cut, and no changed byte gives anything but a tune or such an error", () => {
    for (let size = 0; size < PLAIN.length; size++) expect(() => read(PLAIN.subarray(0, size))).toThrow(/byte \d+/);
    fc.assert(
      fc.property(fc.nat(PLAIN.length - 1), fc.nat(255), (at, byte) => {
        try {
          expect(read(changed(at, byte)).code).toMatch(/<u8>\(\[[\d,]+\], 4\)/);
        } catch (error) {
          if (!(error instanceof AssetError)) throw error;
        }
      }),
      { seed: 13, numRuns: 1500 },
    );
  });

  test("stops the build, by its name", () =>
    expect(buildJukebox({ "cut.mid": PLAIN.subarray(0, 30) })).rejects.toThrow(/^cut\.mid: .* byte 30, in track 1/));
});

test("a note takes about a byte, and at any tempo a repeated bar is repeated bytes", () => {
  const keys = Array.from({ length: 1024 }, (_, index) => 60 + ((index * 5) % 16));
  const { code, size } = read(midiFile([[tempo(0, 137), keys.map((key, index) => note(index / 4, 0.24, key))]]));
  expect(size).toBeLessThan(1024 + 64);
  expect(deflateRawSync(Buffer.from(JSON.parse(/\[.*\]/.exec(code)[0]))).length).toBeLessThan(100);
});

test("in any music, a game plays each note within a frame of its time, unless the build said that it dropped it", async () => {
  const within = (min, max) => fc.integer({ min, max });
  // Each note has a key of its own, by which it is known again.
  const notes = fc.array(fc.tuple(within(0, 8 * 48), within(1, 96), within(0, 1)), { minLength: 6, maxLength: 12 });
  const songs = fc.sample(fc.tuple(notes, within(50, 240), within(50, 240), fc.boolean()), { seed: 17, numRuns: 60 });
  const files = songs.map(([notes, first, second, isOnGrid]) => {
    const beatOf = (time) => (isOnGrid ? Math.ceil(time / 48) : time / 48);
    const timed = notes.map(([start, length, part], index) => [beatOf(start), beatOf(length), 45 + 3 * index, part]);
    const frameOf = (beat) => (3600 * Math.min(beat, 4)) / first + (3600 * Math.max(beat - 4, 0)) / second;
    const events = [
      program(80, 0),
      program(80, 1),
      tempo(0, first),
      tempo(4, second),
      timed.map((row) => note(...row)),
    ];
    return { bytes: midiFile([events]), starts: timed.map(([beat, , key]) => [frameOf(beat), key]) };
  });
  const jukebox = await buildJukebox(Object.fromEntries(files.map(({ bytes }, index) => [`${index}.mid`, bytes])));
  let droppedInAll = 0;
  for (const [index, { starts }] of files.entries()) {
    const { tones } = await jukebox.play(700, { 0: ["once", `${index}.mid`] });
    const heard = [Channel.Melody, Channel.Harmony, Channel.Bass].flatMap((channel) => changesOf(tones, channel));
    const warning = jukebox.warnings.find(({ file, message }) => file === `${index}.mid` && /^dropped/.test(message));
    const dropped = Number(warning?.message.split(" ")[1] ?? 0);
    expect(heard.length + dropped).toBe(starts.length);
    for (const [frame, key] of heard)
      expect(Math.abs(frame - starts.find((start) => start[1] === key)[0])).toBeLessThan(1);
    expect(onChannel(tones, Channel.Drums).flat()).toEqual([]);
    droppedInAll += dropped;
  }
  expect(droppedInAll).toBeGreaterThan(0);
});
