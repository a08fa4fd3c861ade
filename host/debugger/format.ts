// Numbers and places as the panels write them.
import { FRAME_RATE } from "../../assembly/abi.js";
import type { Breakpoint } from "../inspect/answers.js";
import type { Site } from "../symbols/site.js";
import { BOOT } from "../timeline/moment.js";

export const clamp = (value: number, min: number, max: number): number => Math.max(min, Math.min(value, max));

/** From `first` up to `end`, which is left out. */
export const range = (first: number, end: number): number[] =>
  Array.from({ length: Math.max(end - first, 0) }, (_, index) => first + index);

export const digits = (value: number, count: number): string => value.toString(16).padStart(count, "0");
export const hex = (value: number, count = 4): string => `0x${digits(value, count)}`;
export const cssColor = (rgb: number): string => `#${digits(rgb, 6)}`;

const GROUPS = new Intl.NumberFormat("en");
export const grouped = (value: number): string => GROUPS.format(Math.round(value));
export const counted = (count: number, noun: string): string => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

export const frameName = (frame: number): string => (frame === BOOT ? "boot" : `frame ${frame}`);

/** Minutes and seconds, with this many decimals. It rounds first, so that 59.7 seconds carry into the minutes. */
export function clock(frames: number, decimals = 2): string {
  const [whole, part] = (Math.max(frames, 0) / FRAME_RATE).toFixed(decimals).split(".");
  const seconds = Number(whole);
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}${part ? `.${part}` : ""}`;
}

export function byteSize(bytes: number): string {
  return bytes < 2 ** 20 ? `${Math.ceil(bytes / 1024)} KiB` : `${Number((bytes / 2 ** 20).toFixed(1))} MiB`;
}

/** As short as it can be: the file's name and the line, or else the function. */
export const siteName = ({ source, function: name }: Site): string =>
  source ? `${fileName(source.file)}:${source.line}` : name;

export const sitePath = ({ source, offset, function: name }: Site): string =>
  source ? `${name}, ${source.file}:${source.line}:${source.column}` : `${name}, at byte ${hex(offset)} of the file`;

/** The library's messages are written to follow a program's name. Here they stand alone. */
export const sentence = (text: string): string =>
  text.replace(/^./, (first) => first.toUpperCase()).replace(/[^.?]$/, "$&.");

const fileName = (path: string): string => path.replace(/.*\//, "");

/** What a breakpoint is on: a line, a function or a value. */
export function breakpointName(breakpoint: Breakpoint & { expression?: string }): string {
  if ("file" in breakpoint) return `${fileName(breakpoint.file)}:${breakpoint.line}`;
  if ("function" in breakpoint) return breakpoint.function;
  const { expression, write } = breakpoint;
  return expression ?? ("global" in write ? `global${write.global}` : hex(write.address));
}
