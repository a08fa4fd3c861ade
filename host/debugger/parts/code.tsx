// A source file, coloured, with one line marked and kept in view. Its gutter has breakpoints, and marks the lines that ran.
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { clamp, counted } from "../format.js";
import { onKeys } from "../keyboard.js";

/** Each group is a class in the styles. It need not be a parser: a wrong colour misleads no one. */
const TOKEN =
  /(?<comment>\/\/.*|^\s*(?:\/\*|\*[\s/]).*)|(?<string>"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`[^`]*`)|(?<literal>\b(?:\d\w*(?:\.\d+)?|true|false|null)\b)|(?<keyword>\b(?:as|break|case|class|const|continue|declare|default|do|else|enum|export|extends|fn|for|from|function|if|impl|import|in|let|loop|match|mod|mut|new|pub|return|static|struct|switch|throw|type|typedef|unsafe|use|var|void|while)\b)|(?<callee>\b\w+(?=[(]|<\w+>[(]))|(?<word>\w+)|\s+|./g;
/** Past these, a file was not written by hand, and showing it whole would freeze the page. */
const MAX_LINE_LENGTH = 500;
const BLOCK_LINES = 400;
const PAGE_LINES = 12;
/** In CSS pixels: how near an edge the marked line may come before the code scrolls. */
const MARGIN = 36;

function coloured(line: string) {
  const text = line.length > MAX_LINE_LENGTH ? `${line.slice(0, MAX_LINE_LENGTH)}…` : line;
  return [...text.matchAll(TOKEN)].map(({ 0: token, groups = {}, index }) => {
    const kind = Object.keys(groups).find((name) => groups[name]);
    return kind ? (
      <span key={index} class={kind}>
        {token}
      </span>
    ) : (
      token
    );
  });
}

const gutterTitle = (runs?: number): string =>
  `${runs ? `It ran ${counted(runs, "time")} in this frame. ` : ""}Click for a breakpoint, or right-click for its condition.`;

export interface CodeProps {
  text: string;
  /** The line that is marked, and the one that the user has moved to. Lines count from 1. */
  line?: number;
  cursor?: number;
  /** How often each line ran in this frame. */
  runs?: Map<number, number>;
  /** The kind of breakpoint on each line that has one, as a class in the styles. */
  marks: Map<number, string>;
  onCursor(line: number): void;
  /** `isEditing` is set for the second button. */
  onGutter(line: number, isEditing: boolean): void;
}

/** The line that an element of `Code` is on. */
export const lineAt = (element: Element): number => Number(element.closest<HTMLElement>("[data-line]")?.dataset.line);

export function Code({ text, line, cursor, runs, marks, onCursor, onGutter }: CodeProps) {
  const box = useRef<HTMLDivElement>(null);
  const kept = cursor ?? line;
  const all = useMemo(() => text.split(/\r\n?|\n/), [text]);
  const block = useRef(0);
  if (kept !== undefined || block.current * BLOCK_LINES >= all.length)
    block.current = Math.floor((kept ?? 0) / BLOCK_LINES);
  const first = Math.max(block.current - 1, 0) * BLOCK_LINES;
  const end = Math.min(first + 3 * BLOCK_LINES, all.length);
  const contents = useMemo(
    () => all.slice(first, end).map((each) => <code key="text">{coloured(each)}</code>),
    [all, first],
  );
  const rows = useMemo(
    () =>
      contents.map((content, index) => {
        const number = first + index + 1;
        const count = runs?.get(number);
        const classes = [marks.get(number), count && "ran", number === cursor && "at-cursor"].filter(Boolean);
        return (
          <div key={number} class={classes.join(" ")} data-line={number} aria-current={number === line}>
            <span class="gutter" data-number={number} title={gutterTitle(count)} />
            {content}
          </div>
        );
      }),
    [contents, line, cursor, runs, marks],
  );

  // A line that is already in view stays where it is, so that the code does not jump at each step.
  useLayoutEffect(() => {
    const row = box.current?.querySelector<HTMLElement>(`[data-line="${kept}"]`);
    if (!box.current || !row) return;
    const { scrollTop, clientHeight } = box.current;
    const margin = cursor === undefined ? MARGIN : 0;
    const isInView =
      row.offsetTop >= scrollTop + margin && row.offsetTop + row.offsetHeight <= scrollTop + clientHeight - margin;
    if (!isInView) box.current.scrollTop = row.offsetTop - (clientHeight - row.offsetHeight) / 2;
  }, [text, line, cursor]);

  function onClick(event: MouseEvent): void {
    const target = event.target as HTMLElement;
    const isEditing = event.type === "contextmenu";
    if (target.matches(".gutter")) {
      event.preventDefault();
      onGutter(lineAt(target), isEditing);
    } else if (!isEditing && lineAt(target) > 0) onCursor(lineAt(target));
  }

  const move = (by: number) => () => onCursor(clamp(kept === undefined ? first + 1 : kept + by, 1, all.length));
  const more = (label: string, to: number) => (
    <button type="button" class="link" onClick={() => onCursor(to)}>
      {label}
    </button>
  );
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it stands for its lines
    <div
      ref={box}
      class="code"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
      tabIndex={0}
      onClick={onClick}
      onContextMenu={onClick}
      onKeyDown={onKeys({
        ArrowUp: move(-1),
        ArrowDown: move(1),
        PageUp: move(-PAGE_LINES),
        PageDown: move(PAGE_LINES),
      })}
    >
      {first > 0 && more("Earlier lines", first)}
      {rows}
      {end < all.length && more("Later lines", end + 1)}
    </div>
  );
}
