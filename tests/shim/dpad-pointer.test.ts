// The d-pad as a mouse.
import { BUTTON_A, BUTTON_B, BUTTON_DOWN, BUTTON_LEFT, BUTTON_RIGHT, withDpadPointer } from "cartwheel/shim";
import { expect, test } from "vitest";
import { pixelAt } from "../support/core.js";
import { newInput, screenMemory } from "./fakes.js";

function handheld() {
  const input = newInput();
  const device = { active: true, input };
  const board = {
    readInput: ({ gamepads }) => gamepads.set([device.pad, 2]),
    present(memory) {
      device.shown = memory;
    },
  };
  device.board = withDpadPointer(board, () => device.active);
  device.hold = (pad, frames = 1) => {
    device.pad = pad;
    for (let i = 0; i < frames; i++) device.board.readInput(input);
    return { ...input.mouse };
  };
  return device;
}

test("a tap moves one pixel, and holding crosses the screen and stops at its edge", () => {
  const { hold } = handheld();
  hold(BUTTON_LEFT, 5);
  expect(hold(0)).toEqual({ x: 79, y: 80, buttons: 0 });
  expect(hold(BUTTON_RIGHT | BUTTON_DOWN, 60)).toEqual({ x: 159, y: 159, buttons: 0 });
});

test("the buttons click, and the cartridge sees player 1's pad only when the pointer is off", () => {
  const device = handheld();
  expect(device.hold(BUTTON_B).buttons).toBe(2);
  expect(device.hold(BUTTON_A).buttons).toBe(1);
  expect([...device.input.gamepads]).toEqual([0, 2, 0, 0]);
  device.active = false;
  expect(device.hold(BUTTON_A).buttons).toBe(0);
  expect([...device.input.gamepads]).toEqual([1, 2, 0, 0]);
});

test("the arrow is on the picture, and not in the cartridge's memory", () => {
  const device = handheld();
  const memory = screenMemory().fill(0x55, 0xa0, 0x19a0);
  const before = memory.slice();
  device.board.present(memory);
  const row = (y) => Array.from({ length: 6 }, (_, x) => pixelAt(device.shown, 79 + x, 80 + y)).join("");
  expect([0, 1, 2, 3].map(row)).toEqual(["131111", "133111", "130311", "130031"]);
  expect(Buffer.compare(memory, before)).toBe(0);

  device.hold(BUTTON_RIGHT, 60);
  device.board.present(memory);
  expect(pixelAt(device.shown, 0, 82)).toBe(1);
});
