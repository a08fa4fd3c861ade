// Models of two display controllers. Each turns the bytes on its bus back into a picture, and throws at a breach of
// its protocol.

function insist(condition, message) {
  if (!condition) throw new Error(message);
}

/** An ST7789 behind IPS glass, which shows the negative of memory unless inversion is on. It is its own bus. */
export class St7789Model {
  memory = new Int32Array(240 * 320).fill(-1);
  time = 0;
  isBgrGlass = false;
  /** What an earlier program left behind, for the reset to clear. */
  state = { asleep: false, on: false, inverted: false, access: 0xe0, format: 0x53 };
  commandsFrom = 0;
  wakeFrom = 0;

  wait(milliseconds) {
    this.time += milliseconds;
  }

  command(code) {
    insist(this.time >= this.commandsFrom, `command ${code} came within 5 ms of a reset or of waking`);
    insist(!this.needs, `command ${this.code} is short of ${this.needs} bytes`);
    Object.assign(this, { code, bytes: [], needs: { 42: 4, 43: 4, 54: 1, 58: 1 }[code] });
    const { state } = this;
    switch (code) {
      case 0x01:
        this.state = { asleep: true, on: false, inverted: false, access: state.access, format: state.format };
        this.commandsFrom = this.time + 5;
        this.wakeFrom = this.time + 120;
        break;
      case 0x11:
        insist(this.time >= this.wakeFrom, "woken within 120 ms of a reset");
        state.asleep = false;
        this.commandsFrom = this.time + 5;
        break;
      case 0x21:
        state.inverted = true;
        break;
      case 0x29:
        state.on = true;
        this.memoryWhenLit = this.memory.slice();
        break;
      case 0x2c:
        insist((state.format & 7) === 5, "pixels are not set to 16 bits");
        [this.x, this.y] = [state.columns[0], state.rows[0]];
        break;
      default:
        insist(this.needs, `command ${code} is not modelled`);
    }
  }

  data(bytes, length) {
    for (const byte of bytes.subarray(0, length)) {
      this.bytes.push(byte);
      if (this.code === 0x2c) {
        if (this.bytes.length === 2) this.#storePixel(this.bytes.shift() * 256 + this.bytes.shift());
      } else {
        insist(this.needs > 0, `too many bytes for command ${this.code}`);
        if (--this.needs === 0) this.#setRegister(...this.bytes);
      }
    }
  }

  #setRegister(a, b, c, d) {
    const { state, code } = this;
    if (code === 0x36) state.access = a;
    else if (code === 0x3a) state.format = a;
    else {
      const range = [a * 256 + b, c * 256 + d];
      const limit = (code === 0x2a) === !(state.access & 0x20) ? 240 : 320;
      insist(range[0] <= range[1] && range[1] < limit, `the window ${range} is out of range`);
      state[code === 0x2a ? "columns" : "rows"] = range;
    }
  }

  #storePixel(pixel) {
    const { access, columns, rows } = this.state;
    insist(this.y <= rows[1], "more pixels than the window holds");
    insist(!!(access & 0x08) === this.isBgrGlass, "red and blue are exchanged");
    const [column, row] = access & 0x20 ? [this.y, this.x] : [this.x, this.y];
    this.memory[(access & 0x80 ? 319 - row : row) * 240 + (access & 0x40 ? 239 - column : column)] = pixel;
    if (this.x++ === columns[1]) [this.x, this.y] = [columns[0], this.y + 1];
  }

  /** The RGB565 pixels of the glass. */
  picture({ left = 0, top = 0, width = 240, height = 240 }, memory = this.memory) {
    insist(this.state.on && !this.state.asleep, "the display is dark");
    return Int32Array.from({ length: width * height }, (_, i) => {
      const pixel = memory[(top + Math.floor(i / width)) * 240 + left + (i % width)];
      return this.state.inverted ? pixel : pixel ^ 0xffff;
    });
  }
}

/** A Sharp Memory LCD, which reads its input as a stream of bits. It is its own bus. */
export class SharpMemoryModel {
  linesWritten = 0;
  vcom = 0;

  constructor(width, height) {
    Object.assign(this, { width, height, picture: new Int32Array(width * height).fill(-1) });
  }

  transfer(bytes, length) {
    let position = 0;
    const take = (count) => {
      insist(position + count <= length * 8, "chip select fell too early");
      return Array.from({ length: count }, () => (bytes[position >> 3] >> (7 - (position++ & 7))) & 1);
    };
    const [writes, vcom, clears] = take(8);
    this.vcom = vcom;
    if (clears) this.picture.fill(1);
    while (writes && length * 8 - position > 8) {
      const line = take(8).reduce((sum, bit, i) => sum + (bit << i), 0);
      insist(line >= 1 && line <= this.height, `there is no line ${line}`);
      this.picture.set(take(this.width), (line - 1) * this.width);
      take(8);
      this.linesWritten++;
    }
    take(8);
    insist(position === length * 8, "stray bits");
  }
}
