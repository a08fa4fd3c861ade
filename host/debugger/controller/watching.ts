// Chooses the values to watch, and travels to the changes of the selected one.
import { FRAME_RATE, MEMORY_SIZE } from "../../../assembly/abi.js";
import type { Change, MomentState, Watch } from "../../inspect/answers.js";
import { watchOf } from "../../inspect/breakpoints/write.js";
import { inspectorOf } from "../../inspect/inspector.js";
import { registerAt } from "../../machine/registers.js";
import { ExpressionError } from "../../symbols/expressions/expression.js";
import type { Value } from "../../symbols/values/value.js";
import type { WorkOptions } from "../../timeline/pace.js";
import { counted, hex } from "../format.js";
import { changeAfter, changeBefore, momentOfChange } from "./nearest-change.js";
import type { Parts } from "./parts.js";
import { goToMoment } from "./selecting.js";
import type { Choices, CodePlace, Watched } from "./view.js";

const RUN_LIMIT = 10 * 60 * FRAME_RATE;

export const isSameWatch = (a: Watch, b?: Watch): boolean => JSON.stringify(a) === JSON.stringify(b);

/** Unless a `size` is given, a byte of a register stands for the whole register. */
export function watchAddress({ view }: Parts, address: number, size?: number): void {
  const register = registerAt(address);
  const isWhole = size === undefined && register !== undefined && register.size <= 4;
  const target = isWhole
    ? { address: register.address, size: register.size }
    : { address, size: Math.min(size ?? 1, MEMORY_SIZE - address) };
  const name = register ? `${hex(target.address)} ${register.name}` : hex(target.address);
  view.set({ address, watch: { name, target } });
}

/** An expression's value, or why it has none. */
export function tryEvaluating(scope: Pick<MomentState, "evaluate">, expression: string): Value | ExpressionError {
  try {
    return scope.evaluate(expression);
  } catch (error) {
    if (error instanceof ExpressionError) return error;
    throw error;
  }
}

export const globalScope = (state: MomentState): Pick<MomentState, "evaluate"> => ({
  evaluate: state.evaluateGlobally,
});

const targetOf = (value: Value | ExpressionError): Watch | undefined =>
  value instanceof ExpressionError || !value.place ? undefined : watchOf(value);

export function watchValue({ view }: Parts, value: Value, more: Pick<Watched, "isGlobal" | "within"> = {}): void {
  const { expression } = value;
  view.set({ watch: { name: expression, expression, target: targetOf(value), ...more }, address: undefined });
}

/** Lists an expression in Watch until it is taken out, and selects it. */
export function keepWatching({ view }: Parts, expression: string): void {
  const { watch, watches } = view.current;
  view.set({
    watches: [...new Set([...watches, expression])],
    watch: watch?.expression === expression ? watch : { name: expression, expression },
    address: undefined,
  });
}

export function stopWatching({ view }: Parts, name: string): void {
  const { watch, watches } = view.current;
  view.set({ watches: watches.filter((each) => each !== name), watch: watch?.name === name ? undefined : watch });
}

/** The function that is selected, or else the globals. */
export const scopeOf = (
  state: MomentState,
  { stackFrame }: Pick<Choices, "stackFrame">,
): Pick<MomentState, "evaluate"> => state.stack[stackFrame ?? state.shown] ?? state;

/** The selected value as it is at a moment. Where its expression has no meaning, it stays where it last was. */
export function watchedAt(state: MomentState, view: Pick<Choices, "watch" | "stackFrame">): Watched | undefined {
  const { watch } = view;
  if (watch?.expression === undefined) return watch;
  const { expression, isGlobal } = watch;
  const frame = isGlobal ? undefined : state.stack[view.stackFrame ?? state.shown];
  const value = tryEvaluating(frame ?? globalScope(state), expression);
  if (value instanceof ExpressionError) return { ...watch, usesLocals: true };
  const locals = frame?.variables().map(({ name }) => name) ?? [];
  const names = expression.match(/(?<![\w.]|->|::)[A-Za-z_$][\w$]*/g) ?? [];
  const usesLocals = names.some((name) => locals.includes(name));
  return { ...watch, target: targetOf(value), usesLocals, isLocal: locals.includes(expression) };
}

