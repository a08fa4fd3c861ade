// A Winbond W25Q flash chip behind the RP2040's SSI, which rp2040js does not have. It takes its typical times. While it
// is busy, or the SSI is sending it commands, its addresses are gone from the processor's memory.
import type { RP2040 } from "rp2040js";
import { type Clock, fail, Registers } from "./chip.js";

export const PAGE_SIZE = 256;
export const SECTOR_SIZE = 4096;

const Ssi = { address: 0x18000000, control: 0x00, enable: 0x08, receivedCount: 0x24, data: 0x60, readCommand: 0xf4 };
const Pins = { address: 0x40018000, select: 0x0c };
const Select = { bySsi: 0, low: 2 };
/** The two values of the SSI's control register that are modelled, and its plain read command with a 24-bit address. */
const Mode = { exchangeBytes: 0x70000, mapMemory: 0x1f0300 };
const PLAIN_READ = 0x03000218;
const Command = { program: 0x02, status: 0x05, enableWrite: 0x06, erase: 0x20, suspend: 0x75, resume: 0x7a };
const Nanoseconds = { program: 0.4e6, erase: 45e6, suspend: 20e3 };
const NOTHING = new Uint8Array(0);

/** An erase of the sector at `offset`, or with `bytes` a write of those. */
export interface FlashChange {
  offset: number;
  bytes?: Uint8Array;
}

export class FlashChip {
  readonly contents: Uint8Array;
  /** Called just before each change takes effect. */
  onChange?: (change: FlashChange) => void;

  readonly #chip: RP2040;
  readonly #clock: Clock;
  readonly #ssi: Registers;
  #select = Select.bySsi;
  #sent: number[] = [];
  #replies: number[] = [];
  #mayWrite = false;
  #busyUntil = 0;
  /** How long a suspended erase has yet to run. */
  #suspended = 0;

  constructor(chip: RP2040, clock: Clock) {
    [this.#chip, this.#clock, this.contents] = [chip, clock, chip.flash];
    this.#ssi = new Registers(chip, Ssi.address);
    this.#ssi.onWrite.set(Ssi.enable, () => this.#updateMapping());
    this.#ssi.onWrite.set(Ssi.control, () => this.#ssi.readUint32(Ssi.enable) && fail("it set up the SSI while on"));
    this.#ssi.onWrite.set(Ssi.data, (byte) => this.#exchange(byte & 0xff));
    this.#ssi.onRead.set(Ssi.receivedCount, () => this.#replies.length);
    this.#ssi.onRead.set(Ssi.data, () => this.#replies.shift() ?? 0);
    new Registers(chip, Pins.address).onWrite.set(Pins.select, (value) => {
      this.#select = (value >> 8) & 3;
      if (this.#select !== Select.low && this.#sent.length > 0) this.#obey(this.#sent.splice(0));
      this.#updateMapping();
    });
    this.#updateMapping();
  }

  get #isBusy(): boolean {
    return this.#clock.nanos < this.#busyUntil;
  }

  #isIn(mode: number): boolean {
    return this.#ssi.readUint32(Ssi.enable) === 1 && this.#ssi.readUint32(Ssi.control) === mode;
  }

  #updateMapping(): void {
    const canRead = this.#isIn(Mode.mapMemory) && this.#ssi.readUint32(Ssi.readCommand) === PLAIN_READ;
    const isMapped = canRead && this.#select === Select.bySsi && !this.#isBusy;
    Object.assign(this.#chip, { flash: isMapped ? this.contents : NOTHING });
  }

  #exchange(byte: number): void {
    if (!this.#isIn(Mode.exchangeBytes) || this.#select !== Select.low)
      fail("it sent flash a byte without selecting it");
    this.#sent.push(byte);
    this.#replies.push(this.#sent[0] === Command.status ? Number(this.#isBusy) : 0);
  }

  #obey([command, ...rest]: number[]): void {
    const now = this.#clock.nanos;
    if (command === Command.status) return;
    if (command === Command.suspend) {
      if (this.#isBusy) [this.#suspended, this.#busyUntil] = [this.#busyUntil - now, now + Nanoseconds.suspend];
    } else if (this.#isBusy) fail("it sent flash a command while that was busy");
    else if (command === Command.resume) [this.#suspended, this.#busyUntil] = [0, now + this.#suspended];
    else if (command === Command.enableWrite) this.#mayWrite = true;
    else if (!this.#mayWrite || this.#suspended > 0) fail("it changed flash while that was not ready for it");
    else this.#change(command, (rest[0] << 16) | (rest[1] << 8) | rest[2], Uint8Array.from(rest.slice(3)));
  }

  #change(command: number, offset: number, bytes: Uint8Array): void {
    if (command === Command.erase && offset % SECTOR_SIZE === 0) {
      this.onChange?.({ offset });
      this.contents.fill(0xff, offset, offset + SECTOR_SIZE);
    } else if (command === Command.program && (offset % PAGE_SIZE) + bytes.length <= PAGE_SIZE) {
      this.onChange?.({ offset, bytes });
      // Writing can only clear bits.
      for (const [at, byte] of bytes.entries()) this.contents[offset + at] &= byte;
    } else fail(`it sent flash the command 0x${command.toString(16)}, which is unknown or out of line with its pages`);
    this.#busyUntil = this.#clock.nanos + (command === Command.erase ? Nanoseconds.erase : Nanoseconds.program);
    this.#mayWrite = false;
  }
}
