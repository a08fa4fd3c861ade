// Finds out whether a game can be played without a mouse, by playing it with parts of the same seeded input taken away.
import { crc32 } from "node:zlib";
import { BUTTON_A, BUTTON_B } from "../../assembly/abi.js";
import { instantiate } from "../machine/instantiate.js";
import type { Input } from "../machine/machine.js";
import { pictureParts } from "../machine/picture.js";
import { randomPlay } from "../replay/random-play.js";
import { CartError } from "../wasm/cart-error.js";
import type { Prepared } from "../wasm/prepared.js";
import { type Finding, finding } from "./finding.js";

const FRAMES = 600;

type Change = (input: Required<Input>) => Input;

/** A checksum of all the pictures up to any crash. */
async function picturesWith(prepared: Prepared, change: Change): Promise<number> {
  let checksum = 0;
  try {
    const machine = await instantiate(prepared, { onTrace() {} });
    for (const input of randomPlay(FRAMES)) {
      machine.step(change(input));
      for (const part of pictureParts(machine.memory)) checksum = crc32(part, checksum);
    }
  } catch (error) {
    if (!(error instanceof CartError)) throw error;
  }
  return checksum;
}

/** Many games take a click in place of a button, or the mouse beside the d-pad. Those need no warning. */
async function needsMouse(prepared: Prepared): Promise<boolean> {
  const play = (change: Change): Promise<number> => picturesWith(prepared, change);
  const [withAll, withoutMouse] = [await play((input) => input), await play(({ gamepads }) => ({ gamepads }))];
  if (withAll === withoutMouse) return false;
  const answersButtons = withoutMouse !== (await play(() => ({})));
  if (!answersButtons) return true;
  const answersDpad =
    withoutMouse !==
    (await play(({ gamepads }) => ({ gamepads: Array.from(gamepads, (pad) => pad & (BUTTON_A | BUTTON_B)) })));
  if (answersDpad) return false;
  // It has only A and B, so it needs the mouse if it cares where that points.
  return withAll !== (await play(({ gamepads, mouse }) => ({ gamepads, mouse: { ...mouse, x: 80, y: 80 } })));
}

export async function judgeMouse(prepared: Prepared): Promise<Finding[]> {
  const text =
    "it seems to need a mouse, since it answers that and not the d-pad. " +
    "On a handheld, the player must make the d-pad a mouse in the menu";
  return (await needsMouse(prepared)) ? [finding("mouse", "warning", text)] : [];
}
