// Sound in the browser. Nothing is created before the user's first gesture, when browsers would refuse and complain.
import { SAMPLE_RATE } from "../../../assembly/abi.js";
import { listen } from "../dom.js";
import { settings } from "../stored/settings.js";
import { createPlayback, type Playback } from "./playback.js";

const WORKLET = `registerProcessor("cartwheel", class extends AudioWorkletProcessor {
  playback = (${createPlayback})();
  constructor() { super(); this.port.onmessage = ({ data }) => this.playback.push(data); }
  process(inputs, [[left, right]]) { this.playback.fill(left, right); return true; }
})`;

export interface Speaker {
  play(samples: Int16Array): void;
  setActive(active: boolean): void;
}

async function connect(context: AudioContext, output: AudioNode): Promise<Playback["push"]> {
  try {
    // A page opened from a file may load a worklet from a data URL, but not from a blob.
    await context.audioWorklet.addModule(`data:text/javascript,${encodeURIComponent(WORKLET)}`);
    const node = new AudioWorkletNode(context, "cartwheel", { numberOfInputs: 0, outputChannelCount: [2] });
    node.connect(output);
    return (samples) => node.port.postMessage(samples?.slice());
  } catch {
    // There are no worklets over plain HTTP, which is how a phone reaches `cartwheel play --host`. A Content Security
    // Policy may forbid the data URL, too.
    const playback = createPlayback();
    const node = context.createScriptProcessor(1024, 0, 2);
    node.onaudioprocess = ({ outputBuffer: out }) => playback.fill(out.getChannelData(0), out.getChannelData(1));
    node.connect(output);
    return playback.push;
  }
}

export function createSpeaker(scope: EventTarget, signal?: AbortSignal): Speaker {
  let context: AudioContext | undefined;
  let volume: GainNode;
  let push: Playback["push"] | undefined;
  let isActive = false;

  function wake(): void {
    if (!isActive || navigator.userActivation?.hasBeenActive === false) return;
    if (!context) {
      // Otherwise an iPhone takes a game's sound for a ringtone, which its silent switch mutes.
      const { audioSession } = navigator as { audioSession?: { type: string } };
      if (audioSession) audioSession.type = "playback";
      context = new AudioContext({ sampleRate: SAMPLE_RATE });
      volume = new GainNode(context);
      volume.connect(context.destination);
      connect(context, volume).then((connected) => {
        push = connected;
      }, console.warn);
    }
    // Loudness follows the square of the slider more nearly than the slider itself.
    volume.gain.value = (settings.volume / 100) ** 2;
    context.resume().catch(console.warn);
  }

  // Every gesture tries again: Safari resumes only inside one, and stops the sound for a phone call.
  for (const type of ["keydown", "pointerdown", "pointerup"] as const) listen(scope, type, wake, signal);
  signal?.addEventListener("abort", () => {
    isActive = false;
    context?.close();
    context = undefined;
  });

  return {
    play(samples) {
      // A gamepad's press is a gesture that has no event.
      if (!context) wake();
      else if (isActive && context.state === "running") push?.(samples);
    },
    setActive(active) {
      isActive = active && !signal?.aborted;
      if (isActive) return wake();
      push?.(null);
      context?.suspend().catch(console.warn);
    },
  };
}
