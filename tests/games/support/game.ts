// Plays a game of roms/ as a person would, with a view of its variables and of the text on its screen.
import { readFileSync } from "node:fs";
import { BUTTON_A, BUTTON_B, BUTTON_DOWN, FRAMEBUFFER, PALETTE, ROW_SIZE } from "../../../assembly/abi.js";
import { instantiate } from "../../../host/machine/instantiate.js";
import { prepare } from "../../../host/wasm/prepare.js";
import { wat } from "../../support/wat.js";
import { stateOf } from "./state.js";

export {
  BUTTON_A as A,
  BUTTON_B as B,
  BUTTON_DOWN as DOWN,
  BUTTON_LEFT as LEFT,
  BUTTON_RIGHT as RIGHT,
  BUTTON_UP as UP,
} from "../../../assembly/abi.js";

export const Screen = { Title: 0, Play: 1, Paused: 2, Over: 3 };
export const PauseRow = { Resume: 0, Restart: 1, Quit: 2, Switch: 3 };
/** Pixel values, which are the SDK's colours less one. */
export const Color = { Dark: 0, Mid: 1, Accent: 2, Light: 3 };
/** The SDK's fixed point. */
export const ONE = 60;
export const GAME_OVER_DELAY = 40;

export const romOf = (name) => readFileSync(new URL(`../../../roms/${name}.wasm`, import.meta.url));
export const sourceMapOf = (name) =>
  JSON.parse(readFileSync(new URL(`../../../roms/${name}.wasm.map`, import.meta.url)));

/** They are WebAssembly, which a cartridge calls far faster than JavaScript. */
const emptyFunctions = Object.entries({ blit: 6, blitSub: 9, line: 4, oval: 4, rect: 4, textUtf16: 4 }).map(
  ([name, count]) => `(func (export "${name}") (param ${"i32 ".repeat(count)}))`,
);
const NO_DRAWING = (await WebAssembly.instantiate(wat(`(module ${emptyFunctions.join(" ")})`))).instance.exports;
const COLOR_NAMES = ["dark", "blue", "green", "cyan", "red", "magenta", "yellow", "white"];
const builds = new Map();

function buildOf(name) {
  if (!builds.has(name)) builds.set(name, { prepared: prepare(romOf(name)), symbols: sourceMapOf(name).x_cartwheel });
  return builds.get(name);
}

class Game {
  traces = [];
  #texts = [];

  async boot({ prepared, symbols }, { disk, blind = false }) {
    const wrapImports = (env) => {
      if (blind) return { ...env, ...NO_DRAWING };
      const textUtf16 = (units, size, x, y) => {
        this.#texts.push(Buffer.from(env.memory.buffer, units, size).toString("utf16le"));
        env.textUtf16(units, size, x, y);
      };
      return { ...env, textUtf16 };
    };
    this.machine = await instantiate(prepared, { disk, wrapImports, onTrace: (line) => this.traces.push(line) });
    this.state = stateOf(this.machine, prepared, symbols);
    return this;
  }

  /** The lines of text that the last frame drew. */
  get texts() {
    return [...new Set(this.#texts)];
  }

  /** Whether the last frame started a sound. */
  get sounded() {
    return this.machine.tones.count > 0;
  }

  /** The `Color` of each pixel in a rectangle of the screen, row after row. */
  pixels(left, top, width = 1, height = 1) {
    return Array.from({ length: width * height }, (_, i) => {
      const [x, y] = [left + (i % width), top + Math.floor(i / width)];
      return (this.machine.memory[FRAMEBUFFER + y * ROW_SIZE + (x >> 2)] >> (2 * (x & 3))) & 3;
    });
  }

  /** The plain name, such as "cyan" or "dark", that is nearest to a `Color` in the palette. */
  nameOf(color) {
    const [blue, green, red] = this.machine.memory.subarray(PALETTE + 4 * color);
    return COLOR_NAMES[4 * (red >> 7) + 2 * (green >> 7) + (blue >> 7)];
  }

  /** Runs frames with buttons held, on as many gamepads as are given. */
  run(frames, ...gamepads) {
    for (let frame = 0; frame < frames; frame++) {
      this.#texts.length = 0;
      this.machine.step({ gamepads });
    }
  }

  /** Two frames: one with the buttons down, and one with them up. */
  tap(...gamepads) {
    this.run(1, ...gamepads);
    this.run(1);
  }

  /** Runs until `isDone()`, and returns how many frames that took. `player()` gives each frame's gamepads. */
  runUntil(isDone, { limit = 20_000, player = () => [] } = {}) {
    for (let frames = 0; frames <= limit; frames++) {
      if (isDone()) return frames;
      this.run(1, ...player());
    }
    throw new Error(`it has not happened after ${limit} frames: ${isDone}`);
  }

  /** From the title, starts a mode. The rules have not run a frame yet. */
  start(mode) {
    while (this.state.mode !== mode) this.tap(BUTTON_DOWN);
    this.run(1, BUTTON_A);
  }

  /** From play, pauses and picks a row of the menu. The rules have not run a frame since. */
  pauseAndPick(row) {
    this.tap(BUTTON_B);
    for (let i = 0; i < row; i++) this.tap(BUTTON_DOWN);
    this.run(1, BUTTON_A);
  }
}

/** At the title. Options: `disk`, and `blind`, which skips the drawing calls so that a long game runs faster. */
export const openGame = (name, options = {}) => new Game().boot(buildOf(name), options);

/** In the first frame of a round. The player idles on the title for `seed` frames first, as that seeds the game. */
export async function startGame(name, mode, { seed = 0, ...options } = {}) {
  const game = await openGame(name, options);
  game.run(seed);
  game.start(mode);
  return game;
}
