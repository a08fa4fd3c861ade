// Finds the words in which two states differ.

/** In words. Most parts of a state are the same in both, and Node compares a part far faster than a loop does. */
const PART = 1024;

const bytesOf = ({ buffer, byteOffset, byteLength }: Int32Array): Buffer => Buffer.from(buffer, byteOffset, byteLength);

/** Calls `visit` with the index of each word of `a`, from `first` on, that is not the same in `b`. */
export function forEachDifference(a: Int32Array, b: Int32Array, first: number, visit: (word: number) => void): void {
  const [bytesA, bytesB] = [bytesOf(a), bytesOf(b)];
  for (let start = first; start < a.length; start += PART) {
    const end = Math.min(start + PART, a.length);
    if (bytesA.compare(bytesB, 4 * start, 4 * end, 4 * start, 4 * end) === 0) continue;
    for (let word = start; word < end; word++) if (a[word] !== b[word]) visit(word);
  }
}
