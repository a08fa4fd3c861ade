// An RP2040 from rp2040js, with the parts that it leaves out or gets wrong and that the firmware depends on.
import { BasePeripheral, type RP2040, Simulator } from "rp2040js";
import { FirmwareError } from "../firmware-error.js";

export type Clock = Simulator["clock"];

const RESETS = 0x4000c000;
const VOLTAGE_REGULATOR = 0x40064000;
/** The blocks that the firmware uses, by address, with their bits in the reset controller. */
const RESET_BITS = new Map([
  [0x50000000, 2], // DMA
  [0x40014000, 5], // IO_BANK0
  [0x4001c000, 8], // PADS_BANK0
  [0x40028000, 12], // PLL_SYS
  [0x4002c000, 13], // PLL_USB
  [0x40050000, 14], // PWM
  [0x4003c000, 16], // SPI0
  [0x40040000, 17], // SPI1
  [0x40054000, 21], // TIMER
]);
const FIRST_PWM_REQUEST = 24;
const PWM_SLICES = 8;

/** Ends the emulation with something that would break a real board. */
export function fail(cause: string): never {
  throw new FirmwareError(`the emulated RP2040 failed: ${cause}`);
}

/** A block of plain registers, which takes the place of whatever rp2040js has at its address. */
export class Registers extends BasePeripheral {
  readonly values = new Map<number, number>();
  readonly onRead = new Map<number, () => number>();
  readonly onWrite = new Map<number, (value: number) => void>();

  constructor(chip: RP2040, address: number) {
    super(chip, `the block at 0x${address.toString(16)}`);
    chip.peripherals[address >>> 12] = this;
  }

  override readUint32(offset: number): number {
    return this.onRead.get(offset)?.() ?? this.values.get(offset) ?? 0;
  }

  override writeUint32(offset: number, value: number): void {
    this.values.set(offset, value);
    this.onWrite.get(offset)?.(value);
  }
}

function holdBlocksInReset(chip: RP2040): void {
  const [RESET, DONE] = [0, 8];
  const resets = new Registers(chip, RESETS);
  let held = ~0;
  resets.values.set(RESET, held);
  resets.onWrite.set(RESET, (value) => (held = value));
  resets.onRead.set(DONE, () => ~held);
  for (const [address, bit] of RESET_BITS) {
    const block = chip.findPeripheral(address);
    const write = block.writeUint32.bind(block);
    block.writeUint32 = (offset, value) => {
      if ((held >> bit) & 1) fail(`it wrote to 0x${(address + offset).toString(16)}, which is held in reset`);
      write(offset, value);
    };
  }
}

/** The chip is rated for 133 MHz at the 1.10 V with which it starts, and for 200 MHz at 1.15 V. */
function watchClockSpeed(chip: RP2040): void {
  const VOLTS_1_15 = 0xc;
  const regulator = new Registers(chip, VOLTAGE_REGULATOR);
  chip.addClockListener((hertz) => {
    const rating = ((regulator.readUint32(0) >> 4) & 0xf) >= VOLTS_1_15 ? 200e6 : 133e6;
    if (hertz > rating) fail(`its clock of ${hertz / 1e6} MHz is too fast for its voltage`);
  });
}

/** PWM asks DMA for one transfer in each period. In rp2040js its first request lasts for ever. */
function pulsePwmRequests({ dma }: RP2040): void {
  const request = dma.setDREQ.bind(dma);
  dma.setDREQ = (line) => {
    request(line);
    if (line >= FIRST_PWM_REQUEST && line < FIRST_PWM_REQUEST + PWM_SLICES) dma.clearDREQ(line);
  };
}

export function createChip(): { chip: RP2040; clock: Clock } {
  const { rp2040: chip, clock } = new Simulator();
  const failAt = (cause: string): never => fail(`${cause}, near 0x${chip.core.PC.toString(16)}`);
  // rp2040js only logs an unaligned access, a bad address or an unknown instruction, where the chip would fault.
  const complain = (_: string, message: string): never => failAt(message);
  chip.logger = { debug() {}, info() {}, warn: complain, error: complain };
  chip.onBreak = () => failAt("an undefined instruction");
  holdBlocksInReset(chip);
  watchClockSpeed(chip);
  pulsePwmRequests(chip);
  return { chip, clock };
}
