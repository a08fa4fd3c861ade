// Builds tunes into a game, plays it, and measures what comes out of the synthesiser.
import { boot } from "cartwheel";
import { createSynth } from "../../host/machine/synth.js";
import { buildSmallGame, MAILBOX, mailboxOf } from "../sdk/small-game.js";

export const FRAME = 735;
export const Channel = { Harmony: 0, Melody: 1, Bass: 2, Drums: 3 };
const CALLS = {
  loop: "startTune(tune(a), true, b)",
  once: "startTune(tune(a), false, b)",
  stop: "stopTune()",
  pause: "pauseTune(a !== 0)",
  volume: "volume = a",
  beep: "playTone(2000, 2000, a, 50)",
  rumble: "playNoise(100, 100, a, 50)",
  reserve: "reserveChannel(a, b)",
};

/** A game that makes one of `CALLS` on a frame, when the test asks. `tunes` maps each file's name to its content. */
export async function buildJukebox(tunes: Record<string, string | Uint8Array>) {
  const names = Object.keys(tunes);
  const source = `import {
      isTunePlaying, pauseTune, playNoise, playTone, reserveChannel, startTune, stopTune, Tune, tuneFrame, updateTune,
    } from "cartwheel/sdk";
    ${names.map((name, index) => `import tune${index} from "./${name}";`).join("\n")}
    function tune(index: i32): Tune {
      ${names.map((_, index) => `if (index === ${index}) return tune${index};`).join("\n")}
      return unreachable();
    }
    let volume = 100;
    export function update(): void {
      const call = load<i32>(${MAILBOX}), a = load<i32>(${MAILBOX} + 4), b = load<i32>(${MAILBOX} + 8);
      ${Object.values(CALLS)
        .map((code, index) => `if (call === ${index + 1}) ${code};`)
        .join("\n")}
      updateTune(volume);
      store<i32>(${MAILBOX} + 12, isTunePlaying() ? tuneFrame() : -1);
      if (call === 2) store<i32>(${MAILBOX} + 16, tune(a).frames);
    }`;
  const { bytes, warnings } = await buildSmallGame({ ...tunes, "index.ts": source });

  /** `script` maps a frame to its call, such as `["loop", "scale.tune"]`. */
  async function play(frames: number, script) {
    const machine = await boot(bytes);
    const tones: number[][][] = [];
    const positions: number[] = [];
    for (let frame = 0; frame < frames; frame++) {
      const [call, a = 0, b = 0] = script[frame] ?? [];
      mailboxOf(machine).set([Object.keys(CALLS).indexOf(call) + 1, names.includes(a) ? names.indexOf(a) : a, b]);
      machine.step();
      const { count, values } = machine.tones;
      tones.push(Array.from({ length: count }, (_, index) => [...values.subarray(4 * index, 4 * index + 4)]));
      positions.push(mailboxOf(machine)[3]);
    }
    return { tones, positions, length: mailboxOf(machine)[4] };
  }
  return { bytes, warnings, play };
}

export const onChannel = (tones, channel) => tones.map((frame) => frame.filter((tone) => (tone[3] & 3) === channel));

/** One side's samples, from -1 to 1, of one channel or of all. */
export async function render(tones, channel?: number, side = 0) {
  const synth = await createSynth();
  const heard = new Float32Array(tones.length * FRAME);
  (channel === undefined ? tones : onChannel(tones, channel)).forEach((calls, frame) => {
    const samples = synth.render({ count: calls.length, values: Int32Array.from(calls.flat()) });
    for (let at = 0; at < FRAME; at++) heard[frame * FRAME + at] = samples[2 * at + side] / 32768;
  });
  return heard;
}

export const during = (samples, from, to = from + 1) => samples.subarray(from * FRAME, to * FRAME);

/** The root mean square. */
export const levelOf = (samples) => Math.sqrt(samples.reduce((sum, value) => sum + value ** 2, 0) / samples.length);

/** As a MIDI note, from the times at which the wave rises through zero. */
export function pitchOf(samples) {
  const rises: number[] = [];
  for (let at = 1; at < samples.length; at++) if (samples[at - 1] < 0 && samples[at] >= 0) rises.push(at);
  return 69 + 12 * Math.log2((44100 * (rises.length - 1)) / (rises[rises.length - 1] - rises[0]) / 440);
}

/** `[frame, note]` for each frame on which a channel's pitch changes, or its sound starts. */
export const changesOf = (tones, channel) =>
  onChannel(tones, channel)
    .map(([tone]) => tone?.[0])
    .flatMap((note, frame, notes) => (note !== undefined && note !== notes[frame - 1] ? [[frame, note]] : []));
