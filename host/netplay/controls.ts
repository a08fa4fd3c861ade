// One player's part of a frame's input. The console has one mouse, and it is player 1's.
import type { Input } from "../machine/machine.js";
import type { FrameInput } from "../replay/input-log.js";

export interface Controls {
  /** The gamepad in the low byte, and the mouse's buttons in the next. */
  buttons: number;
  /** The mouse's x in the low half, and its y in the high half. */
  pointer: number;
}

/** Controls that hold from `frame` on. */
export interface ControlChange extends Controls {
  frame: number;
}

export const RELEASED: Controls = { buttons: 0, pointer: 0 };

/** What the player of `pad` gives the match, out of the input of their own first controls. */
export function controlsOf({ gamepads, mouse }: Input, pad: number): Controls {
  const buttons = (gamepads?.[0] ?? 0) & 0xff;
  if (pad > 0 || !mouse) return { buttons, pointer: 0 };
  return { buttons: buttons | ((mouse.buttons & 0xff) << 8), pointer: ((mouse.x & 0xffff) | (mouse.y << 16)) >>> 0 };
}

export function inputOf(players: Controls[]): FrameInput {
  const [{ buttons, pointer }] = players;
  return {
    gamepads: players.map((player) => player.buttons & 0xff),
    mouse: { x: (pointer << 16) >> 16, y: pointer >> 16, buttons: (buttons >> 8) & 0xff },
  };
}

export const isSameControls = (a: Controls, b: Controls): boolean => a.buttons === b.buttons && a.pointer === b.pointer;
