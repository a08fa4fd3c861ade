// Runs firmware in QEMU, and reads the messages of cortex-m/board.c back into frames.
import { spawn } from "node:child_process";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { MEMORY_SIZE, SCREEN_SIZE } from "../../assembly/abi.js";
import type { BootOptions, Input } from "../machine/machine.js";
import { CartError } from "../wasm/cart-error.js";
import { BOARDS, type QemuBoardName } from "./boards.js";
import { FirmwareError } from "./firmware-error.js";
import { readStop } from "./stops.js";
import { encodeDisk, encodeInput } from "./structs.js";
import { requireTools, type Tool } from "./tools.js";

export const QEMU: Tool = { what: "the emulator QEMU", probe: "qemu-system-arm --version", package: "qemu-system-arm" };

// No network, monitor or display. With this `-icount`, time in the guest is a count of its instructions.
const QEMU_FLAGS = [
  ...["-nodefaults", "-nic", "none", "-monitor", "none", "-serial", "none", "-display", "none"],
  ...["-semihosting-config", "enable=on,target=native", "-icount", "shift=0,align=off,sleep=off"],
];

export interface EmulateOptions extends BootOptions {
  /** How long QEMU may take over the boot or any one frame, in seconds. */
  timeLimit?: number;
}

/** What a frame took, to the nearest tick. */
export interface InstructionCounts {
  /** The cartridge's code, its fuel and its drawing. */
  game: number;
  sound: number;
  /** Finding the pixels that changed, and converting them. */
  pixels: number;
  total: number;
}

/** What the board made in a frame. Only `disk` outlasts the next frame. */
export interface BoardFrame {
  /** Filled from the start of memory to the end of the framebuffer. */
  memory: Uint8Array;
  /** What its panel shows, in RGB565. */
  panel: Uint16Array;
  samples: Int16Array;
  disk: Uint8Array;
  instructions: InstructionCounts;
}

/** The firmware reads its disk, and then an input for each frame. */
function* encodeMessages(disk: Uint8Array, inputs: Iterable<Input>): Generator<Buffer> {
  yield encodeDisk(disk);
  for (const input of inputs) yield encodeInput(input);
}

async function* readMessages(output: Readable): AsyncGenerator<[letter: string, content: Buffer]> {
  let pending = Buffer.alloc(0);
  for await (const chunk of output) {
    pending = Buffer.concat([pending, chunk]);
    while (pending.length >= 8 && pending.length >= 8 + pending.readUInt32LE(4)) {
      const end = 8 + pending.readUInt32LE(4);
      yield [String.fromCharCode(pending[0]), pending.subarray(8, end)];
      pending = pending.subarray(end);
    }
  }
}

function paint(panel: Uint16Array, region: Buffer, pixels: Buffer): void {
  const [x, y, width, height] = [0, 2, 4, 6].map((at) => region.readUInt16LE(at));
  for (let line = 0; line < height; line++) {
    const to = ((y + line) * SCREEN_SIZE + x) * 2;
    pixels.copy(new Uint8Array(panel.buffer), to, line * width * 2, (line + 1) * width * 2);
  }
}

/** Gives a frame for each input. A crash throws the `CartError` that the machine would. */
export async function* emulate(
  firmware: string,
  board: QemuBoardName,
  inputs: Iterable<Input>,
  { disk = new Uint8Array(0), onTrace, timeLimit = 120 }: EmulateOptions = {},
): AsyncGenerator<BoardFrame> {
  await requireTools([QEMU]);
  const { machine, instructionsPerTick } = BOARDS[board].emulator;
  const qemu = spawn("qemu-system-arm", [...machine, ...QEMU_FLAGS, "-kernel", firmware]);
  const status = new Promise((resolve) => qemu.on("close", resolve));
  const complaints = text(qemu.stderr);
  const timer = setTimeout(() => qemu.kill("SIGKILL"), timeLimit * 1000);
  // The firmware stops reading when the cartridge crashes, and that is reported below.
  pipeline(Readable.from(encodeMessages(disk, inputs)), qemu.stdin).catch(() => {});

  const [memory, panel] = [new Uint8Array(MEMORY_SIZE), new Uint16Array(SCREEN_SIZE ** 2)];
  let [region, samples, line]: [Buffer, Int16Array, Buffer[]] = [Buffer.alloc(0), new Int16Array(0), []];
  let [frame, booting] = [0, true];
  try {
    for await (const [letter, content] of readMessages(qemu.stdout)) {
      if (letter === "B") booting = false;
      else if (letter === "R") region = content;
      else if (letter === "P") paint(panel, region, content);
      else if (letter === "M") memory.set(content);
      else if (letter === "S") samples = new Int16Array(new Uint8Array(content).buffer);
      else if (letter === "D") disk = new Uint8Array(content);
      else if (letter === "T") line.push(content);
      else if (letter === "L") onTrace?.(Buffer.concat([...line.splice(0), content]).toString());
      else if (letter === "X") throw readStop(content, memory, frame, booting);
      else {
        timer.refresh();
        const [game, sound, pixels] = [0, 4, 8].map((at) => Math.round(content.readUInt32LE(at) * instructionsPerTick));
        yield { memory, panel, samples, disk, instructions: { game, sound, pixels, total: game + sound + pixels } };
        frame++;
      }
    }
    if (qemu.killed) {
      const cause = `it took the emulator more than ${timeLimit} seconds, and was stopped as a hang`;
      throw new CartError("hang", cause, frame, booting ? "start" : "update", booting);
    }
    if ((await status) !== 0)
      throw new FirmwareError(`the emulated ${board} failed on frame ${frame}\n${await complaints}`.trim());
  } finally {
    clearTimeout(timer);
    qemu.kill("SIGKILL");
  }
}
