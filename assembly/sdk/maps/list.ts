// A row of things in a map: its layers, the objects of one kind, or the values of a property.

export const ITEM_SIZE = 4;

@unmanaged
export class List<T> {
  /** How many there are. */
  count: i32;

  /** The one that was made first in the editor. The list must not be empty. */
  get first(): T {
    return this.at(0);
  }

  /** `index` runs from 0 to `count` - 1. */
  at(index: i32): T {
    // Not an assertion, since a release build would then hand out another list's memory as an item.
    if (u32(index) >= u32(this.count)) throw new RangeError(this.count ? "Index out of range" : "The list is empty");
    return load<T>(itemAddress(changetype<usize>(this), index));
  }
}

/** The items follow the count. */
export function itemAddress(list: usize, index: i32): usize {
  return list + ITEM_SIZE * (1 + index);
}
