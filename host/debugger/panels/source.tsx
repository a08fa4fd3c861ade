// The game's source: at the line behind whatever was chosen last, with the calls that led to it, or any file that is picked.
import { useMemo, useState } from "preact/hooks";
import type { Inspector } from "../../inspect/inspector.js";
import type { Site } from "../../symbols/site.js";
import { COMMANDS, focusOn } from "../commands.js";
import { SETTLE_MS, useAnswer, useDebugger } from "../context.js";
import { breakpointAt, lineOf, toggleBreakpoint } from "../controller/breaking.js";
import type { ListedBreakpoint } from "../controller/breakpoints.js";
import { hex, siteName, sitePath } from "../format.js";
import { Code } from "../parts/code.js";
import { List } from "../parts/list.js";
import { Hint, Panel } from "../parts/panel.js";
import { shownPlace } from "../shown-place.js";
import { SourceHover } from "./source-hover.js";

/** For a cartridge that has no source to show, the stack is all there is, so it gets the whole panel. */
function BareStack({ stack, site, onSelect }: { stack: Site[]; site: Site; onSelect(site: Site): void }) {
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

function Crumbs({ stack, site, onSelect }: { stack: Site[]; site: Site; onSelect(site: Site): void }) {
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

/** The menu lies unseen over the name of the file, so that the name can carry its line. */
function FilePicker({ file = "", label }: { file?: string; label: string }) {
  const { controller, inspector } = useDebugger();
  const options = (library: boolean) =>
    inspector.files
      .filter((each) => each.library === library && each.text !== undefined)
      .map(({ name }) => name)
      .sort()
      .map((name) => <option key={name}>{name}</option>);
  const [own, libraries] = useMemo(() => [false, true].map(options), [inspector]);

  function pick({ currentTarget }: Event): void {
    controller.view.set({ cursor: { file: (currentTarget as HTMLSelectElement).value, line: 1 } });
  }

  return (
    <span class="picker" title={label}>
      <b class="grow">
        <bdi>{label}</bdi>
      </b>
      <select aria-label="File" value={file} onChange={pick}>
        {own}
        {libraries.length > 0 && <optgroup label="Libraries">{libraries}</optgroup>}
      </select>
    </span>
  );
}

function markOf({ isOff, log, condition, count }: ListedBreakpoint): string {
  const kind = log !== undefined ? "logs" : condition || count ? "tests" : "";
  return `breaks ${kind} ${isOff ? "off" : ""}`;
}

function FileText({ file, text, line }: { file: string; text: string; line?: number }) {
  const { controller, inspector, view, frame } = useDebugger();
  const { all } = controller.breakpoints;
  const runs = useAnswer(
    controller,
    controller.transport.mode === "paused" && ((asked, options) => asked.linesRun(frame, options)),
    [frame],
    SETTLE_MS,
  );
  const marks = useMemo(() => {
    const placed = all.map((breakpoint) => [lineOf(inspector, breakpoint), markOf(breakpoint)] as const);
    return new Map(placed.flatMap(([at, mark]) => (at?.file === file ? [[at.line, mark]] : [])));
  }, [inspector, all, file]);

  function onGutter(clicked: number, isEditing: boolean): void {
    const at = { file, line: clicked };
    if (!isEditing) toggleBreakpoint(controller, at);
    const breakpoint = isEditing && breakpointAt(controller, at);
    if (!breakpoint) return;
    controller.view.set({ tab: "Breakpoints" });
    focusOn(`condition ${breakpoint.id}`);
  }

  return (
    <SourceHover file={file}>
      <Code
        key={file}
        text={text}
        line={line}
        cursor={view.cursor?.line}
        runs={runs.value?.get(file)}
        marks={marks}
        onCursor={(to) => controller.view.set({ cursor: { file, line: to } })}
        onGutter={onGutter}
      />
    </SourceHover>
  );
}

/** The one to open before any moment calls for another: that of `update`, or else any of the game's own. */
function firstFile(inspector: Inspector): string | undefined {
  const own = inspector.files.filter(({ library, text }) => !library && text !== undefined);
  const entry = own.length > 1 ? inspector.place({ function: "update" }).site?.source?.file : undefined;
  return (own.find(({ name }) => name === entry) ?? own[0])?.name;
}

export function Source() {
  const context = useDebugger();
  const { controller, view, inspector, openFile } = context;
  const place = shownPlace(context);
  const [chosen, choose] = useState<{ among: Site[]; site: Site }>();
  const site = place && (chosen?.among === place.stack ? chosen.site : place.site);
  const textOf = (name?: string) => (name === undefined ? undefined : inspector.sourceText(name));
  const wanted = view.cursor?.file ?? site?.source?.file;
  if (textOf(wanted) !== undefined) openFile.current = wanted;
  else if (textOf(openFile.current) === undefined) openFile.current = firstFile(inspector);

  const file = openFile.current;
  const text = site && file !== wanted ? undefined : textOf(file);
  const line = site?.source?.file === file ? site?.source?.line : undefined;

  function select(other: Site): void {
    if (!place) return;
    if (!place.isRunning) choose({ among: place.stack, site: other });
    controller.view.set({ cursor: undefined, stackFrame: place.isRunning ? place.stack.indexOf(other) : undefined });
  }

  const reason = (line !== undefined || text === undefined) && place?.reason;
  const heading = (
    <>
      {file === undefined ? (
        <b class="picker">{site && siteName(site)}</b>
      ) : text === undefined && site ? (
        <FilePicker label={siteName(site)} />
      ) : (
        <FilePicker file={file} label={line ? `${file}:${line}` : file} />
      )}
      <span class="grow dim" title={reason || undefined}>
        {reason}
      </span>
    </>
  );
  const stack = place && site && { stack: place.stack, site, onSelect: select };
  return (
    <Panel title="Source" heading={heading} command={COMMANDS.source}>
      {file !== undefined && text !== undefined ? (
        <>
          <FileText file={file} text={text} line={line} />
          {stack && <Crumbs {...stack} />}
        </>
      ) : stack ? (
        <BareStack {...stack} />
      ) : (
        <Hint>Pick a pixel, a call or a change of a value, and the code that made it shows here.</Hint>
      )}
    </Panel>
  );
}
