// Tunes in a built game, heard through the synthesiser.
import { beforeAll, describe, expect, test } from "vitest";
import { MAILBOX } from "../sdk/small-game.js";
import { bootPeer } from "../support/peer.js";
import { buildJukebox, Channel, changesOf, during, FRAME, levelOf, onChannel, pitchOf, render } from "./listening.js";
import { drum, marker, midiFile, note, program, tempo } from "./midi-files.js";

/** A step of these tunes is 30 frames. */
const SLOW = "tempo 120\nsteps 1\n";
const TUNES = {
  "band.tune": `${SLOW}melody c5 e g e\nharmony strings g4 - - -\nbass c2 c g g\ndrums crash . snare hat`,
  "range.tune": `${SLOW}melody square c1 f#2 bb3 c4 c#4 eb5 a7 c9`,
  "volumes.tune": `${SLOW}melody square a4 50% a 25% a 0% a`,
  "shapes.tune": `${SLOW}instrument swell attack 20 decay 20 sustain 50 release 10 level 80 duty 25 pan right
    instrument dive slide -12
    instrument wobble vibrato 100
    melody swell a4 - - dive a5 - wobble a5 -`,
  "kit.tune": `${SLOW}drums kick snare hat openhat crash .`,
  "long.tune": `${SLOW}melody square a4 (-)x39`,
  "intro.tune": "tempo 133\nsteps 2\nmelody square c5 d\nloop\nmelody e f g",
  "Café song.MID": midiFile([
    [tempo(0, 120), tempo(2, 90), marker(1, "loopStart"), marker(4, "loopEnd")],
    [program(80), [72, 74, 76, 77].map((key, beat) => note(beat, 1, key))],
    [program(80, 1), note(0, 4, 64, 1)],
    [program(33, 2), note(0, 2, 36, 2), note(2, 2, 43, 2)],
    [drum(0, 36), drum(0, 42), drum(3, 38)],
  ]),
};

let jukebox: Awaited<ReturnType<typeof buildJukebox>>;
beforeAll(async () => {
  jukebox = await buildJukebox(TUNES);
});

const tonesOf = async (frames, name, script = {}) =>
  (await jukebox.play(frames, { 0: ["loop", name], ...script })).tones;
const middleOf = (samples, step) => during(samples, 30 * step + 3, 30 * step + 27);

test("sharps and flats over eight octaves are within a twentieth of a semitone", async () => {
  const samples = await render(await tonesOf(240, "range.tune"));
  [24, 42, 58, 60, 61, 75, 105, 120].forEach((key, step) => {
    expect(pitchOf(middleOf(samples, step))).toBeCloseTo(key, 1);
  });
});

test("a written volume and the game's volume each scale the sound", async () => {
  const written = await render(await tonesOf(120, "volumes.tune"));
  const asked = await render(await tonesOf(90, "long.tune", { 30: ["volume", 50], 60: ["volume", 200] }));
  const ratio = (samples, step) => levelOf(middleOf(samples, step)) / levelOf(middleOf(samples, 0));
  expect([1, 2, 3].map((step) => ratio(written, step))).toEqual([0.5, 0.25, 0].map((part) => expect.closeTo(part, 1)));
  expect([1, 2].map((step) => ratio(asked, step))).toEqual([0.5, 2].map((part) => expect.closeTo(part, 1)));
});

test("an instrument has its envelope, duty, pan, slide and vibrato", async () => {
  const tones = await tonesOf(210, "shapes.tune");
  const [left, right] = [await render(tones, undefined, 0), await render(tones, undefined, 1)];
  const volumeAt = (frame) => (100 * levelOf(during(right, frame - 1, frame + 1))) / 0.15;
  for (const [frame, volume] of Object.entries({ 10: 40, 20: 78, 30: 60, 60: 40, 85: 20 })) {
    expect(Math.abs(volumeAt(Number(frame)) - volume)).toBeLessThan(2);
  }
  expect(levelOf(during(left, 0, 90))).toBe(0);
  expect(during(right, 45, 75).filter((value) => value > 0).length / (30 * FRAME)).toBeCloseTo(0.25, 1);
  expect(pitchOf(during(left, 119, 122))).toBeCloseTo(81 - 6, 0);
  const wobble = Array.from({ length: 24 }, (_, frame) => pitchOf(during(left, 170 + frame)));
  expect([Math.min(...wobble), Math.max(...wobble)]).toEqual([expect.closeTo(80, 1), expect.closeTo(82, 1)]);
});

test("drums are noise: a kick is darker than a snare, and a snare than a hat, which is shorter than a crash", async () => {
  const tones = await tonesOf(180, "kit.tune");
  const samples = await render(tones, Channel.Drums);
  const hit = (step) => during(samples, 30 * step, 30 * step + 2);
  const brightness = (step) => hit(step).filter((value, at, all) => value * all[at - 1] < 0).length;
  expect(tones).toEqual(onChannel(tones, Channel.Drums));
  expect(brightness(0)).toBeLessThan(brightness(1) / 4);
  expect(brightness(1)).toBeLessThan(brightness(2) / 1.5);
  expect([2, 3, 4].map((step) => levelOf(during(samples, 30 * step + 8)) > 0)).toEqual([false, true, true]);
  expect(levelOf(during(samples, 155))).toBeGreaterThan(0);
});

