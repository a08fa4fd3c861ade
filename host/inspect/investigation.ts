// What all questions about one recording work with: spare machines, plain and probed, and what is known of its code.
import { DebugInfo } from "../symbols/debug-info.js";
import type { Cartridge } from "../timeline/cartridge.js";
import type { Cursor } from "../timeline/cursor.js";
import { BOOT } from "../timeline/moment.js";
import type { Pace } from "../timeline/pace.js";
import type { Recording } from "../timeline/recording.js";
import type { Replayer } from "../timeline/replayer.js";
import { prepare } from "../wasm/prepare.js";
import type { Prepared } from "../wasm/prepared.js";
import { type Observer, ProbedMachine } from "./probed-machine.js";
import { addProbes, type ProbeKind } from "./probes.js";

/** What is worked out from a cartridge alone, and so outlasts an edit. */
interface Analysis {
  debugInfo: DebugInfo;
  probed: Partial<Record<ProbeKind, Prepared>>;
}

const analyses = new WeakMap<Cartridge, Analysis>();

function analysisOf(cartridge: Cartridge): Analysis {
  const analysis = analyses.get(cartridge) ?? {
    debugInfo: new DebugInfo(cartridge.bytes, cartridge.sourceMap),
    probed: {},
  };
  analyses.set(cartridge, analysis);
  return analysis;
}

export class Investigation {
  readonly recording: Recording;
  readonly cartridge: Cartridge;
  readonly #spare: Partial<Record<ProbeKind, ProbedMachine>> = {};

  constructor(readonly replayer: Replayer) {
    this.recording = replayer.recording;
    this.cartridge = replayer.recording.origin.cartridge;
  }

  get debugInfo(): DebugInfo {
    return analysisOf(this.cartridge).debugInfo;
  }

  /** Runs one frame with probes on, for the observer that `observe` makes. Resolves to whether it saw all of it. */
  async follow(
    frame: number,
    kind: ProbeKind,
    pace: Pace | undefined,
    observe: (probed: ProbedMachine) => Observer,
  ): Promise<boolean> {
    const { recording } = this;
    recording.check(frame);
    // The frame that led to a loaded state was not recorded.
    if (frame === recording.start && recording.origin.state) return true;
    const probed = this.#spare[kind] ?? this.#createProbed(kind);
    this.#spare[kind] = undefined;
    try {
      if (frame !== BOOT) await this.#bring(probed.cursor, frame - 1, pace);
      recording.check(frame);
      return await probed.follow(frame, observe(probed));
    } finally {
      this.#spare[kind] = probed;
    }
  }

  /** Probes are slow, so a plain machine runs up to the frame wherever it can hand over a snapshot. */
  async #bring(probed: Cursor, frame: number, pace?: Pace): Promise<void> {
    const snapshot = await this.replayer.after(
      frame,
      ({ machine }) => this.recording.keyframes && machine?.snapshot(),
      pace,
    );
    if (!snapshot) return probed.reach(frame, pace);
    if (!probed.machine) await probed.boot();
    probed.load(snapshot);
  }

  #createProbed(kind: ProbeKind): ProbedMachine {
    const { debugInfo, probed } = analysisOf(this.cartridge);
    probed[kind] ??= prepare(this.cartridge.bytes, { instrument: (rewrite) => addProbes(rewrite, kind) });
    const entries: number[] = [];
    for (const body of debugInfo.module.bodies) entries[body.index] = debugInfo.entryOf(body).offset;
    return new ProbedMachine(this.recording, probed[kind], entries);
  }
}
