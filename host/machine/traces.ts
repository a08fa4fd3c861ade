// The trace imports: text read out of the cartridge's memory. native/wiring/trace.c does the same in firmware, and a
// property test holds the two equal. Text that is dropped is still checked and paid for, so the game runs the same.
import { MEMORY_SIZE } from "../../assembly/abi.js";
import type { CallGuard } from "./call-guard.js";
import { faultOf } from "./faults.js";
import {
  BYTE_PRICE,
  CALL_PRICE,
  FLOAT_PRICE,
  FORMAT_PRICE,
  MAX_TRACE_BYTES,
  MAX_TRACES,
  TRACES_DROPPED,
} from "./limits.js";

const utf8 = new TextDecoder();
const utf16 = new TextDecoder("utf-16le");
const LONE_SURROGATE = /\p{Cs}/gu;

export class Traces {
  readonly #memory: Uint8Array;
  readonly #guard: CallGuard;
  readonly #onTrace?: (line: string) => void;
  readonly #view: DataView;
  #lines = 0;
  #bytes = 0;
  /** Whether this frame has passed a limit. */
  #isDropping = false;
  /** The import that is running. */
  #call = "";

  readonly imports = {
    trace: (pointer: number): void => this.#print("trace", () => this.#latin1(pointer)),
    traceUtf8: (pointer: number, size: number): void =>
      this.#print("traceUtf8", () => this.#decode(utf8, pointer, size)),
    traceUtf16: (pointer: number, size: number): void =>
      this.#print("traceUtf16", () => this.#decode(utf16, pointer, size)),
    tracef: (format: number, values: number): void => this.#print("tracef", () => this.#format(format, values)),
  };

  constructor(memory: Uint8Array, guard: CallGuard, onTrace?: (line: string) => void) {
    this.#memory = memory;
    this.#guard = guard;
    this.#onTrace = onTrace;
    this.#view = new DataView(memory.buffer);
  }

  beginFrame(): void {
    this.#lines = 0;
    this.#bytes = 0;
    this.#isDropping = false;
  }

  #print(call: string, read: () => string): void {
    this.#call = call;
    this.#guard.spend(call, CALL_PRICE);
    const wasDropping = this.#isDropping;
    if (this.#lines++ >= MAX_TRACES || this.#bytes >= MAX_TRACE_BYTES) this.#isDropping = true;
    const isShown = !this.#isDropping;
    const line = read();
    if (isShown) this.#onTrace?.(line);
    if (this.#isDropping && !wasDropping) this.#onTrace?.(TRACES_DROPPED);
  }

  /** Pays for reading a piece of a line. The piece that crosses the limit is the last to be kept. */
  #spend(size: number): void {
    this.#guard.spend(this.#call, size * BYTE_PRICE);
    if (this.#bytes >= MAX_TRACE_BYTES) this.#isDropping = true;
    this.#bytes += size;
  }

  #decode(decoder: typeof utf8, pointer: number, size: number): string {
    this.#guard.checkRange(this.#call, pointer, size);
    this.#spend(size);
    return this.#isDropping ? "" : decoder.decode(this.#memory.subarray(pointer, pointer + size));
  }

  #checkText(pointer: number): void {
    if (pointer >>> 0 < MEMORY_SIZE) return;
    this.#guard.fail(faultOf(pointer === MEMORY_SIZE ? "ENDLESS_TEXT" : "POINTER", this.#call, [pointer]));
  }

  #latin1(pointer: number): string {
    this.#checkText(pointer);
    const end = this.#memory.indexOf(0, pointer);
    if (end < 0) this.#checkText(MEMORY_SIZE);
    this.#spend(end - pointer);
    let text = "";
    for (let at = pointer; at < end && !this.#isDropping; at++) text += String.fromCharCode(this.#memory[at]);
    return text;
  }

  #format(format: number, values: number): string {
    let [cursor, nextValue, text] = [format, values, ""];
    const next = (): string => {
      this.#checkText(cursor);
      this.#guard.spend("tracef", FORMAT_PRICE);
      return String.fromCharCode(this.#memory[cursor++]);
    };
    const take = (size: number): number => {
      const pointer = nextValue;
      this.#guard.checkRange("tracef", pointer, size);
      if (size === 8) this.#guard.spend("tracef", FLOAT_PRICE);
      nextValue += size;
      return size === 8 ? this.#view.getFloat64(pointer, true) : this.#view.getInt32(pointer, true);
    };
    const expand = (directive: string): string => {
      if (directive === "c") return String.fromCharCode(take(4));
      if (directive === "d") return `${take(4)}`;
      if (directive === "x") return take(4).toString(16);
      if (directive === "s") return this.#latin1(take(4));
      if (directive === "f") return `${take(8)}`;
      return directive === "%" ? "%" : `%${directive}`;
    };
    for (let character = next(); character !== "\0"; character = next()) {
      this.#spend(1);
      const piece = character === "%" ? expand(next()) : character;
      if (!this.#isDropping) text += piece;
    }
    return text.replace(LONE_SURROGATE, "\ufffd");
  }
}
