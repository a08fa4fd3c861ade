// A list of any length, with one selected row. Only the rows in view exist.
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { clamp } from "../format.js";
import { onKeys } from "../keyboard.js";
import { useRows } from "./rows.js";

export interface ListProps<Item> {
  label: string;
  items: readonly Item[];
  selected?: number;
  /** The row to keep in view while none is selected. */
  shown?: number;
  onSelect(item: Item, index: number): void;
  /** Follows `onSelect` for a click or Enter, but not for a key that only moves. */
  onActivate?(item: Item): void;
  /** More keys, as `onKeys` takes them. */
  keys?: Parameters<typeof onKeys>[0];
  row(item: Item, index: number): ComponentChildren;
}

export function List<Item>({ label, items, selected, shown, onSelect, onActivate, keys: more, row }: ListProps<Item>) {
  const id = useId();
  const rows = useRows(items.length, selected ?? shown);
  const select = (index: number) => items.length > 0 && onSelect(items[index], index);
  const move = (by: number) => () =>
    select(clamp(selected === undefined ? (shown ?? 0) : selected + by, 0, items.length - 1));
  function activate(index: number): void {
    select(index);
    if (items.length > 0) onActivate?.(items[index]);
  }
  const keys = onKeys({
    Enter: () => activate(clamp(selected ?? shown ?? 0, 0, items.length - 1)),
    ArrowUp: move(-1),
    ArrowDown: move(1),
    PageUp: move(-rows.page),
    PageDown: move(rows.page),
    Home: () => select(0),
    End: () => select(items.length - 1),
    ...more,
  });

  return (
    <div
      {...rows.scroller}
      class="list"
      role="listbox"
      tabIndex={0}
      aria-label={label}
      aria-activedescendant={selected === undefined ? undefined : `${id}-${selected}`}
      onKeyDown={keys}
    >
      <div style={rows.padding}>
        {rows.visible.map((index) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list has the focus and the keys
          <div
            key={index}
            id={`${id}-${index}`}
            class="row"
            role="option"
            aria-selected={index === selected}
            onClick={() => activate(index)}
          >
            {row(items[index], index)}
          </div>
        ))}
      </div>
    </div>
  );
}
