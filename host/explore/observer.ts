// Plays the moves of one job, and notes whatever they reach that neither the search nor this job has seen.
import { FRAMEBUFFER, MEMORY_SIZE, PROGRAM_MEMORY } from "../../assembly/abi.js";
import { type Chain, extend, inputOf, type Move, type NewChainWriter } from "./chain.js";
import { forEachDifference } from "./differences.js";
import type { PlayResult, Projection, Setup, Target, Walk } from "./job.js";
import { type Checkpoint, type Runner, type Stop, WORK } from "./runner.js";
import { CELL_KEYS, FEW_VALUES, hasBit, levelOf, mix } from "./tables.js";

const MAX_SAVES = 8;
const FIRST_WORD = PROGRAM_MEMORY / 4;

export class Observer {
  chain: Chain;
  /** Whether the target has advanced or new code has run. Whoever reads it clears it. */
  hasAdvanced = false;
  hasNewCode = false;
  /** The greatest level of the target's record since `resume`. */
  targetLevel = 0;
  /** Memory and then the globals, as they were at the last `look`. */
  readonly state: Int32Array;

  readonly #setup: Setup;
  readonly #runner: Runner;
  readonly #target: Target;
  readonly #levels: Uint32Array;
  readonly #records = new Map<number, Chain>();
  readonly #values = new Map<number, Chain>();
  readonly #cells = new Map<number, Chain>();
  readonly #stops = new Map<string, Stop & { chain: Chain }>();
  readonly #crashProbes = new Set<number>();
  readonly #saves: PlayResult["saves"] = [];
  readonly #walk: Walk = { looks: 0, steps: 0, returns: 0 };
  /** The cells of this try, and the one that it is in. */
  readonly #trail = new Set<number>();
  #cell?: number;
  #disk?: Uint8Array;
  #lastSave?: Uint8Array;

  constructor(setup: Setup, runner: Runner, target: Target, chain: Chain) {
    this.#setup = setup;
    this.#runner = runner;
    this.#target = target;
    this.chain = chain;
    this.#levels = Uint32Array.from(setup.tables.records);
    this.state = new Int32Array(setup.tables.diskVariables / 4);
  }

  get recordOfTarget(): number {
    return this.#levels[this.#target.record ?? 0];
  }

  get greatestCost(): number {
    return this.#levels[this.#levels.length - 1];
  }

  hasReached(block: number): boolean {
    return this.#levels[block] > 0;
  }

  /** Returns whether the game is running. */
  async boot(): Promise<boolean> {
    const stop = await this.#runner.boot(this.chain.origin);
    if (stop) return this.#stopped(stop);
    this.#runner.report(this.#onProbe);
    this.#disk = this.chain.origin.disk;
    this.lookAtDisk();
    return true;
  }

  /** Call it when the runner has been brought to `chain` by other means. */
  arrive(chain: Chain): void {
    const { machine, globals } = this.#runner;
    this.chain = chain;
    this.targetLevel = 0;
    this.#trail.clear();
    this.#cell = undefined;
    this.#disk = machine.disk;
    const bytes = new Uint8Array(this.state.buffer);
    bytes.set(machine.memory);
    bytes.set(globals, MEMORY_SIZE);
  }

  async resume(checkpoint: Checkpoint): Promise<void> {
    await this.#runner.resume(checkpoint);
    this.arrive(checkpoint.chain);
  }

