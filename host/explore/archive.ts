// The states that are worth playing on from, each kept for a goal that it is the furthest towards.
import { lastWhere } from "../arrays.js";
import type { Block } from "./blocks.js";
import type { Chain } from "./chain.js";
import type { PlayResult, Target } from "./job.js";
import { CLOSEST, type ProbedBuild } from "./probes.js";
import type { Random, Style } from "./styles.js";
import { hasBit, setBit, type Tables } from "./tables.js";

/** A state, and how the search was playing when it got there. */
export interface KeptState {
  chain: Chain;
  style?: Style;
  tries: number;
}

/** `code` has a goal for each state in which new code ran. The others have one for each probe or variable. */
export type GoalKind = "code" | "closeness" | "count" | "value" | "cost";

export interface Goal {
  kind: GoalKind;
  /** Those of `code` are numbered in the order of their finding. */
  key: number;
  target: Target;
  state: KeptState;
  /** The block that it is about, if any. */
  block?: number;
  /** Its own jobs: all of them, those that advanced it, and those since it last advanced. */
  tries: number;
  wins: number;
  failures: number;
  /** How often it has advanced in the job of another goal. A timer or a random number does so all the time. */
  sideGains: number;
}

export interface News {
  hasNewCode: boolean;
  /** The job's last state in which new code ran or a variable changed for the first time, as when a key is picked up. */
  landmark?: KeptState;
}

/** How many blocks on either side of a probe may hold the code that it guards. */
const NEAR = { before: 2, after: 6 };
/** A state this deep is chosen half as often, since a short replay is quicker to shrink and to read. */
const DEEP = 6000;

export class Archive {
  readonly goals: Record<GoalKind, Map<number, Goal>> = {
    ...{ code: new Map(), closeness: new Map(), count: new Map(), value: new Map(), cost: new Map() },
  };
  readonly #tables: Tables;
  readonly #probes: ProbedBuild["probes"];
  readonly #blocks: Block[];
  /** By kind: its goals, and the running total of their weights. It lasts for a round. */
  readonly #odds = new Map<GoalKind, { goals: Goal[]; totals: number[] }>();
  #codeGoals = 0;

