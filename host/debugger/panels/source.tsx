// The line of source behind whatever was chosen last, and the calls that led to it.
import { useState } from "preact/hooks";
import { topPainter } from "../../inspect/painting.js";
import type { Site } from "../../symbols/site.js";
import { COMMANDS } from "../commands.js";
import { type PanelContext, useDebugger } from "../context.js";
import type { CodePlace } from "../controller/view.js";
import { hex, siteName, sitePath } from "../format.js";
import { Code } from "../parts/code.js";
import { List } from "../parts/list.js";
import { Hint, Panel } from "../parts/panel.js";

function placeOf({
  view,
  frame,
  call,
  recording,
  detail,
  painting,
  crashLocation,
}: PanelContext): CodePlace | undefined {
  const { place, pixel } = view;
  if (place) return place;
  const selected = call === undefined ? undefined : detail.value?.calls[call];
  if (selected) return { location: selected.location, reason: `made call ${selected.index}, ${selected.name}` };
  const painter = painting.value && topPainter(painting.value);
  if (painter && pixel) return { location: painter.call.location, reason: `painted ${pixel.x}, ${pixel.y}` };
  const location = recording.crash?.frame === frame ? crashLocation.value : undefined;
  return location && { location, reason: "crashed" };
}

/** For a cartridge that has no source to show, the stack is all there is, so it gets the whole panel. */
function BareStack({ stack, site, onSelect }: { stack: Site[]; site: Site; onSelect(site: Site): void }) {
  return (
    <>
      <List
        label="Call stack, innermost first"
        items={stack}
        selected={stack.findIndex(({ offset }) => offset === site.offset)}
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
          ? "The source map lacks this file’s text."
          : "No source map covers this code, so there is no line to show."}
      </footer>
    </>
  );
}

export function Source() {
  const context = useDebugger();
  const place = placeOf(context);
  const [chosen, choose] = useState<{ among: Site[]; site: Site }>();
  if (!place) {
    return (
      <Panel title="Source">
        <Hint>Pick a pixel, a call or a change of a value, and the line that made it shows here.</Hint>
      </Panel>
    );
  }

  const { stack } = place.location;
  const site = chosen?.among === stack ? chosen.site : place.location.site;
  const { source } = site;
  const text = source && context.inspector.sourceText(source.file);
  const select = (other: Site) => choose({ among: stack, site: other });
  const heading = (
    <span class="grow" title={sitePath(site)}>
      <b>{source ? `${source.file}:${source.line}` : site.function}</b> <span class="dim">{place.reason}</span>
    </span>
  );
  return (
    <Panel title="Source" heading={heading} command={COMMANDS.source}>
      {source && text !== undefined ? (
        <>
          <Code text={text} line={source.line} />
          <nav class="stack" aria-label="Call stack, outermost first">
            {stack.toReversed().map((each, depth) => (
              <button
                key={depth}
                type="button"
                class={each.source?.library === false ? "own" : ""}
                title={sitePath(each)}
                aria-pressed={each.offset === site.offset && each.source?.line === source.line}
                onClick={() => select(each)}
              >
                {each.function}
              </button>
            ))}
          </nav>
        </>
      ) : (
        <BareStack stack={stack.length > 0 ? stack : [site]} site={site} onSelect={select} />
      )}
    </Panel>
  );
}
