// Names for the parts of memory that belong to the console.
import * as abi from "../../assembly/abi.js";

export interface Register {
  address: number;
  size: number;
  name: string;
}

export const REGISTERS: readonly Register[] = [
  ...[0, 1, 2, 3].map((index) => ({ address: abi.PALETTE + 4 * index, size: 4, name: `palette ${index + 1}` })),
  { address: abi.DRAW_COLORS, size: 2, name: "draw colours" },
  ...[0, 1, 2, 3].map((index) => ({ address: abi.GAMEPADS + index, size: 1, name: `gamepad ${index + 1}` })),
  { address: abi.MOUSE_X, size: 2, name: "mouse x" },
  { address: abi.MOUSE_Y, size: 2, name: "mouse y" },
  { address: abi.MOUSE_BUTTONS, size: 1, name: "mouse buttons" },
  { address: abi.SYSTEM_FLAGS, size: 1, name: "system flags" },
  { address: abi.NETPLAY, size: 1, name: "netplay" },
  { address: abi.FRAMEBUFFER, size: abi.FRAMEBUFFER_SIZE, name: "framebuffer" },
];

export const registerAt = (at: number): Register | undefined =>
  REGISTERS.find(({ address, size }) => at >= address && at < address + size);
