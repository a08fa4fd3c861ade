// Whether a cartridge will run beyond this machine: as our firmware, and on WASM-4's runtimes and their handheld ports.
import { FRAME_RATE } from "../../assembly/abi.js";
import { BUDGETS } from "../firmware/budgets.js";
import { instantiate } from "../machine/instantiate.js";
import type { Machine } from "../machine/machine.js";
import type { Replay } from "../replay/replay.js";
import { CartError } from "../wasm/cart-error.js";
import { type Feature, featuresOf } from "../wasm/features.js";
import { Type } from "../wasm/format.js";
import { EXTRA_IMPORTS, STANDARD_IMPORTS, sameSignature } from "../wasm/imports.js";
import { PORTABLE_CART_SIZE } from "../wasm/limits.js";
import { type Import, type Module, readModule, type Signature } from "../wasm/module.js";
import { prepare } from "../wasm/prepare.js";
import { validate } from "../wasm/validate.js";

export interface Finding {
  subject: "size" | "imports" | "features" | "play" | "speed";
  /** A problem stops the cartridge from running somewhere. With a warning it runs, but slowly. */
  verdict: "ok" | "warning" | "problem";
  text: string;
}

export interface Portability {
  portable: boolean;
  size: number;
  imports: { name: string; type: string }[];
  features: Feature[];
  /** `instructions` is an estimate for a Cortex-M4. Missing if no frame ran. */
  costliestFrame?: { frame: number; fuel: number; instructions: number };
  findings: Finding[];
}

// Fitted to the worst frames of the public cartridges on the M4. Sound and a screenful of pixels spend no fuel.
const INSTRUCTIONS_PER_FUEL = 1.25;
const INSTRUCTIONS_BESIDE_FUEL = 100_000;
const PATIENT_BOOT_SECONDS = 3;

const count = (value: number): string => value.toLocaleString("en");
const finding = (subject: Finding["subject"], verdict: Finding["verdict"], text: string): Finding => ({
  subject,
  verdict,
  text,
});

function spell({ params, results }: Signature): string {
  const names = (types: readonly number[]): string =>
    types.map((type) => Object.entries(Type).find(([, code]) => code === type)?.[0]).join(", ");
  return `(${names(params)})${results.length > 0 ? ` -> ${names(results)}` : ""}`;
}

const nameOf = ({ module, name }: Import): string => (module === "env" ? name : `${module}.${name}`).slice(0, 100);

function judgeSize(size: number): Finding {
  const limit = count(PORTABLE_CART_SIZE);
  return size <= PORTABLE_CART_SIZE
    ? finding("size", "ok", `${count(size)} bytes, within the limit of ${limit}`)
    : finding("size", "problem", `${count(size)} bytes is over 64 KiB: WASM-4 refuses more than ${limit}`);
}

function importProblem(entry: Import): string | undefined {
  const { module, name, kind, signature } = entry;
  if (module === "env" && name === "memory" && kind === "memory") return undefined;
  const standard = STANDARD_IMPORTS.get(name);
  if (module !== "env" || !signature || !(standard ?? EXTRA_IMPORTS.get(name))) {
    return `no runtime has the ${kind} "${nameOf(entry)}"`;
  }
  if (!standard) return `only Cartwheel has "${name}": WASM-4's runtimes cannot link it`;
  if (sameSignature(signature, standard)) return undefined;
  return `"${name}" is imported as ${spell(signature)}: WASM-4's native runtime links only the type ${spell(standard)}`;
}

function judgeImports({ imports }: Module): Finding[] {
  const problems = [...new Set(imports.flatMap((entry) => importProblem(entry) ?? []))];
  if (problems.length > 0) return problems.map((text) => finding("imports", "problem", text));
  const names = [...new Set(imports.map(nameOf))].join(", ");
  return [finding("imports", "ok", names ? `all standard, with the standard types: ${names}` : "none")];
}

function judgeFeatures(features: Feature[]): Finding[] {
  if (features.length === 0) return [finding("features", "ok", "none beyond WebAssembly 1.0")];
  return features.map(({ name, inInterpreter, inFirmware }) => {
    if (inInterpreter && inFirmware) return finding("features", "ok", name);
    const refusers = [
      inInterpreter ? [] : "the interpreter of WASM-4's ports",
      inFirmware ? [] : "Cartwheel's firmware",
    ];
    return finding("features", "problem", `${name}: rejected by ${refusers.flat().join(" and by ")}`);
  });
}

const fuelOf = ({ cost }: Machine): number => cost.code + cost.drawing;
/** Two digits are all that the estimate is good for. */
const estimate = (fuel: number): number =>
  Number((INSTRUCTIONS_BESIDE_FUEL + fuel * INSTRUCTIONS_PER_FUEL).toPrecision(2));

function judgeSpeed({ frame, instructions }: NonNullable<Portability["costliestFrame"]>): Finding {
  const cost = `the costliest frame is ${frame}, at roughly ${count(instructions)} instructions on a Cortex-M4`;
  if (instructions <= BUDGETS.instructions) {
    return finding("speed", "ok", `${cost}, within the budget of ${count(BUDGETS.instructions)}`);
  }
  const megahertz = count(Math.ceil((48 * instructions) / BUDGETS.instructions));
  return finding(
    "speed",
    "warning",
    `${cost}: over the budget of ${count(BUDGETS.instructions)}, it needs about ${megahertz} MHz`,
  );
}

async function judgePlay(bytes: Uint8Array, play: Replay): Promise<Pick<Portability, "costliestFrame" | "findings">> {
  const findings: Finding[] = [];
  let costliestFrame: Portability["costliestFrame"];
  try {
    const machine = await instantiate(prepare(bytes), { disk: play.disk, onTrace() {} });
    const bootSeconds = Math.round(estimate(fuelOf(machine)) / BUDGETS.instructions / FRAME_RATE);
    if (bootSeconds > PATIENT_BOOT_SECONDS) {
      findings.push(finding("speed", "warning", `booting takes roughly ${bootSeconds} seconds at 48 MHz`));
    }
    if (play.state) machine.restore(play.state);
    const first = machine.frame;
    for (const input of play.inputs) {
      machine.step(input);
      const fuel = fuelOf(machine);
      if (fuel > (costliestFrame?.fuel ?? -1))
        costliestFrame = { frame: machine.frame - 1, fuel, instructions: estimate(fuel) };
    }
    findings.unshift(finding("play", "ok", `no crash in ${count(machine.frame - first)} frames`));
  } catch (error) {
    if (!(error instanceof CartError)) throw error;
    findings.unshift(finding("play", "problem", error.message));
  }
  if (costliestFrame) findings.push(judgeSpeed(costliestFrame));
  return { costliestFrame, findings };
}

/** Rejects with a `CartError` only for a file that is no WebAssembly that we can read. */
export async function checkPortability(bytes: Uint8Array<ArrayBuffer>, play: Replay): Promise<Portability> {
  validate(bytes);
  const module = readModule(bytes);
  const features = featuresOf(module);
  const { costliestFrame, findings: played } = await judgePlay(bytes, play);
  const findings = [judgeSize(bytes.length), ...judgeImports(module), ...judgeFeatures(features), ...played];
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
