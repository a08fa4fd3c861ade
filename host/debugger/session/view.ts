// What the user is looking at and has chosen. All that is known about the game itself stays in the timeline.
import type { Difference, Location, Watch } from "../../inspect/answers.js";
import type { SpriteLayout } from "../../machine/sprites.js";
import type { Problem } from "../../toolchain/problems.js";

export const TABS = ["Memory", "Globals", "Graphics", "Sound", "Disk", "Traces", "Cost", "Buttons"] as const;
export type Tab = (typeof TABS)[number];

export interface Point {
  x: number;
  y: number;
}

/** Frames, both included. */
export interface Stretch {
  from: number;
  to: number;
}

/** A place in the code, and why it is shown. */
export interface Place {
  location: Location;
  reason: string;
}

export interface Notice {
  text: string;
  isError?: boolean;
  offer?: { label: string; run(): void };
}

export type Dialog =
  { kind: "keys" | "export" } | { kind: "link"; url: string } | { kind: "difference"; difference: Difference };

export interface View {
  /** The frame that the panels describe. It is the playhead's, but lags behind while that is moving. */
  frame: number;
  /** The index of the selected call. The screen shows the picture as of that call. */
  call?: number;
  pixel?: Point;
  /** Code that was asked for by a link. Without it, the source is that of the call, the pixel or the crash. */
  place?: Place;
  /** The byte that the memory panel's cursor is on. */
  address?: number;
  watch?: { name: string; target: Watch };
  sprite: SpriteLayout;
  stretch?: Stretch;
  tab: Tab;
  dialog?: Dialog;
  notice?: Notice;
  problems: Problem[];
}
