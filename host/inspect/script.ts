// The questions of `cartwheel/timeline` that look inside a frame. They answer with plain data, and throw where the
// debugger would show a note beside a breakpoint.
import type { Site } from "../symbols/site.js";
import type { Json } from "../symbols/values/json.js";
import type { Moment } from "../timeline/moment.js";
import type { WorkOptions } from "../timeline/pace.js";
import type { Timeline } from "../timeline/timeline.js";
import type { Breakpoint, Direction, Hit, Stride, Watch } from "./answers.js";
import { watchOf } from "./breakpoints/write.js";
import { inspectorOf } from "./inspector.js";

/** A number is the end of that frame. Without either, a question is about the playhead. */
type When = Moment | number | undefined;

/** A `write` may be an expression, which is found in memory as it is where the search begins. */
export type ScriptBreakpoint = Pick<Breakpoint, "condition" | "count"> &
  ({ file: string; line: number } | { function: string } | { write: Watch | string });

export interface ScriptFrame extends Site {
  /** Its arguments and locals. */
  variables: Record<string, Json>;
}

export interface SourceQuestions {
  /** An expression's value. Within a frame it sees the locals of the innermost function of the game's own. */
  value(expression: string, at?: When, options?: WorkOptions): Promise<Json>;
  /** The running functions, innermost first. At the end of a frame there are none, unless it crashed. */
  stack(at?: When, options?: WorkOptions): Promise<ScriptFrame[]>;
  /** One step by line. There is none past either end of the recording. */
  stepForward(from: When, stride?: Stride, options?: WorkOptions): Promise<Moment | undefined>;
  stepBack(from: When, stride?: Stride, options?: WorkOptions): Promise<Moment | undefined>;
  nextHit(
    breakpoints: ScriptBreakpoint | ScriptBreakpoint[],
    from?: When,
    options?: WorkOptions,
  ): Promise<Hit | undefined>;
  previousHit(
    breakpoints: ScriptBreakpoint | ScriptBreakpoint[],
    from?: When,
    options?: WorkOptions,
  ): Promise<Hit | undefined>;
}

export function sourceQuestions(timeline: Timeline): SourceQuestions {
  const momentOf = (at: When = timeline.frame): Moment => (typeof at === "number" ? { frame: at } : at);
  const stateAt = (at: When, options?: WorkOptions) => inspectorOf(timeline).stateAt(momentOf(at), options);
  const stepping =
    (direction: Direction): SourceQuestions["stepBack"] =>
    (from, stride = "in", options = undefined) =>
      inspectorOf(timeline).stepFrom(momentOf(from), stride, direction, options);

  const searching =
    (search: "nextHit" | "previousHit"): SourceQuestions["nextHit"] =>
    async (wanted, from, options) => {
      const [inspector, moment] = [inspectorOf(timeline), momentOf(from)];
      const breakpoints: Breakpoint[] = [];
      for (const each of [wanted].flat()) {
        if (typeof each !== "object" || !each)
          throw new TypeError(`a breakpoint is such as { file, line }, not ${each}`);
        const expression = "write" in each && typeof each.write === "string" && each.write;
        const write = expression && watchOf((await inspector.stateAt(moment, options)).evaluate(expression));
        const breakpoint = (write ? { ...each, write } : each) as Breakpoint;
        const { problem } = inspector.place(breakpoint);
        if (problem) throw new RangeError(`the breakpoint cannot be set: ${problem}`);
        breakpoints.push(breakpoint);
      }
      const hit = await inspector[search](breakpoints, moment, options);
      if (hit?.error) throw new Error(`the breakpoint's condition failed on frame ${hit.moment.frame}: ${hit.error}`);
      return hit;
    };

  return {
    value: async (expression, at, options) => (await stateAt(at, options)).evaluate(`${expression}`).toJSON(),
    stack: async (at, options) =>
      (await stateAt(at, options)).stack.map(({ site, variables }) => ({
        ...site,
        variables: Object.fromEntries(variables().map((value) => [value.name, value.toJSON()])),
      })),
    stepForward: stepping("forwards"),
    stepBack: stepping("backwards"),
    nextHit: searching("nextHit"),
    previousHit: searching("previousHit"),
  };
}
