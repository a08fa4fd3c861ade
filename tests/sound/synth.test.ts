// The synthesiser against the peer's, within the tolerances of docs/sound.md, and its snapshots.
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readChannels } from "../../host/machine/channels.js";
import { createSynth } from "../../host/machine/synth.js";
import { bootPeer } from "../support/peer.js";

const [PULSE, TRIANGLE, NOISE] = [0, 2, 3];
const [HALF_DUTY, LEFT, RIGHT, NOTES] = [8, 16, 32, 64];
const FRAME = 735;
/** The samples over which a triangle falls silent. */
const FADE = 44;

const tones = (...calls) => ({ count: calls.length, values: Int32Array.from(calls.flat()) });
const envelope = (attack, decay, sustain, release) => (attack << 24) | (decay << 16) | (release << 8) | sustain;
/** One tone on frame 1, then silence. */
const once = (tone) => (frame) => (frame === 1 ? [tone] : []);
const holds = (property, numRuns) => fc.assert(property, { seed: 7, numRuns });

/** `[left, right]` in the range -1 to 1, where `script(frame)` lists each frame's tones. */
async function ours(frames, script) {
  const synth = await createSynth();
  const sides = [new Float32Array(frames * FRAME), new Float32Array(frames * FRAME)];
  for (let frame = 0; frame < frames; frame++) {
    const samples = synth.render(tones(...script(frame)));
    for (let at = 0; at < samples.length; at++) sides[at & 1][frame * FRAME + (at >> 1)] = samples[at] / 32768;
  }
  return sides;
}

async function theirs(frames, script) {
  const peer = await bootPeer();
  const sides = [new Float32Array(frames * FRAME), new Float32Array(frames * FRAME)];
  for (let frame = 0; frame < frames; frame++) {
    for (const tone of script(frame)) peer.imports.tone(...tone);
    peer.step();
    for (const [side, samples] of peer.audio().entries()) sides[side].set(samples, frame * FRAME);
  }
  return sides;
}

const both = (frames, script) => Promise.all([ours(frames, script), theirs(frames, script)]);
const widestGap = (a, b) => a.reduce((widest, value, at) => Math.max(widest, Math.abs(value - b[at])), 0);

/** The root mean square of each frame. */
const levels = (side) =>
  Array.from({ length: side.length / FRAME }, (_, frame) =>
    Math.sqrt(side.subarray(frame * FRAME, (frame + 1) * FRAME).reduce((sum, value) => sum + value ** 2, 0) / FRAME),
  );

/** The mean frequency over frames 4 to 36, from the rising zero crossings and the parts of a cycle at each end. */
function pitch(side) {
  const crossings = [];
  for (let at = 1; at < side.length; at++) {
    if (side[at - 1] < 0 && side[at] >= 0) crossings.push(at - side[at] / (side[at] - side[at - 1]));
  }
  const cyclesBy = (time) => {
    const next = crossings.findIndex((crossing) => crossing > time);
    return next - (crossings[next] - time) / (crossings[next] - crossings[next - 1]);
  };
  return ((cyclesBy(36 * FRAME) - cyclesBy(4 * FRAME)) * 60) / 32;
}

const between = (min, max) => fc.integer({ min, max });
const anyEnvelope = fc.tuple(...Array(4).fill(between(0, 6))).map((stages) => envelope(...stages));
const anyVolume = fc.tuple(between(0, 110), between(0, 110)).map(([level, peak]) => (peak << 8) | level);

/** The frames on which a triangle stops dead on the peer: where it ends with no release, or is muted. */
function silencesOf([, duration, volume, flags], start) {
  if ((flags & 3) !== TRIANGLE) return [];
  const [attack, decay, release, sustain] = [24, 16, 8, 0].map((shift) => (duration >> shift) & 255);
  const muted = start + attack + decay;
  return [...(release === 0 ? [muted + sustain] : []), ...((volume & 255) === 0 ? [muted] : [])];
}

/** Leaves out the first millisecond of `frames`, where ours fades instead. The tests of clicks cover those samples. */
const without = (frames, side) =>
  side.map((value, at) => (at % FRAME < FADE && frames.includes(Math.floor(at / FRAME)) ? 0 : value));

