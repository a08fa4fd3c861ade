// Writes a stretch of a recording as a test, which fails when a later build shows another picture.
import { sha256 } from "@noble/hashes/sha2.js";
import { base64, hex } from "@scure/base";
import { FRAME_RATE, FRAMEBUFFER, PALETTE, PALETTE_SIZE, PROGRAM_MEMORY } from "../../assembly/abi.js";
import { pictureParts } from "../machine/picture.js";
import { formatReplay } from "../replay/text.js";
import { BOOT } from "../timeline/moment.js";
import { type Pace, paceOf, type WorkOptions } from "../timeline/pace.js";
import type { Replayer } from "../timeline/replayer.js";
import type { CartError } from "../wasm/cart-error.js";

/** The stretch is checked a second at a time, so that a failure says where, or in this many parts if it is longer. */
const MAX_PARTS = 100;
const HASH_DIGITS = 16;

export interface TestOptions {
  from: number;
  to: number;
  /** Where the test reads the cartridge, from the folder that it runs in. Without it, the test carries a copy. */
  path?: string;
}

/** A hash of the pictures of each part, up to any crash. */
async function hashParts(replayer: Replayer, from: number, to: number, pace?: Pace): Promise<string[]> {
  const length = Math.max(FRAME_RATE, Math.ceil((to - from + 1) / MAX_PARTS));
  const parts: { from: number; to: number; hash: ReturnType<typeof sha256.create> }[] = [];
  await replayer.visit(
    from,
    to,
    ({ frame, memory, error }) => {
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

/** Only a debug build aborts. A release build of the same game traps there, or has left the assertion out. */
const expectedCrash = ({ kind, frame }: CartError): string =>
  `{ name: "CartError", frame: ${frame}${kind === "abort" ? "" : `, kind: "${kind}"`} }`;

const crashCheck = (crash: CartError): string => `
  // The recording ends in a crash. Once it is mended, change this to assert.doesNotThrow(step).
  while (machine.frame < ${crash.frame}) step();
  assert.throws(step, ${expectedCrash(crash)});
`;

const bootCheck = (
  crash: CartError,
): string => `  // The boot crashes. Once it is mended, change this to assert.doesNotReject.
  await assert.rejects(boot(cartridge, { disk }), ${expectedCrash(crash)});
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
    const found = hash.digest("hex").slice(0, ${HASH_DIGITS});
    assert.equal(found, expected, \`the pictures of frames \${from} to \${to} have changed\`);
  }
`;

export async function exportTest(replayer: Replayer, test: TestOptions, options?: WorkOptions): Promise<string> {
  const { recording } = replayer;
  const { cartridge, state } = recording.origin;
  const from = Math.max(test.from, recording.start + 1);
  const parts = await hashParts(replayer, from, test.to, paceOf(options));
  const to = Math.min(test.to, recording.last);
  const crash = recording.crash?.frame === to ? recording.crash.error : undefined;
  if (parts.length === 0 && !crash) throw new RangeError("a test needs at least one recorded frame");

  // A loaded state fits no other build.
  const path = state ? undefined : test.path;
  const failedBoot = to === BOOT && crash;
  const title = `${cartridge.name} ${failedBoot ? "crashes as it boots" : `plays frames ${from} to ${to} as recorded`}`;
  const bytes = path
    ? `readFileSync(${JSON.stringify(path)})`
    : `Buffer.from("${base64.encode(cartridge.bytes)}", "base64")`;
  return `import assert from "node:assert/strict";
import { createHash } from "node:crypto";
${path ? 'import { readFileSync } from "node:fs";\n' : ""}import { boot, parseReplay } from "cartwheel";

// This file runs under \`node --test\` and under Vitest.
const { test } = await import(process.env.VITEST && !process.env.NODE_TEST_CONTEXT ? "vitest" : "node:test");

const { disk, inputs${state ? ", state" : ""} } = parseReplay(\`
${formatReplay({ ...recording.fork(to).replay(), cartridge: undefined })}\`);

const cartridge = ${bytes};

test(${JSON.stringify(title)}, { timeout: 600_000 }, async () => {
${failedBoot ? bootCheck(failedBoot) : pictureCheck(parts, !!state) + (crash ? crashCheck(crash) : "")}});
`;
}