test("a note of 20 seconds is one unbroken tone", async () => {
  const samples = await render(await tonesOf(1190, "long.tune"));
  expect(samples).toEqual(await render(Array(1190).fill([[69, 1, 22, 64 | 8 | Channel.Melody]])));
});

test("the bass never clicks, through its notes, a pause and a stop", async () => {
  const script = { 130: ["pause", 1], 140: ["pause", 0], 170: ["stop"] };
  const samples = await render(await tonesOf(180, "band.tune", script), Channel.Bass);
  expect(levelOf(samples)).toBeGreaterThan(0.05);
  expect(samples.reduce((most, value, at) => Math.max(most, Math.abs(value - (samples[at - 1] ?? 0))), 0)).toBeLessThan(
    0.006,
  );
});

describe.each([
  ["playTone", ["beep", 25], Channel.Harmony],
  ["playNoise", ["rumble", 25], Channel.Drums],
  ["reserveChannel", ["reserve", Channel.Melody, 25], Channel.Melody],
])("%s", (_, call, channel) => {
  test("has its channel to itself while it lasts, and then the tune is as if it had never left", async () => {
    const [plain, interrupted] = [await tonesOf(120, "band.tune"), await tonesOf(120, "band.tune", { 10: call })];
    const isEffect = (frame, tone) => frame >= 10 && frame < 35 && (tone[3] & 3) === channel;
    const without = (tones) => tones.map((calls, frame) => calls.filter((tone) => !isEffect(frame, tone)));
    expect(onChannel(interrupted, channel).slice(11, 35).flat()).toEqual([]);
    expect(without(interrupted)).toEqual(without(plain));
    expect(levelOf(during(await render(interrupted, channel), 35))).toBeGreaterThan(0.003);
  });
});

test("an effect that ended before a tune began takes nothing from it", async () => {
  const { tones } = await jukebox.play(60, { 0: ["beep", 20], 30: ["loop", "band.tune"] });
  expect(tones.slice(30)).toEqual(await tonesOf(30, "band.tune"));
});

test("a loop skips its introduction, and after ten minutes is still on the nearest frame", async () => {
  const step = 3600 / (133 * 2);
  const changes = changesOf(await tonesOf(36_000, "intro.tune"), Channel.Melody);
  expect(changes.length).toBe(Math.ceil(36_000 / step));
  expect(changes.slice(0, 9).map(([, key]) => key)).toEqual([72, 74, 76, 77, 79, 76, 77, 79, 76]);
  expect(Math.max(...changes.map(([frame], index) => Math.abs(frame - index * step)))).toBeLessThan(0.6);
});

test("a tune that plays once ends in silence, after as many frames as it says", async () => {
  const { tones, positions, length } = await jukebox.play(150, { 0: ["once", "band.tune"] });
  expect([length, positions[118], positions[119]]).toEqual([120, 119, -1]);
  expect(levelOf(during(await render(tones), 119))).toBeGreaterThan(0);
  expect(levelOf(during(await render(tones), 120, 150))).toBe(0);
});

test("a pause is silent and loses no frame, and a tune can start from any frame", async () => {
  const plain = await tonesOf(100, "band.tune");
  const paused = await tonesOf(120, "band.tune", { 40: ["pause", 1], 60: ["pause", 0] });
  expect(paused).toEqual([...plain.slice(0, 40), ...Array(20).fill([]), ...plain.slice(40)]);
  expect((await jukebox.play(25, { 0: ["loop", "band.tune", 75] })).tones).toEqual(plain.slice(75));
  for (const frame of [-1, 120, 2 ** 31 - 1]) {
    expect((await jukebox.play(2, { 0: ["once", "band.tune", frame] })).tones).toEqual([[], []]);
  }
});

test("a MIDI file has its parts on their channels, follows its tempos and loops between its markers", async () => {
  const tones = await tonesOf(260, "Café song.MID");
  expect(changesOf(tones, Channel.Melody).join(" ")).toBe("0,72 30,74 60,76 100,77 140,74 170,76 210,77 250,74");
  expect(changesOf(tones, Channel.Bass).join(" ")).toBe("0,36 60,43 140,36 170,43 250,36");
  expect(pitchOf(during(await render(tones, Channel.Harmony), 145, 200))).toBeCloseTo(64, 1);
  const drums = await render(tones, Channel.Drums);
  expect([0, 99, 100, 140, 210].map((frame) => levelOf(during(drums, frame)) > 0).join()).toBe(
    "true,false,true,false,true",
  );
  expect(jukebox.warnings).toEqual([
    { file: "Café song.MID", message: expect.stringMatching(/^dropped 1 of 10 notes.*\n.*track 5.*hat at 1:1$/) },
  ]);
});

test("WASM-4 plays the same cartridge at the same level on each frame, within 0.3% of full scale", async () => {
  const ours = await render(await tonesOf(240, "range.tune"));
  const peer = await bootPeer(jukebox.bytes);
  for (let frame = 0; frame < 240; frame++) {
    peer.memory.set(frame === 0 ? [1, 0, 0, 0, Object.keys(TUNES).indexOf("range.tune")] : [0], MAILBOX);
    peer.step();
    expect(Math.abs(levelOf(peer.audio()[0]) - levelOf(during(ours, frame)))).toBeLessThan(0.003);
  }
});
