// What a breakpoint on a write watches.
import { MEMORY_SIZE } from "../../../assembly/abi.js";
import { ExpressionError } from "../../symbols/expressions/expression.js";
import type { Stopped } from "../../symbols/program.js";
import type { Value } from "../../symbols/values/value.js";
import type { Watch } from "../answers.js";
import type { Investigation } from "../investigation.js";
import { formatValue, NUMBER_TYPES, readValue, sizeOfType } from "../values.js";
import { watchedValue } from "../variables.js";

const MAX_SHOWN_BYTES = 16;

export interface WriteTarget {
  place: { global: number } | { start: number; end: number };
  /** Its bytes, live. */
  read(stopped: Stopped): Uint8Array;
  format(bytes: Uint8Array): string;
}

/** Where a value is now. The watch stays there, even if a pointer that led to it changes. */
export function watchOf({ place, type, number, expression }: Value): Watch {
  if (!place)
    throw new ExpressionError(`${expression} is not in memory or in a global, so its writes cannot be watched`);
  if ("global" in place || number === undefined) return place;
  const kind = /^f\d+$|float|double/.test(type) ? "f" : /^u|^\*|\*$|^&/.test(type) ? "u" : "i";
  const numberType = [type, `${kind}${8 * place.size}`].find((each) => NUMBER_TYPES.includes(each));
  return numberType ? { address: place.address, type: numberType } : place;
}

function formatBytes(bytes: Uint8Array): string {
  const shown = Array.from(bytes.subarray(0, MAX_SHOWN_BYTES), (byte) => byte.toString(16).padStart(2, "0"));
  return shown.join(" ") + (bytes.length > MAX_SHOWN_BYTES ? " …" : "");
}

const formatAs = (type: string) => (bytes: Uint8Array) => formatValue(readValue(bytes, 0, type), type);

/** Throws a `RangeError` for what cannot be watched. */
export function writeTarget(investigation: Investigation, watch: Watch): WriteTarget {
  if ("global" in watch) {
    const format = formatAs(watchedValue(investigation, watch).type);
    return { place: watch, read: (stopped) => stopped.global(watch.global) as Uint8Array, format };
  }
  const { address: start, size = 1, type = NUMBER_TYPES.find((each) => each === `u${8 * size}`) } = watch;
  const end = start + (type ? sizeOfType(type) : size);
  if (!(Number.isInteger(start) && Number.isInteger(end) && start >= 0 && end > start && end <= MEMORY_SIZE)) {
    throw new RangeError(`the ${end - start} bytes at address ${start} are not within memory`);
  }
  const format = type ? formatAs(type) : formatBytes;
  return { place: { start, end }, read: ({ memory }) => memory.subarray(start, end), format };
}
