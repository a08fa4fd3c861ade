// Searches and comparisons that JavaScript's arrays lack.

/** The index of the last item that passes `test`, or -1, in a list where all that pass come first. */
export function lastWhere<Item>(items: readonly Item[], test: (item: Item) => boolean): number {
  let low = -1;
  for (let high = items.length - 1; low < high; ) {
    const middle = (low + high + 1) >> 1;
    if (test(items[middle])) low = middle;
    else high = middle - 1;
  }
  return low;
}

export function sameBytes(a: ArrayLike<number>, b: ArrayLike<number>): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}
