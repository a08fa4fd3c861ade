// The Sitronix ST7789: 240 by 320 pixels of colour, on four-wire SPI. The command names are its data sheet's.
import type { Panel } from "../panel.js";

const SWRESET = 0x01;
const SLPOUT = 0x11;
const INVON = 0x21;
const DISPON = 0x29;
const CASET = 0x2a;
const RASET = 0x2b;
const RAMWR = 0x2c;
const MADCTL = 0x36;
const COLMOD = 0x3a;

const COLMOD_RGB565 = 0x55;
/** MADCTL's bits: mirror the rows, mirror the columns, exchange the two. */
const MY = 0x80;
const MX = 0x40;
const MV = 0x20;
/** Its bit for glass that has blue where the controller expects red. */
const BGR = 0x08;
const ROTATIONS = { 0: 0, 90: MX | MV, 180: MX | MY, 270: MY | MV };

const COLUMNS = 240;
const ROWS = 320;

/**
 * SPI with the highest bit first, in mode 0. A module with no chip-select pin needs mode 3. Each call has finished with
 * its bytes when it returns.
 */
export interface St7789Bus {
  /** Sends one byte with the D/C pin low. */
  command(code: number): void;
  /** Sends the first `length` bytes with the D/C pin high. */
  data(bytes: Uint8Array, length: number): void;
  /** Used only while starting. */
  wait(milliseconds: number): Promise<void> | void;
}

/** The glass is described unrotated, as its own data sheet does. */
export interface St7789Options {
  /** 240 by 240 unless given. */
  width?: number;
  height?: number;
  /** The controller's first column and row that the glass shows. */
  left?: number;
  top?: number;
  /** Turns the picture clockwise, in degrees. */
  rotation?: 0 | 90 | 180 | 270;
  /** IPS glass, the usual kind, needs its colours inverted. Pass false if the picture is a negative. */
  invert?: boolean;
  /** Pass true if red and blue come out exchanged. */
  bgr?: boolean;
}

export async function openSt7789(bus: St7789Bus, options: St7789Options = {}): Promise<Panel> {
  const { width = 240, height = 240, left = 0, top = 0, rotation = 0, invert = true, bgr = false } = options;
  if (!(left >= 0 && top >= 0 && left + width <= COLUMNS && top + height <= ROWS)) {
    throw new RangeError(`${width} by ${height} at (${left}, ${top}) is outside the ST7789's ${COLUMNS} by ${ROWS}`);
  }
  if (!Object.hasOwn(ROTATIONS, rotation)) throw new RangeError(`a rotation is 0, 90, 180 or 270, not ${rotation}`);

  // A mirrored axis is addressed from the far edge of the controller's memory, which the glass may not reach.
  const access = ROTATIONS[rotation];
  const firstColumn = access & MX ? COLUMNS - left - width : left;
  const firstRow = access & MY ? ROWS - top - height : top;
  const [originX, originY] = access & MV ? [firstRow, firstColumn] : [firstColumn, firstRow];
  const [panelWidth, panelHeight] = access & MV ? [height, width] : [width, height];

  const parameters = new Uint8Array(4);
  function setRegister(code: number, value: number): void {
    parameters[0] = value;
    bus.command(code);
    bus.data(parameters, 1);
  }
  function setRange(code: number, first: number, count: number): void {
    const last = first + count - 1;
    parameters[0] = first >> 8;
    parameters[1] = first;
    parameters[2] = last >> 8;
    parameters[3] = last;
    bus.command(code);
    bus.data(parameters, 4);
  }

  bus.command(SWRESET);
  await bus.wait(120);
  bus.command(SLPOUT);
  await bus.wait(120);
  setRegister(COLMOD, COLMOD_RGB565);
  setRegister(MADCTL, access | (bgr ? BGR : 0));
  if (invert) bus.command(INVON);

  let isOn = false;
  return {
    width: panelWidth,
    height: panelHeight,
    format: "rgb565be",
    write(x, y, columns, rows, pixels, length) {
      setRange(CASET, originX + x, columns);
      setRange(RASET, originY + y, rows);
      bus.command(RAMWR);
      bus.data(pixels, length);
      // The controller's memory starts as noise, so the glass stays off until the first picture has covered it.
      if (isOn || y + rows < panelHeight) return;
      isOn = true;
      bus.command(DISPON);
    },
  };
}
