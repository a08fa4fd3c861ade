// Whether a cartridge will run beyond this machine: as our firmware, and on WASM-4's runtimes and their handheld ports.
//
// `checkPortability` reads the file (contents.ts), plays it here (play.ts), and gives a finding for each subject and a
// verdict for each board. It builds no firmware, so what it says of a board's speed and stack is an estimate:
// `run --board` measures them.

import type { Replay } from "../replay/replay.js";
import type { CartridgeSource } from "../timeline/cartridge.js";
import { type Feature, featuresOf } from "../wasm/features.js";
import { readModule } from "../wasm/module.js";
import { prepare } from "../wasm/prepare.js";
import { validate } from "../wasm/validate.js";
import { judgeContents, nameOf, spell } from "./contents.js";
import type { Finding } from "./finding.js";
import { judgeMouse } from "./mouse.js";
import { judgePlay } from "./play.js";
import type { Searched } from "./search.js";
import type { FrameCost } from "./speed.js";
import { type BoardVerdict, judgeBoards } from "./verdicts.js";

export interface Portability {
  portable: boolean;
  size: number;
  imports: { name: string; type: string }[];
  features: Feature[];
  /** Missing if no frame ran. */
  costliestFrame?: FrameCost;
  /** How many of its instructions the search reached, if there was one. */
  coverage?: Searched["coverage"];
  findings: Finding[];
  boards: BoardVerdict[];
}

/** Problems with a cartridge's size or the types of its imports stop only WASM-4's runtimes. */
function findObstacle(features: Feature[], findings: Finding[]): string | undefined {
  const refused = features.find(({ inFirmware }) => !inFirmware);
  if (refused) return `firmware cannot run ${refused.name}`;
  const problem = findings.find(
    ({ subject, verdict }) => verdict === "problem" && ["module", "play"].includes(subject),
  );
  return problem && `the problem with its ${problem.subject} is the same here`;
}

/**
 * `play` is the author's replay, or what `searchForPlay` found. Rejects with a `CartError` only for a file that is no
 * WebAssembly that we can read.
 */
export async function checkPortability(
  source: CartridgeSource,
  play: Replay,
  searched?: Omit<Searched, "play">,
): Promise<Portability> {
  const bytes = new Uint8Array(source.bytes);
  validate(bytes);
  const module = readModule(bytes);
  const features = featuresOf(module);
  const played = await judgePlay(source, play);
  const { costliestFrame } = played;
  const mouse = costliestFrame ? await judgeMouse(prepare(bytes)) : [];
  const findings = [...judgeContents(module, features), ...played.findings, ...(searched?.findings ?? []), ...mouse];
  return {
    portable: findings.every(({ verdict }) => verdict !== "problem"),
    size: bytes.length,
    imports: module.imports.map((entry) => ({
      name: nameOf(entry),
      type: entry.signature ? spell(entry.signature) : entry.kind,
    })),
    features,
    costliestFrame,
    coverage: searched?.coverage,
    findings,
    boards: judgeBoards(module, played, findObstacle(features, findings)),
  };
}
