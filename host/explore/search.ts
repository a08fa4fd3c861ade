// The search itself: rounds of jobs, and all that they have found.
//
// A round's jobs are planned together and their results are merged in order, so nothing depends on how many threads
// there are or on which is quicker.
import { FRAME_RATE } from "../../assembly/abi.js";
import { FRAME_FUEL } from "../machine/limits.js";
import type { Replay } from "../replay/replay.js";
import type { DebugInfo } from "../symbols/debug-info.js";
import type { Cartridge } from "../timeline/cartridge.js";
import { Archive } from "./archive.js";
import type { Block } from "./blocks.js";
import { type Chain, movesOf, readNewChains, replayOf } from "./chain.js";
import { instructionShare, type Share } from "./coverage.js";
import { findLibraryFunctions } from "./crash-place.js";
import type { PlayJob, PlayResult } from "./job.js";
import { buildWithMarks } from "./marks.js";
import { playPlainly } from "./plain-play.js";
import { Planner } from "./planner.js";
import { Pool } from "./pool.js";
import { buildWithProbes } from "./probes.js";
import type { FuelLimits, Stop } from "./runner.js";
import { ScreenSet } from "./screens.js";
import { Snapshots } from "./snapshots.js";
import { createTables, type Tables } from "./tables.js";

export interface SearchOptions {
  seed?: number;
  /** With one, it runs on this thread. */
  threads?: number;
  /** It plays these first, and goes on from anywhere in them. */
  replays?: Replay[];
  /** The most frames in one game. */
  maxDepth?: number;
  /** Roughly the bytes that it keeps in snapshots, and again in chains. */
  capacity?: number;
}

export interface SearchLimits {
  /** It may play a few more, to finish a round. */
  frames?: number;
  /** Is asked before each job. */
  isOver?(): boolean;
  onRound?(): void;
}

export type FoundStop = Omit<Stop, "probes"> & { chain: Chain };

const MAX_DEPTH = 60 * 60 * FRAME_RATE;
const CAPACITY = 48 * 2 ** 20;
const CHAIN_BYTES = 88;
/** No job takes more than one part in this many of the frames that are left. */
const FEWEST_JOBS = 8;
const MAX_STOPS = 100;
/** It rises once plain play shows that a longer frame does end. */
const FIRST_FUEL_LIMITS: FuelLimits = { boot: 200_000_000, frame: 40_000_000 };

export class Search {
  frames = 0;
  work = 0;
  fuelLimits = FIRST_FUEL_LIMITS;
  readonly blocks: Block[];
  readonly tables: Tables;
  readonly archive: Archive;
  readonly pool: Pool;
  readonly screenSet = new ScreenSet();
  /** The shortest known way to each crash, by its key. */
  readonly stops = new Map<string, FoundStop>();
  /** The blocks that have run only in frames that crashed. */
  readonly crashProbes = new Set<number>();

  readonly #cartridge: Cartridge;
  readonly #planner: Planner;
  readonly #snapshots: Snapshots;
  readonly #maxChains: number;
  /** No fewer than there are in memory. */
  #chainCount = 0;

  constructor(cartridge: Cartridge, debugInfo: DebugInfo, options: SearchOptions = {}) {
    const { seed = 1, threads = 1, replays = [], capacity = CAPACITY } = options;
    const { module } = debugInfo;
    this.#cartridge = cartridge;
    const build = buildWithProbes(cartridge.bytes);
    this.blocks = build.blocks;
    this.tables = createTables(build);
    this.archive = new Archive(this.tables, build);
    const readsDisk = module.functionImports.some(({ name }) => name === "diskr");
    this.#planner = new Planner(this.archive, this.tables, seed, replays, readsDisk);
    this.#snapshots = new Snapshots(capacity);
    this.#maxChains = capacity / CHAIN_BYTES;
    const probed = {
      prepared: build.prepared,
      loops: this.blocks.flatMap(({ isLoop }, index) => (isLoop ? index : [])),
      libraryFunctions: findLibraryFunctions(debugInfo),
      functionCount: module.signatures.length,
    };
    const maxDepth = options.maxDepth ?? MAX_DEPTH + Math.max(0, ...replays.map(({ inputs }) => inputs.length));
    const kinds = build.probes.map(({ kind }) => kind);
    const marked = buildWithMarks(cartridge.bytes, this.blocks);
    this.pool = new Pool({ cartridge: probed, marked, kinds, tables: this.tables, maxDepth }, threads);
  }

  /** The moves of input that it holds. */
  get chainCount(): number {
    return this.#liveChains().size;
  }

  hasReached(block: number): boolean {
    return this.tables.records[block] > 0 || this.crashProbes.has(block);
  }

