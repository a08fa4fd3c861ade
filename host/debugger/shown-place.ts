// Decides which code Source shows, and why: that of a link, of the moment, or of the picked pixel.
import { topPainter } from "../inspect/painting.js";
import type { Site } from "../symbols/site.js";
import type { Moment } from "../timeline/moment.js";
import type { PanelContext } from "./context.js";
import { breakpointName } from "./format.js";

export interface ShownPlace {
  site: Site;
  /** Innermost first. */
  stack: Site[];
  reason: string;
  /** Whether these are the functions that are running at the playhead, whose variables can be read. */
  isRunning?: boolean;
  /** Where the playhead would have to go for that. */
  moment?: Moment;
}

function reasonOf({ view: { stop, cause }, state, call, detail }: PanelContext): string {
  const { hit, breakpoint } = stop ?? {};
  const selected = call === undefined ? undefined : detail.value?.calls[call];
  if (hit?.error) return `stopped, because ${hit.error}`;
  if (hit?.change && breakpoint) return `${breakpointName(breakpoint)}: ${hit.change.before} → ${hit.change.after}`;
  if (hit) return "hit a breakpoint";
  if (state.value?.error) return "crashed";
  return cause ?? (selected ? `made call ${selected.index}, ${selected.name}` : "");
}

export function shownPlace(context: PanelContext): ShownPlace | undefined {
  const { view, state, painting, step } = context;
  const { place, pixel } = view;
  if (place) return { ...place.location, reason: place.reason };
  const painter = step === undefined && painting.value && topPainter(painting.value);
  if (painter && pixel) {
    return { ...painter.call.location, reason: `painted ${pixel.x}, ${pixel.y}`, moment: painter.call.moment };
  }
  const { location, shown = 0 } = state.value ?? {};
  if (!location) return undefined;
  const site = location.stack[view.stackFrame ?? shown] ?? location.site;
  return { site, stack: location.stack, reason: reasonOf(context), isRunning: true };
}