/** Whether it is one number, whose changes can be followed from frame to frame. */
export const isFollowable = (target?: Watch): target is Watch =>
  !!target && ("global" in target || target.type !== undefined || (target.size ?? 1) <= 4);

/** Where an expression of the globals is at the playhead. */
export async function findGlobal({ timeline, jobs }: Parts, expression: string): Promise<Watch | undefined> {
  let target: Watch | undefined;
  await jobs.run(`Looking for ${expression}`, async (options) => {
    const state = await inspectorOf(timeline).stateAt({ frame: timeline.frame }, options);
    target = targetOf(tryEvaluating(globalScope(state), expression));
  });
  return target;
}

/** A new build has moved its variables, so the selected one is looked up again. */
export async function findWatchAgain(parts: Parts): Promise<void> {
  const { view } = parts;
  const { watch } = view.current;
  if (watch?.expression === undefined) return;
  const lost = { ...watch, target: undefined };
  view.set({ watch: lost });
  const target = await findGlobal(parts, watch.expression);
  if (view.current.watch === lost) view.set({ watch: { ...lost, target } });
}

export const showChange = (parts: Parts, change: Change, name: string): Promise<void> =>
  goToMoment(parts, momentOfChange(change), `${name}: ${change.before} → ${change.after}`);

/** Goes to a frame, and shows a place in the code there. */
export async function goToPlace({ transport, view }: Parts, frame: number, place?: CodePlace): Promise<void> {
  if (await transport.seek(frame)) view.set({ place });
}

async function runUntilChange({ timeline }: Parts, target: Watch, options: WorkOptions): Promise<Change | undefined> {
  const hasChanged = await inspectorOf(timeline).changeTest(target, timeline.frame, options);
  let isFound = false;
  await timeline.runUntil((cursor) => (isFound = hasChanged(cursor)), RUN_LIMIT, options);
  return isFound ? inspectorOf(timeline).lastChange(target, timeline.frame, options) : undefined;
}

/** `last` goes before this moment, so that it can be repeated. */
export async function goToChange(parts: Parts, which: "last" | "next" | "run"): Promise<void> {
  const { timeline, transport, jobs, notices, view } = parts;
  transport.pause();
  const name = view.current.watch?.name;
  if (name === undefined) return notices.say("Choose a byte in Memory, or a variable in Globals, first.");
  await jobs.run(`Looking for a change to ${name}`, async (options) => {
    await timeline.settled();
    const [{ frame, moment: from }, { start, end }, inspector] = [timeline, timeline.recording, inspectorOf(timeline)];
    const watch = watchedAt(await inspector.stateAt(from, options), view.current);
    const target = watch?.target;
    if (!isFollowable(target) || watch?.isLocal) {
      return notices.say(`Only a number that lasts from frame to frame has changes to go to, and not ${name}.`);
    }
    view.set({ watch });
    const search = { inspector, target, from, start };
    const searches = {
      last: () => changeBefore(search, options, { isLeaving: true }),
      next: () => changeAfter(search, options),
      run: async () =>
        (from.step !== undefined && (await changeAfter(search, options))) || runUntilChange(parts, target, options),
    };
    const change = await searches[which]();
    const where = {
      last: "before this moment",
      next: "in the rest of the recording",
      run: `in ${counted(timeline.frame - frame, "frame")}`,
    };
    const outcome = change ? "" : `No change to ${name} ${where[which]}.`;
    const added = timeline.recording.end - end;
    if (added > 0) transport.offerUndo(`${outcome} Added ${counted(added, "frame")} with no button held.`.trim());
    else if (outcome) notices.say(outcome);
    else notices.dismiss();
    if (change) await showChange(parts, change, name);
  });
}
