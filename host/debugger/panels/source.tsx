// The game's source: the line behind whatever was chosen last, or any file that is picked.
import { useMemo, useState } from "preact/hooks";
import type { Inspector } from "../../inspect/inspector.js";
import type { Site } from "../../symbols/site.js";
import { COMMANDS } from "../commands.js";
import { useDebugger } from "../context.js";
import { siteName } from "../format.js";
import { Hint, Panel } from "../parts/panel.js";
import { shownPlace } from "../shown-place.js";
import { BareStack, Crumbs } from "./source-stack.js";
import { SourceText } from "./source-text.js";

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
          <SourceText file={file} text={text} line={line} />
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
