// A machine and a board on a simulated clock, and pictures to show on one.
import { pixelAt } from "../support/core.js";

export const newInput = () => ({ gamepads: new Uint8Array(4), mouse: { x: 0, y: 0, buttons: 0 } });

/** `stepMs` and `presentMs` are how long a frame and a picture take. `pads` lists what player 1 held in each frame. */
export function simulated({ stepMs = 0, presentMs = 0 } = {}) {
  const world = { time: 1000, stepMs, presentMs, pads: [], pictures: 0, saves: [] };
  world.machine = {
    memory: new Uint8Array(65536),
    disk: new Uint8Array(0),
    tones: { count: 0, values: new Int32Array(0) },
    step(input) {
      world.time += world.stepMs;
      world.pads.push(input.gamepads[0]);
    },
  };
  world.board = {
    now: () => world.time,
    readInput() {},
    present() {
      world.time += world.presentMs;
      world.pictures++;
    },
    save: (disk) => world.saves.push([...disk]),
  };
  return world;
}

/** A cartridge's memory with the default palette, and noise for a picture if `random` is given. */
export function screenMemory(random) {
  const memory = new Uint8Array(65536);
  setPalette(memory, [0xe0f8cf, 0x86c06c, 0x306850, 0x071821]);
  for (let i = 0; random && i < 6400; i++) memory[0xa0 + i] = random(256);
  return memory;
}

export const setPalette = (memory, colors) => new Uint32Array(memory.buffer, 4, 4).set(colors);

export function setPixel(memory, x, y, color) {
  memory[0xa0 + y * 40 + (x >> 2)] ^= (pixelAt(memory, x, y) ^ color) << ((x & 3) * 2);
}
