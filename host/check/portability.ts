// Whether a cartridge will run beyond this machine: as our firmware, and on WASM-4's runtimes and their handheld ports.
//
// `checkPortability` reads the file (contents.ts), plays it here (play.ts), and gives a finding for each subject. It
// builds no firmware, so what it says of a board's speed and stack is an estimate: `run --board` measures them.

import type { Replay } from "../replay/replay.js";
import type { CartridgeSource } from "../timeline/cartridge.js";
import { type Feature, featuresOf } from "../wasm/features.js";
import { readModule } from "../wasm/module.js";
import { validate } from "../wasm/validate.js";
import { judgeContents, nameOf, spell } from "./contents.js";
import type { Finding } from "./finding.js";
import { judgePlay } from "./play.js";
import type { FrameCost } from "./speed.js";

export interface Portability {
  portable: boolean;
  size: number;
  imports: { name: string; type: string }[];
  features: Feature[];
  /** Missing if no frame ran. */
  costliestFrame?: FrameCost;
  findings: Finding[];
}

/** Rejects with a `CartError` only for a file that is no WebAssembly that we can read. */
export async function checkPortability(source: CartridgeSource, play: Replay): Promise<Portability> {
  const bytes = new Uint8Array(source.bytes);
  validate(bytes);
  const module = readModule(bytes);
  const features = featuresOf(module);
  const { costliestFrame, findings: played } = await judgePlay(source, play);
  const findings = [...judgeContents(module, features), ...played];
  return {
    portable: findings.every(({ verdict }) => verdict !== "problem"),
    size: bytes.length,
    imports: module.imports.map((entry) => ({
      name: nameOf(entry),
      type: entry.signature ? spell(entry.signature) : entry.kind,
    })),
    features,
    costliestFrame,
    findings,
  };
}