describe("against the peer", () => {
  test("each sample of a steady pulse or triangle up to 2,750 Hz is within 0.5% of full scale", () => {
    const flags = between(0, 63).filter((bits) => (bits & 3) !== NOISE);
    const tone = fc.tuple(between(20, 2750), anyEnvelope, anyVolume, flags);
    return holds(
      fc.asyncProperty(fc.array(tone, { minLength: 4, maxLength: 4 }), async (four) => {
        // Later tones cut in, or follow a pause, so the rule for keeping the phase is compared too.
        const [mine, peers] = await both(40, (frame) => (frame % 8 === 0 ? four.slice(frame / 8, frame / 8 + 1) : []));
        const silences = four.flatMap((tone, index) => silencesOf(tone, 8 * index));
        for (const side of [0, 1]) {
          expect(widestGap(without(silences, mine[side]), without(silences, peers[side]))).toBeLessThan(0.005);
        }
      }),
      30,
    );
  });

  test("pitch is within 0.1 Hz, in hertz and in notes, steady and sliding", () => {
    const hertz = between(40, 8000);
    const note = fc.tuple(between(30, 115), between(0, 255)).map(([number, bend]) => (bend << 8) | number);
    const pitched = (field, mode) =>
      fc.tuple(field, fc.option(field, { nil: 0, freq: 2 }), fc.constantFrom(PULSE | mode, TRIANGLE | mode));
    return holds(
      fc.asyncProperty(fc.oneof(pitched(hertz, 0), pitched(note, NOTES)), async ([start, end, flags]) => {
        const [[mine], [peers]] = await both(41, once([(end << 16) | start, 40, 100, flags | HALF_DUTY]));
        expect(Math.abs(pitch(mine) - pitch(peers))).toBeLessThan(0.1);
      }),
      40,
    );
  });

  test("each frame's level on each side is within 0.3% of full scale, on every channel, with slides", () => {
    const slide = fc.tuple(between(60, 5000), between(0, 5000)).map(([start, end]) => (end << 16) | start);
    return holds(
      fc.asyncProperty(fc.tuple(slide, anyEnvelope, anyVolume, between(0, 63)), async (tone) => {
        const [mine, peers] = await both(27, once(tone));
        const levelsOf = (side) => levels(without(silencesOf(tone, 1), side));
        for (const side of [0, 1]) expect(widestGap(levelsOf(mine[side]), levelsOf(peers[side]))).toBeLessThan(0.003);
      }),
      80,
    );
  });

  test.each([37, 150, 433, 999])("noise at %i Hz is the same sequence", async (frequency) => {
    const [[mine], [peers]] = await both(31, once([frequency, 30, 100, NOISE]));
    const different = mine.filter((value, at) => Math.abs(value - peers[at]) > 0.001);
    expect(different.length).toBeLessThan(mine.length / 1000);
  });

  test("noise above 1000 Hz is as white as the peer's: its sign changes on half the samples", async () => {
    for (const [side] of await both(31, once([5000, 30, 100, NOISE]))) {
      const changes = side.filter((value, at) => value * side[at - 1] < 0).length;
      expect(changes / (30 * FRAME)).toBeCloseTo(0.5, 1);
    }
  });
});

test.each([
  [LEFT, [true, false]],
  [RIGHT, [false, true]],
  [LEFT | RIGHT, [true, true]],
])("pan %i leaves a side wholly silent or not", async (pan, sounding) => {
  const sides = await ours(3, () => [0, 1, 2, 3].map((channel) => [300 + channel, 1, 100, channel | pan]));
  expect(sides.map((side) => side.some((value) => value !== 0))).toEqual(sounding);
});

test.each([0, 1, 2, 3])(
  "a tone repeated each frame on channel %i is one long tone, sample for sample",
  async (channel) => {
    const [repeated] = await ours(30, (frame) => (frame > 0 ? [[331, 1, 80, channel]] : []));
    const [long] = await ours(30, once([331, 29, 80, channel]));
    expect(Math.min(...levels(repeated).slice(1))).toBeGreaterThan(0.1);
    expect(widestGap(repeated, long)).toBe(0);
  },
);

