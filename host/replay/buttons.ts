// The words of a replay's input lines, such as `right a p2 up mouse 80 40 click`, read and written.
import {
  BUTTON_A,
  BUTTON_B,
  BUTTON_DOWN,
  BUTTON_LEFT,
  BUTTON_RIGHT,
  BUTTON_UP,
  MOUSE_LEFT,
  MOUSE_MIDDLE,
  MOUSE_RIGHT,
} from "../../assembly/abi.js";
import type { Mouse } from "../machine/machine.js";
import type { FrameInput } from "./input-log.js";
import { noInput } from "./input-log.js";
import { ReplayError } from "./replay.js";

/** Bits that no button uses have names too, since a script can set them and a cartridge can see them. */
function withSpareBits(prefix: string, names: Record<string, number>): Map<string, number> {
  const spare = [0, 1, 2, 3, 4, 5, 6, 7].filter((bit) => !Object.values(names).includes(1 << bit));
  return new Map([...Object.entries(names), ...spare.map((bit) => [`${prefix}${bit}`, 1 << bit] as const)]);
}

const BUTTONS = withSpareBits("bit", {
  left: BUTTON_LEFT,
  right: BUTTON_RIGHT,
  up: BUTTON_UP,
  down: BUTTON_DOWN,
  a: BUTTON_A,
  b: BUTTON_B,
});
/** WASM-4 calls the two buttons after their keys. */
const KEYS = new Map([
  ["x", BUTTON_A],
  ["z", BUTTON_B],
]);
const CLICKS = withSpareBits("click-bit", {
  click: MOUSE_LEFT,
  "right-click": MOUSE_RIGHT,
  "middle-click": MOUSE_MIDDLE,
});
const NOTHING = ["wait", "none"];

/** A word of the file, cut short enough for a message. */
export const quoted = (word: string): string => JSON.stringify(word.length > 40 ? `${word.slice(0, 40)}…` : word);

function coordinate(word = ""): number {
  const value = /^-?\d+$/.test(word) ? Number(word) : Number.NaN;
  if (value >= -32768 && value <= 32767) return value;
  throw new ReplayError('"mouse" needs two whole numbers from -32768 to 32767, as in "mouse 80 40"');
}

/** `words` are in lower case. Buttons last for their line; the mouse stays where the line before left it. */
export function parseButtons(words: string[], { x, y }: Mouse): FrameInput {
  const input = { ...noInput(), mouse: { x, y, buttons: 0 } };
  let player = 0;
  for (let at = 0; at < words.length; at++) {
    const word = words[at];
    const button = BUTTONS.get(word) ?? KEYS.get(word);
    const click = CLICKS.get(word);
    if (button) input.gamepads[player] |= button;
    else if (click) input.mouse.buttons |= click;
    else if (/^p[1-4]$/.test(word)) player = Number(word[1]) - 1;
    else if (word === "mouse") Object.assign(input.mouse, { x: coordinate(words[++at]), y: coordinate(words[++at]) });
    else if (!NOTHING.includes(word)) {
      throw new ReplayError(
        `${quoted(word)} is not a button: use left, right, up, down, a, b, wait, p1 to p4, mouse X Y, click, right-click or middle-click`,
      );
    }
    if (word === "click" && words[at - 1] === "right") {
      throw new ReplayError('"right click" could mean two things: write "right-click", or "click right" for both');
    }
  }
  return input;
}

function held(names: Map<string, number>, bits: number): string[] {
  return bits === 0 ? [] : [...names].filter(([, bit]) => bits & bit).map(([name]) => name);
}

export function formatButtons({ gamepads, mouse }: FrameInput, before: Mouse): string {
  const words = mouse.x === before.x && mouse.y === before.y ? [] : [`mouse ${mouse.x} ${mouse.y}`];
  words.push(...held(CLICKS, mouse.buttons));
  gamepads.forEach((buttons, player) => {
    if (buttons !== 0 && player > 0) words.push(`p${player + 1}`);
    words.push(...held(BUTTONS, buttons));
  });
  return words.join(" ") || NOTHING[0];
}
