// What `cartwheel inspect` finds, and how it words that for people.
import type { Call, Change, FrameDetail, PixelHistory, StackFrame, StackOverflow } from "../inspect/answers.js";
import { callPlace, groupCalls } from "../inspect/call-groups.js";
import { hexOf } from "../inspect/values.js";
import type { Location } from "../symbols/site.js";
import type { Value } from "../symbols/values/value.js";
import type { Cost } from "../timeline/cost-log.js";
import type { FaultKind } from "../wasm/cart-error.js";
import { stackLines } from "./inspection-stack.js";

interface AddressHistory {
  address: number;
  register?: string;
  type: string;
  value: string;
  lastChange?: Change;
  nextChange?: Change;
  /** The last frame that was searched for the next change. */
  searchedTo: number;
}

export interface Inspection extends FrameDetail {
  cost: Cost;
  traces: string[];
  pixel?: PixelHistory & { x: number; y: number };
  address?: AddressHistory;
  /** By expression. Each becomes plain data in JSON. */
  values?: Record<string, Value>;
  /** The first in all the frames that were run, which may come after this one. */
  stackOverflow?: StackOverflow;
  error?: { kind: FaultKind; message: string; location?: Location };
}

/** What only people are shown. */
export interface InspectionText {
  listsAll: boolean;
  /** At the pixel's last painter, and at the crash. */
  pixelStack: StackFrame[];
  crashStack: StackFrame[];
}

const CUT_SHORT = "  The frame is too long to follow to its end, so this list may lack some.";

export function placeOf({ site: { source, function: name } }: Location): string {
  return source ? `${source.file}:${source.line}` : name;
}

function callLine({ index, name, arguments: args, location }: Call): string {
  return `${`${index}`.padStart(5)}  ${name}(${args.map(({ text }) => text).join(", ")})  ${placeOf(location)}`;
}

/** The first call from each place in a group stands for the rest. */
function groupLines(calls: Call[]): string[] {
  const places = new Map<string, Call[]>();
  for (const call of calls) {
    const place = callPlace(call);
    if (!places.get(place)?.push(call)) places.set(place, [call]);
  }
  return Array.from(places.values(), ([first, ...rest]) =>
    rest.length > 0 ? `${callLine(first)}  and ${rest.length} more, up to call ${rest.at(-1)?.index}` : callLine(first),
  );
}

function callLines({ frame, calls, complete, cost }: Inspection, listsAll: boolean): string[] {
  const lines = listsAll ? calls.map(callLine) : groupCalls(calls).flatMap((group) => groupLines(group.calls));
  const count = `${calls.length} ${calls.length === 1 ? "call" : "calls"}`;
  return [
    `Frame ${frame} makes ${count}, and spends ${cost.code} fuel on code and ${cost.drawing} on drawing.`,
    ...lines,
    ...(lines.length < calls.length ? ["Calls that repeat are grouped. Add --all to list each one."] : []),
    ...(complete ? [] : [CUT_SHORT]),
  ];
}

function pixelLines(frame: number, { x, y, color, painters, complete }: NonNullable<Inspection["pixel"]>): string[] {
  const headline = `Pixel ${x},${y} ends frame ${frame} in colour ${color + 1}.`;
  return [
    `${headline} ${painters.length > 0 ? "These calls painted it:" : "Nothing painted it."}`,
    ...painters.map((painter) => {
      const when = painter.frame === frame ? "" : ` on frame ${painter.frame}`;
      return `${callLine(painter.call)}  colour ${painter.before + 1} -> ${painter.after + 1}${when}`;
    }),
    ...(complete ? [] : [CUT_SHORT]),
  ];
}

function changeLines(title: string, change: Change | undefined, none: string): string[] {
  if (!change) return [`${title}: ${none}.`];
  return [
    `${title}: frame ${change.frame}, ${change.before} -> ${change.after}.`,
    ...change.writes.map(({ by, before, after, location }) =>
      `  ${before} -> ${after} by ${by}  ${location ? placeOf(location) : ""}`.trimEnd(),
    ),
    ...(change.complete ? [] : [CUT_SHORT]),
  ];
}

function addressLines(frame: number, history: AddressHistory): string[] {
  const { address, register, type, value } = history;
  return [
    `The ${type} at ${hexOf(address)}${register ? ` (${register})` : ""} is ${value} after frame ${frame}.`,
    ...changeLines("Last change", history.lastChange, "none"),
    ...changeLines("Next change", history.nextChange, `none up to frame ${history.searchedTo}`),
  ];
}

/** A question about a pixel, an address or a value takes the place of the frame's whole list. */
export function describeInspection(found: Inspection, { listsAll, pixelStack, crashStack }: InspectionText): string {
  const { frame, pixel, address, values, error } = found;
  return [
    ...(pixel || address || values ? [] : callLines(found, listsAll)),
    ...(pixel ? pixelLines(frame, pixel) : []),
    ...(pixelStack.length > 0 ? ["The stack of the one that shows:", ...stackLines(pixelStack)] : []),
    ...(address ? addressLines(frame, address) : []),
    ...Object.entries(values ?? {}).map(([expression, { summary }]) => `${expression} = ${summary}`),
    ...(error?.location ? [`It crashes at ${placeOf(error.location)}.`, ...stackLines(crashStack)] : []),
  ].join("\n");
}
