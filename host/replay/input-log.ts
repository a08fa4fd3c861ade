// The input of each frame, in the nine bytes that the cartridge sees.
import { GAMEPADS, MOUSE_BUTTONS, MOUSE_X, MOUSE_Y } from "../../assembly/abi.js";
import type { Input, Mouse } from "../machine/machine.js";
import { ByteTable } from "./byte-table.js";

/** One frame of input, with nothing left out. */
export interface FrameInput {
  gamepads: number[];
  mouse: Mouse;
}

const PLAYERS = 4;
const INPUT_SIZE = MOUSE_BUTTONS + 1 - GAMEPADS;

const row = new Uint8Array(INPUT_SIZE);
const fields = new DataView(row.buffer);

export const noInput = (): FrameInput => ({ gamepads: [0, 0, 0, 0], mouse: { x: 0, y: 0, buttons: 0 } });

export const isSameInput = (a: FrameInput, b: FrameInput): boolean =>
  a.mouse.x === b.mouse.x &&
  a.mouse.y === b.mouse.y &&
  a.mouse.buttons === b.mouse.buttons &&
  a.gamepads.every((buttons, player) => buttons === b.gamepads[player]);

function toRow({ gamepads, mouse }: Input): Uint8Array {
  for (let player = 0; player < PLAYERS; player++) row[player] = gamepads?.[player] ?? 0;
  fields.setInt16(MOUSE_X - GAMEPADS, mouse?.x ?? 0, true);
  fields.setInt16(MOUSE_Y - GAMEPADS, mouse?.y ?? 0, true);
  row[MOUSE_BUTTONS - GAMEPADS] = mouse?.buttons ?? 0;
  return row;
}

export class InputLog implements Iterable<FrameInput> {
  #table = new ByteTable();

  get length(): number {
    return this.#table.length;
  }

  /** The bytes that it holds. */
  get size(): number {
    return this.#table.size;
  }

  /** Outside the log no button is held and the mouse stays where it was. Pass `input` to have it reused. */
  at(index: number, input = noInput()): FrameInput {
    const isLogged = index >= 0 && index < this.length;
    if (index >= 0 && this.length > 0) this.#table.read(Math.min(index, this.length - 1), row);
    else row.fill(0);
    for (let player = 0; player < PLAYERS; player++) input.gamepads[player] = isLogged ? row[player] : 0;
    input.mouse.x = fields.getInt16(MOUSE_X - GAMEPADS, true);
    input.mouse.y = fields.getInt16(MOUSE_Y - GAMEPADS, true);
    input.mouse.buttons = isLogged ? row[MOUSE_BUTTONS - GAMEPADS] : 0;
    return input;
  }

  push(input: Input, frames = 1): void {
    toRow(input);
    for (let frame = 0; frame < frames; frame++) this.#table.push(row);
  }

  truncate(length: number): void {
    this.#table.truncate(length);
  }

  copy(): InputLog {
    const copy = new InputLog();
    copy.#table = this.#table.copy();
    return copy;
  }

  *[Symbol.iterator](): Iterator<FrameInput> {
    for (let index = 0; index < this.length; index++) yield this.at(index);
  }
}
