// Writes a stretch of a recording as a vitest file, which fails when a later build shows another picture.
import { sha256 } from "@noble/hashes/sha2.js";
import { base64, hex } from "@scure/base";
import { FRAME_RATE, FRAMEBUFFER, PALETTE, PALETTE_SIZE, PROGRAM_MEMORY } from "../../assembly/abi.js";
import { pictureParts } from "../machine/picture.js";
import { inputLogOf } from "../replay/replay.js";
import { formatReplay } from "../replay/text.js";
import type { Pace } from "../timeline/pace.js";
import type { Timeline } from "../timeline/timeline.js";
import type { CartError } from "../wasm/cart-error.js";
import { BOOT } from "./answers.js";

/** The stretch is checked a second at a time, so that a failure says where, or in this many parts if it is longer. */
const MAX_PARTS = 100;
const HASH_DIGITS = 16;

export interface TestOptions {
  from: number;
  to: number;
  /** The game's, for the test's title. */
  name: string;
  /** Where the test reads the cartridge, from the folder that vitest runs in. Without it, the test carries a copy. */
  path?: string;
}

/** A hash of the pictures of each part, up to any crash. */
async function hashParts(timeline: Timeline, from: number, to: number, pace?: Pace): Promise<string[]> {
  const length = Math.max(FRAME_RATE, Math.ceil((to - from + 1) / MAX_PARTS));
  const parts: { from: number; to: number; hash: ReturnType<typeof sha256.create> }[] = [];
  await timeline.visit(
    from,
    to,
    ({ memory, error }, frame) => {
      if (error) return;
      if ((frame - from) % length === 0) parts.push({ from: frame, to: frame, hash: sha256.create() });
      const part = parts[parts.length - 1];
      part.to = frame;
      for (const bytes of pictureParts(memory)) part.hash.update(bytes);
    },
    pace,
  );
  return parts.map(({ from, to, hash }) => `[${from}, ${to}, "${hex.encode(hash.digest()).slice(0, HASH_DIGITS)}"],`);
}

const crashCheck = ({ frame, kind }: CartError): string => `
  // The recording ends in a crash. Once it is mended, expect this not to throw.
  while (machine.frame < ${frame}) step();
  expect(step).toThrow(expect.objectContaining({ kind: "${kind}", frame: ${frame} }));
`;

const bootCheck = ({ kind }: CartError): string => `  // The boot crashes. Once it is mended, expect this to resolve.
  await expect(boot(cartridge, { disk })).rejects.toMatchObject({ kind: "${kind}" });
`;

const pictureCheck = (parts: string[], hasState: boolean): string => `  const machine = await boot(cartridge, { disk });
${hasState ? "  machine.restore(state);\n" : ""}  const nextInput = inputs[Symbol.iterator]();
  const step = () => machine.step(nextInput.next().value);

  // From a frame, to a frame, and a hash of their palettes and framebuffers.
  const pictures = [
${parts.map((part) => `    ${part}\n`).join("")}  ];
  for (const [from, to, expected] of pictures) {
    while (machine.frame < from) step();
    const hash = createHash("sha256");
    while (machine.frame <= to) {
      step();
      hash.update(machine.memory.subarray(${PALETTE}, ${PALETTE + PALETTE_SIZE}));
      hash.update(machine.memory.subarray(${FRAMEBUFFER}, ${PROGRAM_MEMORY}));
    }
    expect(hash.digest("hex").slice(0, ${HASH_DIGITS}), \`the pictures of frames \${from} to \${to}\`).toBe(expected);
  }
`;

export async function exportTest(timeline: Timeline, options: TestOptions, pace?: Pace): Promise<string> {
  const { name, path } = options;
  const from = Math.max(options.from, timeline.start + 1);
  const parts = await hashParts(timeline, from, options.to, pace);
  const to = Math.min(options.to, timeline.last);
  const crash = timeline.crash?.frame === to ? timeline.crash.error : undefined;
  if (parts.length === 0 && !crash) throw new RangeError("a test needs at least one recorded frame");

  const replay = timeline.replay();
  const inputs = inputLogOf(replay);
  inputs.truncate(to - timeline.start);
  const hasState = replay.state !== undefined;
  const failedBoot = to === BOOT && crash;
  const title = failedBoot ? `${name} crashes as it boots` : `${name} plays frames ${from} to ${to} as recorded`;
  const cartridge = path
    ? `readFileSync(${JSON.stringify(path)})`
    : `Buffer.from("${base64.encode(timeline.cartridge.bytes)}", "base64")`;
  return `import { createHash } from "node:crypto";
${path ? 'import { readFileSync } from "node:fs";\n' : ""}import { boot, parseReplay } from "cartwheel";
import { expect, test } from "vitest";

test(${JSON.stringify(title)}, { timeout: 600_000 }, async () => {
${failedBoot ? bootCheck(failedBoot) : pictureCheck(parts, hasState) + (crash ? crashCheck(crash) : "")}});

const { disk, inputs${hasState ? ", state" : ""} } = parseReplay(\`
${formatReplay({ ...replay, cartridge: undefined, inputs })}\`);

const cartridge = ${cartridge};
`;
}
