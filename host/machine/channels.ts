// Reads the four sound channels out of a synthesiser's snapshot, in the terms that a debugger shows.
import { TONE_TRIANGLE } from "../../assembly/abi.js";
import {
  AMPLITUDE_BITS,
  CHANNEL_SIZE,
  FULL_TRIANGLE_VOLUME,
  FULL_VOLUME,
  PITCH_BITS,
  Word,
} from "../../assembly/core/audio/layout.js";
import { channelBytes } from "./synth.js";
import { CHANNEL_NAMES, readEnvelope, readFlags, type Stage, type ToneFlags } from "./tone-fields.js";

/** A channel during the frame that was rendered last. */
export interface ChannelState extends Pick<ToneFlags, "pan" | "duty"> {
  name: (typeof CHANNEL_NAMES)[number];
  stage: Stage | "off";
  /** In hertz, in the middle of the frame. */
  frequency: number;
  /** From 0 to 100, in the middle of the frame. */
  volume: number;
  /** How many more frames the tone lasts. */
  framesLeft: number;
}

function progress(duration: number, age: number): Pick<ChannelState, "stage" | "framesLeft"> {
  let current: ChannelState["stage"] = "off";
  let end = 0;
  for (const { stage, frames } of readEnvelope(duration)) {
    if (age > end && age <= end + frames) current = stage;
    end += frames;
  }
  return { stage: current, framesLeft: Math.max(end - age, 0) };
}

export function readChannels(snapshot: Uint8Array): ChannelState[] {
  const bytes = channelBytes(snapshot);
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  return CHANNEL_NAMES.map((name, index) => {
    const get = (word: Word) => view.getInt32(index * CHANNEL_SIZE + word * 4, true);
    const { pan, duty } = readFlags(get(Word.Flags), index);
    const full = index === TONE_TRIANGLE ? FULL_TRIANGLE_VOLUME : FULL_VOLUME;
    return {
      name,
      ...progress(get(Word.Duration), get(Word.Age)),
      frequency: get(Word.Pitch) / 2 ** PITCH_BITS,
      volume: Math.round((get(Word.Amplitude) / 2 ** AMPLITUDE_BITS / full) * 100),
      pan,
      duty,
    };
  });
}
