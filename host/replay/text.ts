// Reads and writes replay files. docs/formats.md describes the format.
import { sha256 } from "@noble/hashes/sha2.js";
import { hex } from "@scure/base";
import { strToU8, unzlibSync, zlibSync } from "fflate";
import { DISK_SIZE, MEMORY_SIZE } from "../../assembly/abi.js";
import { formatButtons, parseButtons, quoted } from "./buttons.js";
import type { FrameInput } from "./input-log.js";
import { InputLog, isSameInput, noInput } from "./input-log.js";
import { MAX_FRAMES, MAX_REPLAY_SIZE, type Replay, ReplayError } from "./replay.js";

const VERSION = 1;
const HEADER = `cartwheel replay ${VERSION}`;
const SETTINGS = ["check", "cartridge", "disk", "state"];
/** A snapshot holds memory, at most as much again of globals, and a little more. */
const MAX_STATE_SIZE = 3 * MEMORY_SIZE;

/** In characters, before any comment. A line of settings has room for the largest state. */
const MAX_INPUT_LINE = 4096;
const MAX_SETTING_LINE = 2 ** 20;

function inputLines(inputs: Iterable<FrameInput>): string {
  let text = "";
  let before = noInput();
  let current = before;
  let frames = 0;
  const endLine = (): void => {
    if (frames > 0) text += `${frames} ${formatButtons(current, before.mouse)}\n`;
  };
  for (const input of inputs) {
    if (!isSameInput(input, current)) {
      endLine();
      [before, current, frames] = [current, input, 0];
    }
    frames++;
  }
  endLine();
  return text;
}

/** It covers what the file means, not how it is spelt, so that comments, case and line ends may change. */
function checkOf({ cartridge = "", disk, state = new Uint8Array() }: Replay, lines: string): string {
  const meaning = [cartridge, hex.encode(disk), hex.encode(state), lines].join("\n");
  return hex.encode(sha256(strToU8(meaning)).subarray(0, 4));
}

export function formatReplay(replay: Replay): string {
  const lines = inputLines(replay.inputs);
  const head = [HEADER, `check ${checkOf(replay, lines)}  # Remove this line if you edit the file.`];
  if (replay.cartridge) head.push(`cartridge ${replay.cartridge}`);
  if (replay.disk.length > 0) head.push(`disk ${hex.encode(replay.disk)}`);
  if (replay.state) head.push(`state ${hex.encode(zlibSync(replay.state))}`);
  return `${head.join("\n")}\n\n# How many frames, and what is held for them.\n${lines}`;
}

function checkHeader(words: string[]): void {
  const version = /^cartwheel replay (?:v|version )?(\d+)$/.exec(words.join(" "))?.[1];
  if (Number(version) > VERSION) {
    throw new ReplayError(`this replay is of version ${version}, from a newer Cartwheel: update to open it`);
  }
  if (Number(version) !== VERSION) throw new ReplayError(`this is not a replay: one begins with "${HEADER}"`);
}

function bytesOf(name: string, digits: string): Uint8Array {
  if (digits.length % 2 === 0 && !/[^\da-f]/.test(digits)) return hex.decode(digits);
  throw new ReplayError(`"${name}" needs two hexadecimal digits for each byte, as in "${name} 0a 00 ff"`);
}

function unpackState(packed: Uint8Array): Uint8Array {
  try {
    return unzlibSync(packed, { out: new Uint8Array(MAX_STATE_SIZE) }).slice();
  } catch {
    throw new ReplayError("the state is damaged");
  }
}

class ReplayReader {
  readonly inputs = new InputLog();
  readonly replay: Replay = { disk: new Uint8Array(), inputs: this.inputs };
  readonly settings = new Map<string, string>();
  hasHeader = false;
  #mouse = noInput().mouse;

  readLine([first, ...rest]: string[]): void {
    if (!this.hasHeader) {
      checkHeader([first, ...rest]);
      this.hasHeader = true;
    } else if (/^\d+$/.test(first)) this.#readInput(Number(first), rest);
    else if (SETTINGS.includes(first)) this.#readSetting(first, rest);
    else if (first === "cartwheel") throw new ReplayError("a second replay begins here, but a file holds one");
    else throw new ReplayError(`a line begins with how many frames it lasts, as in "30 right", not ${quoted(first)}`);
  }

  #readInput(frames: number, words: string[]): void {
    if (frames === 0) throw new ReplayError("the number says how many frames the line lasts, so it cannot be 0");
    if (this.inputs.length + frames > MAX_FRAMES) {
      throw new ReplayError(`the replay passes the limit of ${MAX_FRAMES} frames (12 hours)`);
    }
    const input = parseButtons(words, this.#mouse);
    this.inputs.push(input, frames);
    this.#mouse = input.mouse;
  }

  #readSetting(name: string, words: string[]): void {
    if (this.settings.has(name)) throw new ReplayError(`"${name}" is given twice`);
    if (this.inputs.length > 0) throw new ReplayError(`"${name}" must come before the first line of input`);
    const digits = words.join("");
    this.settings.set(name, digits);
    if (name === "cartridge") {
      if (!/^[\da-f]{64}$/.test(digits)) throw new ReplayError('"cartridge" needs a SHA-256: 64 hexadecimal digits');
      this.replay.cartridge = digits;
    } else if (name === "disk") {
      if (digits.length > 2 * DISK_SIZE) throw new ReplayError(`a disk holds at most ${DISK_SIZE} bytes`);
      this.replay.disk = Uint8Array.from(words.flatMap((word) => [...bytesOf(name, word)]));
    } else if (name === "state") this.replay.state = unpackState(bytesOf(name, digits));
  }
}

function wordsOf(line: string): string[] | null {
  const limit = /^[a-z]/i.test(line) ? MAX_SETTING_LINE : MAX_INPUT_LINE;
  if (line.length > limit) throw new ReplayError(`a line has ${line.length} characters, over the limit of ${limit}`);
  return line.toLowerCase().match(/[^\s,+:=]+/g);
}

/** Throws a `ReplayError` that names the line at fault. */
export function parseReplay(file: string | Uint8Array): Replay {
  if (file.length > MAX_REPLAY_SIZE) throw new ReplayError(`a replay is at most ${MAX_REPLAY_SIZE / 2 ** 20} MiB`);
  const text = typeof file === "string" ? file : new TextDecoder().decode(file);
  if (text.includes("\0")) {
    throw new ReplayError("this is not a replay, or it is damaged or saved as UTF-16: a replay is UTF-8 text");
  }
  const reader = new ReplayReader();
  let number = 0;
  for (const [, line] of text.matchAll(/^([^#\r\n\u2028\u2029]*).*(?:\r\n)?/gm)) {
    number++;
    try {
      const words = wordsOf(line.trim());
      if (words) reader.readLine(words);
    } catch (error) {
      throw error instanceof ReplayError && reader.hasHeader
        ? new ReplayError(`line ${number}: ${error.message}`)
        : error;
    }
  }
  if (!reader.hasHeader) checkHeader([]);
  const check = reader.settings.get("check");
  if (check === undefined && reader.inputs.length === 0) {
    throw new ReplayError('this replay has no frames: it is cut short, or needs a line such as "30 right"');
  }
  if (check !== undefined && check !== checkOf(reader.replay, inputLines(reader.inputs))) {
    throw new ReplayError('this replay is damaged or cut short. If you edited it on purpose, remove its "check" line');
  }
  return reader.replay;
}
