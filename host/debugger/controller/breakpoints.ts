// The user's breakpoints and log points. They are plain data, so a page can keep them and an editor can send them.
import { computed, signal } from "@preact/signals-core";
import type { Breakpoint } from "../../inspect/answers.js";

export type ChosenBreakpoint = Breakpoint & {
  /** It stays in the list, but is never hit. */
  isOff?: boolean;
  /** For a write: the expression that named the value, which finds it again in a new build. */
  expression?: string;
  /** For a write whose value has not been found in this build. It is passed over until it is. */
  isLost?: boolean;
  /** An editor moves its own breakpoints as their lines are edited, so a rebuild leaves them alone. */
  isEditors?: boolean;
};

export type ListedBreakpoint = ChosenBreakpoint & { id: number };

export class Breakpoints {
  readonly #all = signal<readonly ListedBreakpoint[]>([]);
  readonly #on = computed(() => this.all.filter(({ isOff, isLost }) => !isOff && !isLost));
  readonly #stopping = computed(() => this.#on.value.filter(({ log }) => log === undefined));
  readonly #logging = computed(() => this.#on.value.filter(({ log }) => log !== undefined));
  #lastId = 0;

  /** Oldest first. */
  get all(): readonly ListedBreakpoint[] {
    return this.#all.value;
  }

  /** Those that are on, to hand to the inspector's searches. */
  get stopping(): ListedBreakpoint[] {
    return this.#stopping.value;
  }

  /** The log points that are on. */
  get logging(): ListedBreakpoint[] {
    return this.#logging.value;
  }

  add(breakpoint: ChosenBreakpoint): ListedBreakpoint {
    return this.replace(() => false, [breakpoint])[0];
  }

  change(id: number, changes: Partial<ChosenBreakpoint>): void {
    this.#all.value = this.all.map((each) => (each.id === id ? { ...each, ...changes } : each));
  }

  remove(id: number): void {
    this.replace((each) => each.id === id, []);
  }

  /** Takes out those that `isOld` picks and adds `breakpoints`, in one change. Returns the added ones, in order. */
  replace(isOld: (breakpoint: ListedBreakpoint) => boolean, breakpoints: ChosenBreakpoint[]): ListedBreakpoint[] {
    const added = breakpoints.map((breakpoint) => ({ ...breakpoint, id: ++this.#lastId }));
    this.#all.value = [...this.all.filter((each) => !isOld(each)), ...added];
    return added;
  }
}