describe("a triangle does not click", () => {
  /** The largest step from one sample to the next, against what the wave's own slope and a fade add up to. */
  async function expectSmooth(hertz, script) {
    const [side] = await ours(24, script);
    const steps = side.map((value, at) => Math.abs(value - (side[at - 1] ?? 0)));
    expect(Math.max(...steps)).toBeLessThan(0.25 * ((4 * hertz) / 44100 + 1 / FADE) + 0.001);
    expect(side.at(-1)).toBe(0);
    return side;
  }

  test("at the end of a short note, where the peer's does", async () => {
    const note = once([97, 7, 100, TRIANGLE]);
    const [side, [peers]] = [await expectSmooth(97, note), await theirs(24, note)];
    expect(Math.abs(side[8 * FRAME + FADE - 1])).toBeLessThan(0.01);
    expect(Math.abs(peers[8 * FRAME + FADE - 1])).toBeGreaterThan(0.08);
  });

  test("at the end of any note", () => {
    const frames = between(1, 6);
    const shape = fc.oneof(
      frames.map((attack) => envelope(attack, 0, 0, 0)),
      fc.tuple(between(0, 3), frames, between(0, 6), between(0, 3)).map((stages) => envelope(...stages)),
      fc.tuple(between(0, 6), between(0, 3)).map((stages) => envelope(0, 0, ...stages)),
    );
    return holds(
      fc.asyncProperty(between(20, 600), between(0, 600), shape, anyVolume, async (from, to, duration, volume) => {
        await expectSmooth(Math.max(from, to), once([(to << 16) | from, duration, volume, TRIANGLE]));
      }),
      80,
    );
  });

  test.each([
    ["an empty tone", [0, 0, 0, TRIANGLE]],
    ["a silent tone", [97, 5, 0, TRIANGLE]],
  ])("when %s stops it", (_, stop) =>
    expectSmooth(97, (frame) => ({ 1: [[97, 60, 100, TRIANGLE]], 8: [stop] })[frame] ?? []),
  );
});

test("no numbers make it fail, or pass the sum of the four full volumes", async () => {
  const synth = await createSynth();
  const tone = fc.tuple(fc.integer(), fc.integer(), fc.integer(), fc.integer());
  holds(
    fc.property(fc.array(tone, { maxLength: 4 }), (calls) => {
      expect(Math.max(...synth.render(tones(...calls)).map(Math.abs))).toBeLessThanOrEqual(3 * 4915 + 8192);
    }),
    500,
  );
});

describe("a snapshot", () => {
  const CHORD = tones(
    [(880 << 16) | 440, envelope(2, 2, 2, 4), 50, PULSE | HALF_DUTY | LEFT],
    [57, envelope(0, 0, 1, 4), 100, TRIANGLE | NOTES],
    [700, 20, 30, NOISE | RIGHT],
  );

  async function threeFramesIn() {
    const synth = await createSynth();
    for (const frame of [CHORD, tones(), tones()]) synth.render(frame);
    return synth;
  }

  test("that was kept from the first release carries on with the same samples", async () => {
    const [restored, played] = [await createSynth(), await threeFramesIn()];
    restored.restore(readFileSync(new URL("../samples/synth-1.bin", import.meta.url)));
    for (let frame = 0; frame < 20; frame++) expect(restored.render(tones())).toEqual(played.render(tones()));
  });

  test("of another version or length is refused, and changes nothing", async () => {
    const synth = await threeFramesIn();
    const snapshot = synth.snapshot();
    for (const bad of [snapshot.subarray(0, 40), new Uint8Array(snapshot.length).fill(9)]) {
      expect(() => synth.restore(bad)).toThrow("not a synthesiser snapshot");
    }
    expect(synth.snapshot()).toEqual(snapshot);
  });

  test("tells a debugger what each channel is doing", async () => {
    expect(readChannels((await threeFramesIn()).snapshot())).toMatchObject([
      { stage: "decay", frequency: expect.closeTo(550, 0), volume: 88, framesLeft: 7, pan: "left", duty: 0.5 },
      { name: "pulse 2", stage: "off", volume: 0 },
      { stage: "release", frequency: expect.closeTo(220, 2), volume: 63, framesLeft: 2, pan: "both" },
      { name: "noise", stage: "sustain", frequency: 700, volume: 30, framesLeft: 17, pan: "right" },
    ]);
  });
});
