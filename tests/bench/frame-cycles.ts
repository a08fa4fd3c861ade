// Counts the cycles of each frame of a cartridge on an emulated PicoSystem.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { boot, CartError } from "cartwheel";
import { FRAME_RATE, PROGRAM_MEMORY } from "../../assembly/abi.js";
import { buildFirmware } from "../../host/firmware/project.js";
import { Handheld } from "../../host/firmware/rp2040/handheld.js";
import { playOn } from "../../host/firmware/rp2040/play.js";
import { median } from "./report.js";

export const FRAME_BUDGET = 200e6 / FRAME_RATE;
/**
 * The slowest cartridges would take the emulator hours. One is given up once frames that follow one another have run
 * over by this many cycles in all. Until most of its frames have been on time, only ordinary ones count towards that,
 * which are those with no more than about its median fuel.
 */
const HOPELESS = 10 * FRAME_BUDGET;

const pictureOf = (memory) => Buffer.from(memory.subarray(0, PROGRAM_MEMORY));

/** The fuel and the picture of each frame in Node, up to any crash of the cartridge's own. */
async function playInNode(bytes, inputs) {
  const machine = await boot(bytes, { onTrace() {} });
  const frames = [];
  try {
    for (const input of inputs) {
      machine.step(input);
      frames.push({ fuel: machine.cost.code + machine.cost.drawing, picture: pictureOf(machine.memory) });
    }
  } catch (error) {
    if (!(error instanceof CartError)) throw error;
  }
  return frames;
}

/**
 * Resolves to `{ cycles, framesLeft, overflows }`: the cycles of each frame that was played, how many were given up, and
 * whether some of the code stays in flash. A picture that is not Node's is an error.
 */
export async function countCycles(game, inputs, folder) {
  const expected = await playInNode(game.bytes, inputs);
  const medianFuel = median(expected.map(({ fuel }) => fuel));
  const isOrdinary = (frame) => expected[frame].fuel <= 1.1 * medianFuel;
  const firmware = await buildFirmware(game, "picosystem", folder, { jobs: 1 });
  const overflows = readFileSync(join(dirname(firmware), "build", "overflow.ld")).length > 0;
  const board = new Handheld("picosystem", { uf2: readFileSync(firmware) });

  const cycles = [];
  let [overrun, onTime] = [0, 0];
  // The board asks about a frame that has taken seconds. An unusual one, which may be making a map, runs on, unless
  // even the median frame has more fuel than the chip has cycles.
  const shouldStop = async (frame, isBooting) => medianFuel > FRAME_BUDGET || (!isBooting && isOrdinary(frame));
  try {
    for await (const frame of playOn(board, inputs.slice(0, expected.length), { shouldStop })) {
      const index = cycles.length;
      if (!expected[index].picture.equals(pictureOf(frame.memory)))
        throw new Error(`${game.name} differs on frame ${index}`);
      cycles.push(frame.cycles);
      if (frame.cycles <= FRAME_BUDGET) [overrun, onTime] = [0, onTime + 1];
      else if (isOrdinary(index) || onTime > expected.length / 2) overrun += frame.cycles - FRAME_BUDGET;
      if (overrun > HOPELESS) break;
    }
  } catch (error) {
    if (error.kind !== "hang") throw error;
  }
  return { cycles, framesLeft: expected.length - cycles.length, overflows };
}