  /** Returns whether play can go on. It watches the probes, the cost and the disk, but not the state. */
  play(move: Move): boolean {
    const [runner, before, input] = [this.#runner, this.chain, inputOf(move)];
    const costRecord = this.#levels.length - 1;
    for (let frame = 1; frame <= move.frames; frame++) {
      if (this.chain.depth >= this.#setup.maxDepth) return false;
      this.chain = extend(before, move, frame);
      const stop = runner.step(input);
      if (stop) return this.#stopped(stop);
      runner.report(this.#onProbe);
      if (runner.cost > this.#levels[costRecord]) this.#setRecord(costRecord, runner.cost);
      if (runner.machine.disk !== this.#disk) this.lookAtDisk();
    }
    return true;
  }

  /** Compares the state with what it was. That takes as long as a frame or two, so it is done after whole moves. */
  look(): void {
    const { machine, globals } = this.#runner;
    const memory = new Int32Array(machine.memory.buffer);
    this.#runner.work += WORK.state;
    this.#walk.looks++;
    forEachDifference(memory, this.state, FIRST_WORD, (word) => this.#change(word, memory[word]));
    for (const [index, word] of new Int32Array(globals.buffer).entries()) this.#change(MEMORY_SIZE / 4 + index, word);
    const projection = this.#target.cellSearch?.projection;
    if (projection && projection !== "rare values") this.#stepTo(this.#keyOf(projection, memory));
  }

  /** Offers a shorter way to the target's record. */
  tie(chain: Chain): void {
    if (this.#target.record !== undefined) this.#records.set(this.#target.record, chain);
  }

  finish(
    newChains: NewChainWriter,
  ): Pick<PlayResult, "records" | "values" | "cells" | "walk" | "stops" | "crashProbes" | "saves"> {
    const [records, values, cells]: number[][] = [[], [], []];
    for (const [record, chain] of this.#records) records.push(record, this.#levels[record], newChains.numberOf(chain));
    for (const [value, chain] of this.#values) values.push(value, newChains.numberOf(chain));
    for (const [key, chain] of this.#cells) cells.push(key, newChains.numberOf(chain));
    return {
      records: Uint32Array.from(records),
      values: Uint32Array.from(values),
      cells: Uint32Array.from(cells),
      walk: this.#walk,
      stops: [...this.#stops.values()].map(({ kind, key, loop, chain }) => ({
        ...{ kind, key, loop },
        chain: newChains.numberOf(chain),
      })),
      crashProbes: [...this.#crashProbes],
      saves: this.#lastSave ? [...this.#saves, { disk: this.#lastSave, isNovel: false }] : this.#saves,
    };
  }

  readonly #onProbe = (probe: number, value: number): void => {
    const kind = this.#setup.kinds[probe];
    const level = kind === "closeness" ? value : levelOf(value);
    if (probe === this.#target.record) this.targetLevel = Math.max(this.targetLevel, level);
    if (level > this.#levels[probe]) {
      if (kind === "runs" && this.#levels[probe] === 0) this.hasAdvanced = this.hasNewCode = true;
      this.#setRecord(probe, level);
    }
    if (kind !== "closeness") this.#see(this.#setup.tables.probeVariables + probe, level);
  };

  #setRecord(record: number, level: number): void {
    this.#levels[record] = level;
    this.#records.set(record, this.chain);
    if (record === this.#target.record) this.hasAdvanced = true;
  }

  /** Returns whether the value is new. */
  #see(variable: number, value: number): boolean {
    const feature = 256 * variable + value;
    if (hasBit(this.#setup.tables.values, feature) || this.#values.has(feature)) return false;
    this.#values.set(feature, this.chain);
    if (variable === this.#target.variable) this.hasAdvanced = true;
    return true;
  }

  #change(index: number, word: number): void {
    const difference = word ^ this.state[index];
    const watchesBytes = this.#target.cellSearch?.projection === "rare values";
    this.state[index] = word;
    for (let byte = 0; byte < 4; byte++) {
      if (((difference >> (8 * byte)) & 255) === 0) continue;
      const variable = 4 * index + byte;
      const value = (word >> (8 * byte)) & 255;
      this.#see(variable, value);
      if (watchesBytes && this.#setup.tables.variety[variable] <= FEW_VALUES)
        this.#visit(mix(0, 256 * variable + value));
    }
  }

  #keyOf(projection: Exclude<Projection, "rare values">, memory: Int32Array): number {
    if (projection === "picture") return memory.subarray(FRAMEBUFFER / 4, FIRST_WORD).reduce(mix, 0);
    return projection.reduce((key, { word, mask, shift }) => mix(key, (this.state[word] & mask) >> shift), 1);
  }

  #stepTo(cell: number): void {
    if (cell === this.#cell) return;
    if (this.#cell !== undefined) this.#walk.steps++;
    if (this.#trail.has(cell)) this.#walk.returns++;
    this.#trail.add(cell);
    this.#cell = cell;
    this.#visit(cell);
  }

  #visit(hash: number): void {
    const key = hash & (CELL_KEYS - 1);
    if (this.#cells.has(key)) return;
    this.#cells.set(key, this.chain);
    if (!hasBit(this.#setup.tables.cells[this.#target.cellSearch?.slot ?? 0], key)) this.hasAdvanced = true;
  }

  lookAtDisk(): void {
    const { disk } = this.#runner.machine;
    this.#disk = disk;
    if (disk.length === 0) return;
    this.#lastSave = disk;
    // Past the limit a save is left unseen, so that a later job can still bring it in.
    if (this.#saves.length === MAX_SAVES) return;
    let isNovel = false;
    for (let at = 0; at < disk.length; at++)
      isNovel = this.#see(this.#setup.tables.diskVariables + at, disk[at]) || isNovel;
    if (isNovel) this.#saves.push({ disk, isNovel });
  }

  #stopped(stop: Stop): false {
    const known = this.#stops.get(stop.key);
    if (!known || this.chain.depth < known.chain.depth) this.#stops.set(stop.key, { ...stop, chain: this.chain });
    for (const probe of stop.probes.keys()) if (this.#levels[probe] === 0) this.#crashProbes.add(probe);
    return false;
  }
}
