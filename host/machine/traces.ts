// The trace imports, and AssemblyScript's `abort`: text read out of the cartridge's memory.
import { MEMORY_SIZE } from "../../assembly/abi.js";
import { badPointer, badRange, Fault, hang } from "./faults.js";
import { MAX_TRACE_CHARACTERS, MAX_TRACES } from "./limits.js";

const utf8 = new TextDecoder();
const utf16 = new TextDecoder("utf-16le");

export class Traces {
  readonly #memory: Uint8Array;
  readonly #fail: (fault: Fault) => never;
  readonly #onTrace?: (line: string) => void;
  readonly #view: DataView;
  #lines = 0;
  #characters = 0;

  readonly imports = {
    trace: (pointer: number): void => this.#print("trace", this.#latin1("trace", pointer)),
    traceUtf8: (pointer: number, size: number): void => this.#decode("traceUtf8", utf8, pointer, size),
    traceUtf16: (pointer: number, size: number): void => this.#decode("traceUtf16", utf16, pointer, size),
    tracef: (format: number, values: number): void => this.#print("tracef", this.#format(format, values)),
    abort: (message: number, file: number, line: number, column: number): void => {
      const [what, where] = [this.#managedString(message), this.#managedString(file)];
      const place = `${where ?? "an unknown file"}:${line}:${column}`;
      this.#fail(new Fault("abort", `${what ?? "an assertion failed"}, at ${place}`, "abort"));
    },
  };

  constructor(memory: Uint8Array, fail: (fault: Fault) => never, onTrace?: (line: string) => void) {
    this.#memory = memory;
    this.#fail = fail;
    this.#onTrace = onTrace;
    this.#view = new DataView(memory.buffer);
  }

  beginFrame(): void {
    this.#lines = 0;
    this.#characters = 0;
  }

  #print(call: string, line: string): void {
    if (++this.#lines > MAX_TRACES) this.#fail(hang(`traced more than ${MAX_TRACES} lines`, call));
    this.#onTrace?.(line);
  }

  #spend(call: string, characters: number): void {
    this.#characters += characters;
    if (this.#characters > MAX_TRACE_CHARACTERS) this.#fail(hang("traced more than 1 MiB of text", call));
  }

  #decode(call: string, decoder: typeof utf8, pointer: number, size: number): void {
    if (pointer < 0 || size < 0 || pointer + size > MEMORY_SIZE) this.#fail(badRange(call, pointer, size));
    this.#spend(call, size);
    this.#print(call, decoder.decode(this.#memory.subarray(pointer, pointer + size)));
  }

  #character(call: string, pointer: number): string {
    if (pointer === MEMORY_SIZE) this.#fail(new Fault("argument", "the text runs outside memory: it has no end", call));
    if (pointer >>> 0 > MEMORY_SIZE) this.#fail(badPointer(call, pointer));
    this.#spend(call, 1);
    return this.#memory[pointer] ? String.fromCharCode(this.#memory[pointer]) : "";
  }

  #latin1(call: string, pointer: number): string {
    let text = "";
    for (let next = this.#character(call, pointer); next; next = this.#character(call, pointer + text.length)) {
      text += next;
    }
    return text;
  }

  #format(format: number, values: number): string {
    let [cursor, nextValue, text] = [format, values, ""];
    const next = (): string => this.#character("tracef", cursor++);
    const take = (size: number): number => {
      const pointer = nextValue;
      if (pointer < 0 || pointer + size > MEMORY_SIZE) this.#fail(badRange("tracef", pointer, size));
      nextValue += size;
      return size === 8 ? this.#view.getFloat64(pointer, true) : this.#view.getInt32(pointer, true);
    };
    for (let character = next(); character; character = next()) {
      const directive = character === "%" ? next() || "\0" : "";
      if (directive === "c") text += String.fromCharCode(take(4));
      else if (directive === "d") text += take(4);
      else if (directive === "x") text += take(4).toString(16);
      else if (directive === "s") text += this.#latin1("tracef", take(4));
      else if (directive === "f") text += take(8);
      else text += directive === "%" ? "%" : character + directive;
    }
    return text;
  }

  /** An AssemblyScript string has its size in the word before it. A null or wild pointer gives nothing. */
  #managedString(pointer: number): string | undefined {
    if (pointer < 4 || pointer > MEMORY_SIZE) return undefined;
    const end = pointer + this.#view.getUint32(pointer - 4, true);
    return end > MEMORY_SIZE ? undefined : utf16.decode(this.#memory.subarray(pointer, end));
  }
}
