// The boards that a cartridge can be exported to. Each has a folder of its name under boards/.
import { existsSync } from "node:fs";
import type { Module } from "../wasm/module.js";
import { HOSTED_BOARDS } from "./hosted-boards.js";
import { placementSettings } from "./rp2040/placement.js";
import { MAKE, type Tool } from "./tools.js";

export interface FirmwareBoard {
  /** Folders of sources that it shares with other boards. */
  shares: string[];
  /** Folders of sources that stay folders in the project. */
  libraries?: string[];
  /** Whether it stops a hang by a timer, so that the cartridge need not count fuel. */
  timesHangs?: boolean;
  tools: Tool[];
  /** The file that its Makefile builds. */
  target(game: string): string | Promise<string>;
  /** Files that it needs beside the sources, by name. */
  files?(game: string, title: string, hasStates: boolean): Record<string, string>;
  /** Lines for its Makefile that depend on the cartridge. */
  settings?(module: Module): Promise<string>;
  /** For a board that QEMU emulates: its arguments, and how many instructions a tick of its SysTick is. */
  emulator?: { machine: string[]; instructionsPerTick: number };
}

const CORTEX_M: FirmwareBoard = {
  shares: ["cortex-m"],
  // The Cortex-M4's project gets this too, since it is where a port to any other Cortex-M begins.
  libraries: ["armv6m"],
  tools: [
    { what: "the compiler arm-none-eabi-gcc", probe: "arm-none-eabi-gcc --version", package: "gcc-arm-none-eabi" },
    {
      what: "the C library for Arm",
      probe: "arm-none-eabi-gcc -print-file-name=libc.a",
      accepts: existsSync,
      package: "libnewlib-arm-none-eabi",
    },
    MAKE,
  ],
  target: () => "firmware.elf",
};

const RP2040: FirmwareBoard = {
  ...CORTEX_M,
  shares: ["rp2040"],
  settings: placementSettings,
  timesHangs: true,
  target: () => "firmware.uf2",
};

const QEMU_BOARDS = {
  "mps2-an386": { ...CORTEX_M, emulator: { machine: ["-M", "mps2-an386"], instructionsPerTick: 40 } },
  microbit: {
    ...CORTEX_M,
    emulator: { machine: ["-M", "microbit", "-global", "nrf51-soc.sram-size=262144"], instructionsPerTick: 62.5 },
  },
};

const HANDHELDS = { picosystem: RP2040, "pico-lcd-1.3": RP2040 };

export const BOARDS = { ...HANDHELDS, ...QEMU_BOARDS, ...HOSTED_BOARDS } satisfies Record<string, FirmwareBoard>;

export type BoardName = keyof typeof BOARDS;
export type HandheldName = keyof typeof HANDHELDS;
export type QemuBoardName = keyof typeof QEMU_BOARDS;
export type EmulatedBoardName = HandheldName | QemuBoardName;

export const BOARD_NAMES = Object.keys(BOARDS) as BoardName[];
export const HANDHELD_NAMES = Object.keys(HANDHELDS) as HandheldName[];
export const EMULATED_BOARD_NAMES = Object.keys({ ...HANDHELDS, ...QEMU_BOARDS }) as EmulatedBoardName[];

export const isHandheld = (name: BoardName): name is HandheldName => name in HANDHELDS;
