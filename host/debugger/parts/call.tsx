// A call and a colour, as they stand in a row of a list.
import type { Call } from "../../inspect/answers.js";
import { cssColor, siteName, sitePath } from "../format.js";

export function CallText({ call }: { call: Call }) {
  const { site } = call.location;
  const named = call.arguments.map(({ name, text }) => `${name}: ${text}`);
  return (
    <>
      <span class="grow" title={`${call.name}(${named.join(", ")})`}>
        <b class={call.draws ? "draws" : "silent"}>{call.name}</b> {call.arguments.map(({ text }) => text).join(", ")}
      </span>
      <span class="where" title={sitePath(site)}>
        {siteName(site)}
      </span>
    </>
  );
}

/** With no colour it stands for transparent. */
export function Swatch({ rgb, label }: { rgb?: number; label: string }) {
  const style = rgb === undefined ? undefined : { background: cssColor(rgb) };
  return <span class="swatch" style={style} role="img" aria-label={label} title={label} />;
}
