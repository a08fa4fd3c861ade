// Values as rows of a tree. A long array shows a page at a time.
import { sameBytes } from "../../arrays.js";
import type { MomentState } from "../../inspect/answers.js";
import { PAGE_SIZE, type Value } from "../../symbols/values/value.js";
import { grouped } from "../format.js";
import type { TreeRow } from "./tree.js";

export interface ValueRow extends TreeRow {
  value?: Value;
  /** For the row that stands for the rest of a long value: how many children that is. */
  more?: number;
}

/** A value's own row, and those of whatever in it is open. */
export function valueRows(value: Value, key: string, toggled: ReadonlySet<string>, depth = 0): ValueRow[] {
  const isOpen = value.childCount > 0 ? toggled.has(key) : undefined;
  const rows: ValueRow[] = [{ key, depth, isOpen, value }];
  for (let start = 0; isOpen && start < value.childCount; start += PAGE_SIZE) {
    const page = `${key} from ${start}`;
    if (start > 0 && !toggled.has(page)) {
      return [...rows, { key: page, depth: depth + 1, isOpen: false, more: value.childCount - start }];
    }
    for (const [index, child] of value.children(start).entries()) {
      for (const row of valueRows(child, `${key}/${start + index}`, toggled, depth + 1)) rows.push(row);
    }
  }
  return rows;
}

/** Whether the frame has changed its bytes so far. */
export function hasChanged({ place }: Value, { memory, before }: MomentState): boolean {
  if (!place || "global" in place) return false;
  const [now, then] = [memory, before].map((bytes) => bytes.subarray(place.address, place.address + place.size));
  return !sameBytes(now, then);
}

export function ValueText({ row: { value, more = 0 }, isChanged }: { row: ValueRow; isChanged?: boolean }) {
  if (!value) return <span class="dim">{grouped(more)} more</span>;
  const { name, type, summary, missing, expression } = value;
  return (
    <>
      <span class="name" title={`${expression}: ${type}`}>
        {name} <span class="type">{type}</span>
      </span>
      <span class={missing ? "summary missing" : "summary"} title={summary}>
        {isChanged ? <mark>{summary}</mark> : summary}
      </span>
    </>
  );
}
