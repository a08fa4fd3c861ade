// Each kind of drawing call on the emulated Cortex-M4, beside a version that sets one pixel at a time.
import { fileURLToPath } from "node:url";
import asc from "assemblyscript/asc";
import { emulate } from "../../../host/firmware/emulator.js";
import { buildFirmware } from "../../../host/firmware/project.js";
import { inTemporaryFolder } from "../../../host/firmware/temporary.js";
import { lacks } from "../../setup/tools.js";
import { CALL_KINDS, CALLS_PER_FRAME, EVERY_KIND } from "../call-kinds.js";
import { table } from "../report.js";

const BOARD = "mps2-an386";
const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));

async function compilePlain() {
  let bytes;
  const flags = ["--config", path("../../../asconfig.json"), "--target", "video", "-o", "plain.wasm"];
  const { error, stderr } = await asc.main([path("../plain-video.ts"), ...flags], {
    writeFile(_, content) {
      bytes = content;
    },
  });
  if (error) throw new Error(`${stderr}`);
  return bytes;
}

/** The instructions of one call of each kind, and the picture that its frame left. */
async function countCalls(folder, video) {
  const firmware = await buildFirmware({ name: "calls", bytes: EVERY_KIND }, BOARD, folder, { video });
  const inputs = [{}, ...CALL_KINDS.map((_, index) => ({ gamepads: [index + 1] }))];
  const frames = [];
  for await (const { instructions, memory } of emulate(firmware, BOARD, inputs)) {
    frames.push({ spent: instructions.game, picture: Buffer.from(memory) });
  }
  const [idle, ...kinds] = frames;
  return kinds.map(({ spent, picture }) => ({ each: (spent - idle.spent) / CALLS_PER_FRAME, picture }));
}

export default async function measure() {
  if (lacks("firmware")) return;
  const [ours, plain] = await inTemporaryFolder(async (folder) => [
    await countCalls(folder),
    await countCalls(folder, await compilePlain()),
  ]);
  const rows = CALL_KINDS.map(({ name }, index) => {
    const [a, b] = [ours[index], plain[index]];
    if (!a.picture.equals(b.picture)) throw new Error(`the plain version draws "${name}" differently`);
    return [name, Math.round(a.each), Math.round(b.each), `${Math.round((100 * a.each) / b.each)}%`];
  });
  return table(["Call", "Cartwheel, instructions", "Pixel by pixel", "Share"], rows);
}
