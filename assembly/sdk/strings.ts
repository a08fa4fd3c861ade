// Numbers as text, and text for the host's log, with no heap.
import { trace } from "./env";

/** Longer labels and log lines are cut to this many characters. */
const LONGEST = 64;
const LONGEST_NUMBER = 11;
/** A string's header ends with its size in bytes. The rest stays zero, which tells the collector to leave it alone. */
const HEADER = 20;
const SIZE_FIELD = 4;
const ZERO = 0x30;
const MINUS = 0x2d;

/** `label` followed by `value` in decimal. The next call overwrites the result, so draw it at once and never keep it. */
export function withNumber(label: string, value: i32): string {
  // The text always starts at the same address, so a result that is still held never points into the middle of another.
  const start = memory.data(HEADER + 2 * (LONGEST + LONGEST_NUMBER), 4) + HEADER;
  const labelSize = 2 * min(label.length, LONGEST);
  memory.copy(start, changetype<usize>(label), labelSize);
  store<u16>(start + labelSize, MINUS);
  let at = start + labelSize + (value < 0 ? 4 : 2);
  let rest = u32(abs(value));
  for (let higher = rest; higher >= 10; higher /= 10) at += 2;
  store<u32>(start - SIZE_FIELD, at - start);
  do {
    at -= 2;
    store<u16>(at, ZERO + (rest % 10));
    rest /= 10;
  } while (rest > 0);
  return changetype<string>(start);
}

/** Prints a line of Latin-1 text in the host's log. It goes as bytes, which every runtime can print. */
export function print(text: string): void {
  const bytes = memory.data(LONGEST + 1);
  const length = min(text.length, LONGEST);
  for (let i = 0; i < length; i++) store<u8>(bytes + i, text.charCodeAt(i));
  store<u8>(bytes + length, 0);
  trace(bytes);
}
