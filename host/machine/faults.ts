// The one table of what can stop a cartridge. The machine finds a row from what the engine or an import threw, and
// firmware reports a row by its number, so both give the same words.
import { MEMORY_SIZE } from "../../assembly/abi.js";
import * as video from "../../assembly/core/video/faults.js";
import type { FaultKind } from "../wasm/cart-error.js";
import { DRAWING_CALLS, type VideoCore } from "./video.js";

interface FaultRow {
  kind: FaultKind;
  /** For firmware's crash screen, which has 19 columns. */
  label: string;
  /** In plain words, from the numbers at fault. */
  cause: string | ((numbers: number[], memory: Uint8Array) => string);
  /** How V8, SpiderMonkey and JavaScriptCore word it. The first row that matches is the one. */
  engines?: RegExp;
  /** The video core's code for it. */
  drawing?: number;
}

const trap = (label: string, engines: RegExp, cause: string): FaultRow => ({ kind: "trap", label, cause, engines });

const hang = (busyWith: string): FaultRow => ({
  kind: "hang",
  label: `it ${busyWith}`,
  cause: `it ${busyWith} and was stopped as a hang: is there an endless loop?`,
});

/** An AssemblyScript string has its size in the word before it. A null or wild pointer gives nothing. */
function managedString(memory: Uint8Array, pointer: number): string | undefined {
  if (pointer < 4 || pointer > MEMORY_SIZE) return undefined;
  const end = pointer + new DataView(memory.buffer, memory.byteOffset).getUint32(pointer - 4, true);
  return end > MEMORY_SIZE ? undefined : new TextDecoder("utf-16le").decode(memory.subarray(pointer, end));
}

/** In C each is STOP_ and its name, and they count from 1 in this order. */
export const FAULTS = {
  DATA: trap("data does not fit", /data segment/i, "its data does not fit in memory"),
  UNREACHABLE: trap(
    "unreachable code",
    /unreachable/i,
    "it reached an `unreachable` instruction, which is how a panic or a failed assertion ends",
  ),
  DIVISION: trap("division by zero", /by zero/i, "it divided an integer by zero"),
  CONVERSION: trap(
    "bad float to int",
    /float unrep|conversion|trunc/i,
    "it converted a float that is NaN or too large to an integer",
  ),
  OVERFLOW: trap(
    "integer overflow",
    /unrepresentable|integer overflow/i,
    "an integer division or conversion overflowed",
  ),
  INDIRECT_CALL: trap(
    "bad function call",
    /signature|null|indirect/i,
    "it called a function pointer that is null or of the wrong type",
  ),
  TABLE_INDEX: trap("bad table index", /table/i, "it used a function pointer or table index that is out of bounds"),
  ACCESS: trap("out of bounds", /out of bounds/i, "it read or wrote out of bounds, past the end of memory"),
  EXCEPTION: { kind: "trap", label: "uncaught exception", cause: "it threw an exception that nothing caught" },
  STACK: {
    kind: "stack",
    label: "stack overflow",
    cause: "stack overflow: its calls nest too deeply. Is there an endless recursion?",
  },
  ABORT: {
    kind: "abort",
    label: "it gave up",
    cause: ([message, file, line, column], memory) =>
      `${managedString(memory, message) ?? "an assertion failed"}, ` +
      `at ${managedString(memory, file) ?? "an unknown file"}:${line}:${column}`,
  },
  POINTER: {
    kind: "argument",
    label: "bad pointer",
    cause: ([pointer]) => `the pointer ${pointer} is outside memory`,
    drawing: video.FAULT_POINTER,
  },
  RANGE: {
    kind: "argument",
    label: "bad pointer or size",
    cause: ([pointer, size]) =>
      size < 0 ? `the length ${size} is negative` : `the ${size} bytes at pointer ${pointer} reach outside memory`,
    drawing: video.FAULT_RANGE,
  },
  ENDLESS_TEXT: { kind: "argument", label: "text with no end", cause: "the text runs outside memory: it has no end" },
  ALIGNMENT: {
    kind: "argument",
    label: "odd text pointer",
    cause: ([pointer]) => `the pointer ${pointer} to 16-bit text is odd`,
    drawing: video.FAULT_ALIGNMENT,
  },
  OVAL_SIZE: {
    kind: "argument",
    label: "oval too large",
    cause: ([width, height]) => `an oval of ${width} by ${height} is past the size limit of ${video.MAX_OVAL_SIZE}`,
    drawing: video.FAULT_OVAL_SIZE,
  },
  FUEL: hang("ran too long"),
  DRAWING: { ...hang("drew too much"), drawing: video.FAULT_FUEL },
  CALLS: hang("called too often"),
} satisfies Record<string, FaultRow>;

export type FaultName = keyof typeof FAULTS;
export const FAULT_ROWS = Object.entries(FAULTS) as [FaultName, FaultRow][];

/** A cause, and the import that found it, if one did. The machine adds the frame. */
export interface Fault {
  kind: FaultKind;
  cause: string;
  call?: string;
}

/** Only an abort reads `memory`. */
export function faultOf(name: FaultName, call?: string, numbers: number[] = [], memory?: Uint8Array): Fault {
  const { kind, cause }: FaultRow = FAULTS[name];
  return { kind, call, cause: typeof cause === "string" ? cause : cause(numbers, memory as Uint8Array) };
}

/** Takes the fault that the video core has recorded, if there is one. */
export function takeDrawingFault({ fault, faultCall, faultA, faultB }: VideoCore): Fault | undefined {
  const [name] = FAULT_ROWS.find(([, { drawing }]) => drawing === fault.value) ?? [];
  fault.value = video.FAULT_NONE;
  return name && faultOf(name, DRAWING_CALLS[faultCall.value], [faultA.value, faultB.value]);
}

/** Explains what the engine threw. Gives nothing for an error that is not the cartridge's, such as a callback's. */
export function explain(error: unknown): Fault | undefined {
  const text = String(Object(error).message);
  if (error instanceof WebAssembly.RuntimeError) {
    const [name] = FAULT_ROWS.find(([, { engines }]) => engines?.test(text)) ?? [];
    return name ? faultOf(name) : { kind: "trap", cause: `it trapped: ${text}` };
  }
  if (/call stack size|too much recursion/.test(text)) return faultOf("STACK");
  if (Object.prototype.toString.call(error).includes("WebAssembly.Exception")) return faultOf("EXCEPTION");
  return undefined;
}
