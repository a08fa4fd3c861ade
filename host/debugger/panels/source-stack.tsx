// The calls that led to the line in Source: in one row under the code or, where there is none, as a list.
import type { Site } from "../../symbols/site.js";
import { hex, siteName, sitePath } from "../format.js";
import { List } from "../parts/list.js";

interface SourceStackProps {
  /** Innermost first. */
  stack: Site[];
  site: Site;
  onSelect(site: Site): void;
}

/** For a cartridge that has no source to show, the stack is all there is, so it gets the whole panel. */
export function BareStack({ stack, site, onSelect }: SourceStackProps) {
  return (
    <>
      <List
        label="Call stack, innermost first"
        items={stack}
        selected={Math.max(stack.indexOf(site), 0)}
        onSelect={onSelect}
        row={(each, depth) => (
          <>
            <span class="grow" title={sitePath(each)}>
              <span class="dim">{depth === 0 ? "in" : "called by"}</span> {each.function}
            </span>
            <span class="where">{each.source ? siteName(each) : `byte ${hex(each.offset)}`}</span>
          </>
        )}
      />
      <footer class="dim">
        {site.source
          ? `The text of ${site.source.file} was not found, so there is no line to show.`
          : "No debug information covers this code, so there is no line to show."}
      </footer>
    </>
  );
}

/** Of a run of library functions, only this many that are nearest to the game's own code are named. */
const LIBRARY_CRUMBS = 2;

export function Crumbs({ stack, site, onSelect }: SourceStackProps) {
  const isOwn = ({ source }: Site) => source?.library === false;
  const isNamed = (each: Site, depth: number) =>
    each === site || stack.slice(depth, depth + LIBRARY_CRUMBS + 1).some(isOwn);
  return (
    <nav class="stack" aria-label="Call stack, outermost first">
      {stack
        .filter(isNamed)
        .toReversed()
        .map((each, depth) => (
          <button
            key={depth}
            type="button"
            class={isOwn(each) ? "own" : ""}
            title={sitePath(each)}
            aria-pressed={each === site}
            onClick={() => onSelect(each)}
          >
            <span class="grow">{each.function.replace(/^.*::(?=\w+$)/, "")}</span>
          </button>
        ))}
    </nav>
  );
}
