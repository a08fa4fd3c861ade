// Shares out a frame's fuel among the functions that spent it.

import type { DebugInfo } from "../symbols/debug-info.js";
import { type Cost, NO_COST } from "../timeline/cost-log.js";
import type { FunctionCost } from "./answers.js";
import type { ProbedMachine } from "./probed-machine.js";

interface Account extends FunctionCost {
  /** How many of its calls are under way. Only the outermost adds to `total`. */
  running: number;
  /** The fuel that had been spent when that one began. */
  since: number;
}

export class Profile {
  readonly #probed: ProbedMachine;
  readonly #debugInfo: DebugInfo;
  readonly #accounts = new Map<number, Account>();
  readonly #stack: Account[] = [];
  #spent: Cost = NO_COST;

  constructor(probed: ProbedMachine, debugInfo: DebugInfo) {
    this.#probed = probed;
    this.#debugInfo = debugInfo;
  }

  enter(index: number, depth: number): void {
    this.back(depth - 1);
    const account = this.#accounts.get(index) ?? this.#open(index);
    const prepaid = this.#debugInfo.prepaidFuel.get(index) ?? 0;
    const caller = this.#stack.at(-1);
    if (caller) caller.code -= prepaid;
    account.code += prepaid;
    account.calls++;
    if (account.running++ === 0) account.since = this.#spent.code + this.#spent.drawing - prepaid;
    this.#stack.push(account);
  }

  back(depth: number): void {
    const stack = this.#stack;
    const spent = this.#probed.cost;
    const top = stack.at(-1);
    if (top) {
      top.code += spent.code - this.#spent.code;
      top.drawing += spent.drawing - this.#spent.drawing;
    }
    this.#spent = spent;
    while (stack.length > depth) {
      const ended = stack.pop() as Account;
      if (--ended.running === 0) ended.total += spent.code + spent.drawing - ended.since;
    }
  }

  /** Dearest first. */
  finish(): FunctionCost[] {
    this.back(0);
    const whole = (fuel: number): number => Math.max(0, Math.round(fuel));
    return [...this.#accounts.values()]
      .map(({ site, calls, code, drawing, total }) => ({
        site,
        calls,
        code: whole(code),
        drawing,
        total: whole(total),
      }))
      .sort((a, b) => b.code + b.drawing - (a.code + a.drawing));
  }

  #open(index: number): Account {
    const { bodies, importedFunctions } = this.#debugInfo.module;
    const site = this.#debugInfo.entryOf(bodies[index - importedFunctions]);
    const account = { site, calls: 0, code: 0, drawing: 0, total: 0, running: 0, since: 0 };
    this.#accounts.set(index, account);
    return account;
  }
}
