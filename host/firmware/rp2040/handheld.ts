// An emulated RP2040 handheld: the chip from rp2040js, with a flash chip, a display and buttons on the board's pins.
//
//   const board = new Handheld("picosystem", { uf2 });
//   board.run(400); board.hold("a"); board.run(50); board.glass.read();
//   new Handheld("picosystem", { flash: board.flash.contents }); // the same board after a power cut
//
// It counts the processor's cycles, and jumps over the time in which that sleeps. What would break a real board throws a
// `FirmwareError`. It leaves out the boot ROM, the second core, the time of a miss in the flash's cache, the cycles that
// it takes to enter an interrupt or that DMA takes from the processor, and everything electrical.
import type { RP2040 } from "rp2040js";
import type { HandheldName } from "../boards.js";
import { copyUf2, enterSecondStage } from "./boot.js";
import { type Clock, createChip, Registers } from "./chip.js";
import { FlashChip } from "./flash-chip.js";
import { Glass } from "./glass.js";
import { WIRINGS, type Wiring } from "./wirings.js";

const RAM_START = 0x20000000;
/** `announce` in main.c writes to these registers of the watchdog. */
const Watchdog = { address: 0x40058000, letter: 0x0c, start: 0x10, size: 0x14 };

export interface Storage {
  /** What the flash held before. */
  flash?: Uint8Array;
  /** A file to copy over that. */
  uf2?: Uint8Array;
}

export class Handheld {
  readonly chip: RP2040;
  readonly clock: Clock;
  readonly wiring: Wiring;
  readonly flash: FlashChip;
  readonly glass: Glass;
  /** Hears what the firmware announces. `bytes` is the chip's own RAM, which it may change. */
  onAnnounce?: (letter: string, bytes: Uint8Array) => void;
  /** For a profiler: hears the address and the cycles of each instruction. */
  onInstruction?: (address: number, cycles: number) => void;

  #held: string[] = [];
  #isRunning = false;

  constructor(name: HandheldName, { flash, uf2 }: Storage) {
    const { chip, clock } = createChip();
    [this.chip, this.clock, this.wiring] = [chip, clock, WIRINGS[name]];
    this.flash = new FlashChip(chip, clock);
    this.glass = new Glass(chip, clock, this.wiring);
    if (flash) this.flash.contents.set(flash);
    if (uf2) copyUf2(uf2, this.flash.contents);
    for (const pin of Object.values(this.wiring.buttons)) chip.gpio[pin].addListener(() => this.#updateButtons());

    const watchdog = new Registers(chip, Watchdog.address);
    watchdog.onWrite.set(Watchdog.letter, (letter) => {
      const start = watchdog.readUint32(Watchdog.start) - RAM_START;
      this.onAnnounce?.(
        String.fromCharCode(letter),
        chip.sram.subarray(start, start + watchdog.readUint32(Watchdog.size)),
      );
    });
    enterSecondStage(chip, this.flash.contents);
  }

  /** Since power-on. */
  get milliseconds(): number {
    return this.clock.nanos / 1e6;
  }

  /** The cycles since power-on in which the processor was awake. */
  get cycles(): number {
    return this.chip.core.cycles;
  }

  /** Holds these buttons down, and lets go of the others. */
  hold(...buttons: string[]): void {
    this.#held = buttons;
    this.#updateButtons();
  }

  /** Returns true if `pause` ended it before the time was up. */
  run(milliseconds: number): boolean {
    const { chip, clock, onInstruction } = this;
    const { core } = chip;
    const end = clock.nanos + milliseconds * 1e6;
    this.#isRunning = true;
    while (this.#isRunning && clock.nanos < end) {
      if (core.waiting) {
        clock.tick(Math.min(clock.nanosToNextAlarm || 1, end - clock.nanos + 1));
        continue;
      }
      const address = core.PC;
      const cycles = core.executeInstruction();
      onInstruction?.(address, cycles);
      clock.tick((cycles * 1e9) / chip.clkSys);
    }
    return !this.#isRunning;
  }

  /** Makes `run` return after this instruction. It is for listeners to call. */
  pause(): void {
    this.#isRunning = false;
  }

  /** A pin that has no pull-up reads as low, pressed or not. */
  #updateButtons(): void {
    for (const [name, number] of Object.entries(this.wiring.buttons)) {
      const pin = this.chip.gpio[number];
      pin.setInputValue(pin.pullupEnabled && !this.#held.includes(name));
    }
  }
}
