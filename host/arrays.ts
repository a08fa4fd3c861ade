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
