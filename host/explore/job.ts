// What the main thread asks of a worker, and what it gets back. A result depends only on its job and the tables.

import type { Prepared } from "../wasm/prepared.js";
import type { Move, NewChains, Origin } from "./chain.js";
import type { ProbeKind } from "./probes.js";
import type { FuelLimits, ProbedCartridge, Stop } from "./runner.js";
import type { Style } from "./styles.js";
import type { Tables } from "./tables.js";

export interface Setup {
  cartridge: ProbedCartridge;
  /** Its build with marks. */
  marked: Prepared;
  kinds: ProbeKind[];
  tables: Tables;
  /** No chain grows longer, in frames. */
  maxDepth: number;
}

/** Some bits of a word of the state, as a coordinate. */
export interface Coordinate {
  word: number;
  mask: number;
  shift: number;
}

/** What makes two states the same cell: a position, the picture, or each change of a byte that has had few values. */
export type Projection = Coordinate[] | "picture" | "rare values";

/** What a job tries to advance. New code always counts as an advance. */
export interface Target {
  record?: number;
  variable?: number;
  cellSearch?: { slot: number; projection: Projection };
}

export type Tactic =
  /** Many short tries, each from the furthest point so far. One that starts afresh is judged by its own best, not the record. */
  | { name: "climb"; isAfresh?: boolean }
  /** Tries that each change one of the last moves of the prefix, and keep the others. */
  | { name: "edit"; moves: number }
  /** One long play, of at most about this much work and this many frames, which a later job carries on. */
  | { name: "random"; work: number; frames: number }
  | { name: "follow"; moves: Int32Array }
  /** Each button in turn from one state, to see what it changes. */
  | { name: "survey" };

export interface PlayJob {
  kind: "play";
  origin: Origin;
  /** Without it the job begins with a boot. */
  start?: { delta: Uint8Array; move: Move; depth: number };
  /** The moves from there to the state that it explores. */
  prefix: Int32Array;
  tactic: Tactic;
  target: Target;
  style: Style;
  seed: number;
  fuelLimits: FuelLimits;
  maxFrames: number;
}

/** How often a job looked at the state, found it in another cell, and found it in one that the same try had left. */
export interface Walk {
  looks: number;
  steps: number;
  returns: number;
}

/** A chain is given by its number in `newChains`, for which the known chains are the start and each move of the prefix. */
export interface PlayResult {
  frames: number;
  work: number;
  newChains: NewChains;
  /** In threes: the record, its level and the chain. */
  records: Uint32Array;
  /** In twos: the variable times 256 plus its value, and the chain. */
  values: Uint32Array;
  /** In twos: the key of a cell that it visited, and the chain. */
  cells: Uint32Array;
  walk: Walk;
  stops: (Omit<Stop, "probes"> & { chain: number })[];
  /** Probes that were first reached in a frame that then crashed. */
  crashProbes: number[];
  saves: { disk: Uint8Array; isNovel: boolean }[];
  snapshots: { chain: number; delta: Uint8Array }[];
  /** Where a job that plays at random or follows has got to, unless it crashed. */
  end?: number;
  /** Each has, for each word that a button changed: its index, and its value at the start, after waiting and after each button. */
  surveys: number[][][];
  /** Memory up to the end of the screen. */
  screen?: { memory: Uint8Array; depth: number };
}

export interface ShrinkJob {
  kind: "shrink";
  origin: Origin;
  moves: Int32Array;
  /** What its last frame must do: hang with this key, crash where it does now, or spend this much fuel. */
  outcome: { hang: string } | { crash: true } | { cost: number };
  fuelLimits: FuelLimits;
  maxWork: number;
}

export interface ShrinkResult {
  origin: Origin;
  moves: Int32Array;
  /** Whether it went on until no line could go. */
  isMinimal: boolean;
}

export type Job = PlayJob | ShrinkJob;
export type ResultOf<Kind extends Job> = Kind extends PlayJob ? PlayResult : ShrinkResult;