  get reached(): Share {
    return instructionShare(this.blocks, (block) => this.hasReached(block));
  }

  /** It also ends if there is nothing to try, as when every boot crashes. */
  async run({ frames = Number.POSITIVE_INFINITY, isOver = () => false, onRound }: SearchLimits): Promise<void> {
    // The first round only boots, and no limit is too short for that.
    let goesOn = await this.#round(frames);
    while (goesOn && this.frames < frames && !isOver()) {
      goesOn = await this.#round(frames - this.frames, isOver);
      onRound?.();
    }
  }

  /** Plays about `maxFrames` at most. Returns false if there was nothing to try. */
  async #round(maxFrames: number, isOver?: () => boolean): Promise<boolean> {
    const plans = this.#planner.planRound();
    const routes = plans.map(({ chain, tactic }) =>
      this.#snapshots.routeTo(chain, tactic.name === "edit" ? tactic.moves : 0),
    );
    const jobs = plans.map(
      ({ tactic, target, style }, index): PlayJob => ({
        ...{ kind: "play", ...routes[index].route, tactic, target, style, fuelLimits: this.fuelLimits },
        ...{
          seed: this.#planner.random(2 ** 31),
          maxFrames: Math.ceil(maxFrames / Math.max(plans.length, FEWEST_JOBS)),
        },
      }),
    );
    for (const [index, result] of (await this.pool.run(jobs, isOver)).entries()) {
      const chains = readNewChains(routes[index].known, result.newChains);
      this.#planner.learn(plans[index], result, chains);
      await this.#take(result, chains, jobs[index].fuelLimits);
    }
    if (this.#chainCount > this.#maxChains) this.#makeRoom();
    return plans.length > 0;
  }

  async #take(result: PlayResult, chains: Chain[], fuelLimits: FuelLimits): Promise<void> {
    this.frames += result.frames;
    this.work += result.work;
    this.#chainCount += result.newChains.parents.length;
    for (const { chain, delta } of result.snapshots) this.#snapshots.add(chains[chain], delta);
    for (const probe of result.crashProbes) if (probe < this.blocks.length) this.crashProbes.add(probe);
    if (result.screen?.depth) this.screenSet.offer(result.screen);
    for (const stop of result.stops) {
      const found = { ...stop, chain: chains[stop.chain] };
      const known = this.stops.get(found.key);
      if (known ? known.chain.depth <= found.chain.depth : this.stops.size === MAX_STOPS) continue;
      // A frame that ran out of a fuel limit that has since been raised will be met again.
      if (found.kind === "hang" && (fuelLimits !== this.fuelLimits || (await this.#ends(found.chain, !!known))))
        continue;
      this.stops.set(found.key, found);
    }
  }

  /** Whether the last frame of a chain is only long. If so, the search allows for it from now on. */
  async #ends(chain: Chain, isKnown: boolean): Promise<boolean> {
    // Each proof of a hang takes a second, so the first way to one is kept, and left to the shrinking.
    if (isKnown) return true;
    const ending = await playPlainly(this.#cartridge.prepared, replayOf(chain.origin, movesOf(chain)));
    if (ending.error?.kind === "hang") return false;
    const part = chain.parent ? "frame" : "boot";
    // A long frame that ends in another crash is met again with more fuel, until it shows that crash.
    const needed = ending.error ? 8 * this.fuelLimits[part] : Math.max(4 * ending.fuel, this.fuelLimits[part]);
    this.fuelLimits = { ...this.fuelLimits, [part]: Math.min(needed, FRAME_FUEL) };
    if (!ending.error && chain.parent) this.archive.addCost(chain, ending.fuel);
    this.#planner.follow(chain);
    return true;
  }

  #liveChains(): Set<Chain> {
    const goals = Object.values(this.archive.goals).flatMap((byKey) => [...byKey.values()]);
    const ends = [...goals.map(({ state }) => state.chain), ...this.#planner.chains()];
    const live = new Set<Chain>();
    for (const end of [...ends, ...Array.from(this.stops.values(), ({ chain }) => chain)]) {
      for (let at: Chain | undefined = end; at && !live.has(at); at = at.parent) live.add(at);
    }
    return live;
  }

  #makeRoom(): void {
    let live = this.#liveChains();
    for (let before = Number.POSITIVE_INFINITY; live.size > this.#maxChains / 2 && live.size < before; ) {
      before = live.size;
      this.archive.thin();
      this.#planner.makeRoom();
      live = this.#liveChains();
    }
    this.#snapshots.keepOnly(live);
    // What cannot be dropped, such as an author's long replay, must not set this off again at once.
    this.#chainCount = Math.min(live.size, this.#maxChains / 2);
  }
}
