// Follows one wasm function's code in order, and says which chain of inlined calls each mark was reached by.
//
// The compiler's own inlining is known exactly. The optimiser leaves no trace of its calls, so those are found in the
// source: where one call could have led to the code, that is it, and of several it is the next after the code before.
import type { Function as AsFunction, Node } from "assemblyscript";
import type { Expansion, Journal, Mark } from "./journal.js";

export interface Copy {
  expansion: Expansion;
  caller?: Position;
  /** The statements of it that have begun. */
  begun: Set<Node>;
}

export interface Position {
  copy: Copy;
  mark: Mark;
}

/** A function that the optimiser inlined, or the wasm function itself. */
interface Instance {
  target: AsFunction;
  parent?: { instance: Instance; call: Mark };
  /** The latest of its own code, or else the latest call that it made. */
  last?: Mark;
  callees: Map<Mark, Instance>;
  copies: Map<Expansion, Copy>;
}

const instanceOf = (target: AsFunction, parent?: Instance["parent"]): Instance => ({
  target,
  parent,
  callees: new Map(),
  copies: new Map(),
});

/** The mark in the function's own text that a mark was expanded from. */
const outermost = (mark: Mark): Mark => (mark.expansion.call ? outermost(mark.expansion.call) : mark);

const startOf = (mark: Mark): number => (outermost(mark).statement ?? outermost(mark)).range.start;

export class CopyFinder {
  readonly #journal: Journal;
  readonly #isKept: (target: AsFunction) => boolean;
  #current?: Instance;

  /** `root` is the function whose body this is, if the source has it. `isKept` says whether one still has a body. */
  constructor(journal: Journal, root: AsFunction | undefined, isKept: (target: AsFunction) => boolean) {
    this.#journal = journal;
    this.#isKept = isKept;
    this.#current = root && instanceOf(root);
  }

  positionOf(mark: Mark): Position {
    const instance = this.#enter(mark.expansion.target);
    instance.last = mark;
    this.#current = instance;
    return this.#within(instance, mark);
  }

  #within(instance: Instance, mark: Mark): Position {
    const { expansion } = mark;
    let copy = instance.copies.get(expansion);
    if (!copy) {
      const { parent } = instance;
      const caller = expansion.call
        ? this.#within(instance, expansion.call)
        : parent && this.#within(parent.instance, parent.call);
      copy = { expansion, caller, begun: new Set() };
      instance.copies.set(expansion, copy);
    }
    return { copy, mark };
  }

  #enter(target: AsFunction): Instance {
    const running: Instance[] = [];
    for (let instance = this.#current; instance; instance = instance.parent?.instance) running.push(instance);
    const returnedTo = running.find((instance) => instance.target === target);
    if (returnedTo) return returnedTo;
    // A call that is still ahead is likelier than one that the optimiser has moved.
    for (const isAheadOnly of [true, false]) {
      for (const instance of running) {
        const found = this.#descend(instance, target, isAheadOnly, new Set());
        if (found) return found;
      }
    }
    // No direct call leads here. It may have been one through a table, or one that the compiler made up.
    const root = running.at(-1);
    const isStart = target === target.file.startFunction;
    return root?.last && !isStart ? this.#callee(root, root.last, target) : instanceOf(target);
  }

  #descend(
    instance: Instance,
    target: AsFunction,
    isAheadOnly: boolean,
    visited: Set<AsFunction>,
  ): Instance | undefined {
    visited.add(instance.target);
    const here = instance.last ? startOf(instance.last) : -1;
    const calls = this.#callsOf(instance.target).filter(({ callee }) =>
      this.#leadsTo(callee, target, new Set(visited)),
    );
    const ahead = calls.filter(({ mark }) => startOf(mark) >= here).sort((a, b) => startOf(a.mark) - startOf(b.mark));
    const call =
      ahead.find(({ mark }) => mark.expansion === instance.last?.expansion && startOf(mark) === here) ??
      ahead[0] ??
      (isAheadOnly ? undefined : calls.at(-1));
    if (!call) return undefined;
    instance.last = call.mark;
    const callee = this.#callee(instance, call.mark, call.callee);
    return call.callee === target ? callee : this.#descend(callee, target, false, visited);
  }

  #callee(instance: Instance, call: Mark, target: AsFunction): Instance {
    const known = instance.callees.get(call);
    const callee = known?.target === target ? known : instanceOf(target, { instance, call });
    instance.callees.set(call, callee);
    return callee;
  }

  #callsOf(caller: AsFunction) {
    return [...(this.#journal.calls.get(caller)?.values() ?? [])].flat();
  }

  /** Whether it is the target, or reaches it through functions that were inlined wherever they are called. */
  #leadsTo(from: AsFunction, target: AsFunction, visited: Set<AsFunction>): boolean {
    if (from === target) return true;
    if (visited.has(from) || this.#isKept(from)) return false;
    visited.add(from);
    return this.#callsOf(from).some(({ callee }) => this.#leadsTo(callee, target, visited));
  }
}
