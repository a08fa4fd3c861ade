// A list whose rows open. It is given the rows that show, each with its depth.
import type { ComponentChildren } from "preact";
import { useDebugger } from "../context.js";
import { List, type ListProps } from "./list.js";

export interface TreeRow {
  /** No other row of any tree has it, and it lasts from one moment to the next, so a row stays open. */
  key: string;
  depth: number;
  /** It is missing for a row that cannot open. */
  isOpen?: boolean;
}

interface TreeProps<Row> extends Pick<ListProps<Row>, "label" | "items" | "selected" | "shown" | "onSelect" | "keys"> {
  /** Whether a click anywhere on a row opens and closes it. Otherwise only a click on its arrow does. */
  opensOnClick?(row: Row): boolean;
  row(row: Row): ComponentChildren;
}

/** Deeper rows are set in no further, so that a linked list stays readable. */
const MAX_INDENT = 8;

export function Tree<Row extends TreeRow>({ opensOnClick = () => true, row, keys, ...list }: TreeProps<Row>) {
  const { view } = useDebugger().controller;
  const { items, selected, onSelect } = list;
  const opens = items.some(({ isOpen }) => isOpen !== undefined);

  function toggle({ key, isOpen }: Row): void {
    if (isOpen === undefined) return;
    const toggled = new Set(view.current.toggled);
    if (!toggled.delete(key)) toggled.add(key);
    view.set({ toggled });
  }

  function leave(from: Row): void {
    const parent = items.findLastIndex(({ depth }, index) => index < (selected ?? 0) && depth < from.depth);
    if (from.isOpen) toggle(from);
    else if (parent >= 0) onSelect(items[parent], parent);
  }

  // On a plain row these two keys are left to step through frames.
  const current = selected === undefined ? undefined : items[selected];
  const nested = current && (current.depth > 0 || current.isOpen !== undefined) && current;
  return (
    <List
      {...list}
      keys={{
        ArrowRight: nested && (() => nested.isOpen || toggle(nested)),
        ArrowLeft: nested && (() => leave(nested)),
        ...keys,
      }}
      onActivate={(item) => opensOnClick(item) && toggle(item)}
      row={(item) => (
        <>
          {opens && (
            <span
              class="twisty"
              role="img"
              aria-label={item.isOpen === undefined ? undefined : item.isOpen ? "Open" : "Closed"}
              aria-hidden={item.isOpen === undefined}
              style={{ "--depth": Math.min(item.depth, MAX_INDENT) }}
              onClick={(event) => {
                if (item.isOpen !== undefined) event.stopPropagation();
                toggle(item);
              }}
            />
          )}
          {row(item)}
        </>
      )}
    />
  );
}
