// Works out which rows of a long list are in view.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { clamp, range } from "../format.js";
import { useSize } from "./size.js";

/** In CSS pixels. The styles know it as `--row`. */
const ROW_HEIGHT = 22;
const SPARE_ROWS = 4;

/** Spread `scroller` on the element that scrolls, and give `padding` to its child. Row `kept` is scrolled to. */
export function useRows(count: number, kept: number | undefined) {
  const ref = useRef<HTMLDivElement>(null);
  const { height } = useSize(ref);
  const [top, setTop] = useState(0);

  useLayoutEffect(() => {
    const box = ref.current;
    if (!box || kept === undefined) return;
    const at = kept * ROW_HEIGHT;
    const nearest = clamp(box.scrollTop, at + ROW_HEIGHT - box.clientHeight, at);
    // After a jump, a row is easier to place with its neighbours on both sides.
    const isJump = Math.abs(nearest - box.scrollTop) > 2 * ROW_HEIGHT;
    box.scrollTop = isJump ? at - Math.floor(box.clientHeight / ROW_HEIGHT / 2) * ROW_HEIGHT : nearest;
    setTop(box.scrollTop);
    // The row may be chosen before the list has its rows, and the list may then shrink to make room for details.
  }, [kept, height, kept !== undefined && kept < count]);

  const page = Math.max(Math.floor(height / ROW_HEIGHT), 1);
  const first = clamp(Math.floor(top / ROW_HEIGHT) - SPARE_ROWS, 0, Math.max(count - page, 0));
  return {
    page,
    visible: range(first, Math.min(first + page + 2 * SPARE_ROWS, count)),
    scroller: { ref, onScroll: () => setTop(ref.current?.scrollTop ?? 0) },
    padding: { height: `${count * ROW_HEIGHT}px`, paddingTop: `${first * ROW_HEIGHT}px` },
  };
}