  constructor(tables: Tables, { probes, blocks }: ProbedBuild) {
    [this.#tables, this.#probes, this.#blocks] = [tables, probes, blocks];
  }

  get costliest(): { chain: Chain; cost: number } | undefined {
    const goal = this.goals.cost.get(this.#probes.length);
    return goal && { chain: goal.state.chain, cost: this.#tables.records[this.#probes.length] };
  }

  /** Adds a state to play on from, for no reason that the tables show. */
  addStart(chain: Chain): void {
    this.#advance("code", this.#codeGoals++, {}, { chain, tries: 0 });
  }

  addCost(chain: Chain, cost: number): void {
    this.#takeRecord(this.#probes.length, cost, { chain, tries: 0 });
  }

  /** Takes in what a job found that is still new. */
  merge({ records, values }: PlayResult, chains: Chain[], style: Style, goal?: Goal): News {
    const states: KeptState[] = [];
    const stateAt = (index: number): KeptState => {
      states[index] ??= { chain: chains[index], style, tries: 0 };
      return states[index];
    };
    const advanced = new Set<Goal | undefined>();
    const newCode = new Map<KeptState, number>();
    for (let at = 0; at < records.length; at += 3) {
      const [record, state] = [records[at], stateAt(records[at + 2])];
      if (record < this.#blocks.length && this.#tables.records[record] === 0) newCode.set(state, record);
      advanced.add(this.#takeRecord(record, records[at + 1], state));
    }
    for (const [state, block] of newCode) this.#advance("code", this.#codeGoals++, { record: block }, state, block);
    let landmark = [...newCode.keys()].at(-1);
    for (let at = 0; at < values.length; at += 2) {
      const [feature, state] = [values[at], stateAt(values[at + 1])];
      if (this.#tables.variety[feature >>> 8] === 0) landmark = state;
      advanced.add(this.#takeValue(feature, state));
    }

    for (const other of advanced) if (other && other !== goal) other.sideGains++;
    if (goal && (advanced.has(goal) || newCode.size > 0)) [goal.wins, goal.failures] = [goal.wins + 1, 0];
    this.#odds.clear();
    return { hasNewCode: newCode.size > 0, landmark };
  }

  choose(kind: GoalKind, random: Random): Goal | undefined {
    const odds = this.#odds.get(kind) ?? this.#oddsOf(kind);
    this.#odds.set(kind, odds);
    const point = (random(2 ** 30) / 2 ** 30) * (odds.totals.at(-1) ?? 0);
    return odds.goals.at(lastWhere(odds.totals, (total) => total <= point) + 1);
  }

  /** Drops the goals whose states are deepest, to make room. What they saw stays seen. */
  thin(): void {
    for (const kind of ["code", "closeness", "count", "value"] as const) {
      const byDepth = [...this.goals[kind]].sort(([, a], [, b]) => a.state.chain.depth - b.state.chain.depth);
      for (const [key] of byDepth.slice(1 + (byDepth.length >> 1))) this.goals[kind].delete(key);
    }
    this.#odds.clear();
  }

  #takeRecord(record: number, level: number, state: KeptState): Goal | undefined {
    const { records } = this.#tables;
    const probe = this.#probes.at(record);
    const kind = !probe ? "cost" : probe.kind === "closeness" ? "closeness" : "count";
    const goal = this.goals[kind].get(record);
    if (level === records[record] && goal && state.chain.depth <= goal.state.chain.depth) {
      goal.state = { ...state, tries: goal.state.tries };
    }
    if (level <= records[record]) return undefined;
    records[record] = level;
    // A block that has only ever run once in a frame has no count to raise.
    if (probe?.kind === "runs" && level === 1) return undefined;
    return this.#advance(kind, record, { record }, state, probe?.block);
  }

  #takeValue(feature: number, state: KeptState): Goal | undefined {
    const { values, variety, probeVariables, records } = this.#tables;
    if (hasBit(values, feature)) return undefined;
    const variable = feature >>> 8;
    setBit(values, feature);
    variety[variable] = Math.min(255, variety[variable] + 1);
    // A probe's greatest level has a goal already.
    if (variable >= probeVariables && (feature & 255) === records[variable - probeVariables]) return undefined;
    return this.#advance("value", variable, { variable }, state);
  }

  #advance(kind: GoalKind, key: number, target: Target, state: KeptState, block?: number): Goal {
    const goal = this.goals[kind].get(key) ?? {
      kind,
      key,
      target,
      state,
      block,
      tries: 0,
      wins: 0,
      failures: 0,
      sideGains: 0,
    };
    this.goals[kind].set(key, Object.assign(goal, { state, failures: 0 }));
    return goal;
  }

  #oddsOf(kind: GoalKind): { goals: Goal[]; totals: number[] } {
    const goals = [...this.goals[kind].values()];
    let total = 0;
    const totals = goals.map((goal) => {
      total += this.#weightOf(goal);
      return total;
    });
    return { goals, totals };
  }

  #weightOf({ kind, target, state, block, tries, wins, failures, sideGains }: Goal): number {
    const advances = kind === "closeness" ? wins + Math.min(sideGains - 1, 4) : wins;
    const promise = (1 + Math.min(advances, 8)) / (1 + failures) / Math.sqrt(1 + tries / 32);
    const weight = promise / (1 + state.chain.depth / DEEP);
    if (kind === "code" || kind === "cost") return weight;
    const crowding = Math.sqrt(1 + state.tries);
    if (kind === "value") return weight / crowding / (1 + sideGains / 4) ** 2;
    const isMet = kind === "closeness" && this.#tables.records[target.record as number] === CLOSEST;
    return (weight / crowding) * (this.#isNearUnreached(block as number) ? 1 : 0.05) * (isMet ? 0.1 : 1);
  }

  #isNearUnreached(block: number): boolean {
    const { body } = this.#blocks[block];
    for (let near = block - NEAR.before; near <= block + NEAR.after; near++) {
      if (this.#blocks[near]?.body === body && this.#tables.records[near] === 0) return true;
    }
    return false;
  }
}
