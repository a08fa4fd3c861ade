// The game as it was at one moment: its memory, its globals, and each running function with its variables.
import { MEMORY_SIZE } from "../../../assembly/abi.js";
import type { DebugInfo } from "../../symbols/debug-info.js";
import { compileExpression } from "../../symbols/expressions/expression.js";
import { globalValues, localValues } from "../../symbols/expressions/listing.js";
import type { Stopped } from "../../symbols/program.js";
import type { Cursor } from "../../timeline/cursor.js";
import type { Moment } from "../../timeline/moment.js";
import type { Pace } from "../../timeline/pace.js";
import type { MomentState, StackFrame } from "../answers.js";
import { crashStepIn } from "../crash.js";
import type { Investigation } from "../investigation.js";
import { BEFORE, PHASES } from "../probes/clock.js";
import { stoppedOf, storeOf } from "../variables.js";
import { isOwn } from "./lines.js";
import type { Activation } from "./stepper.js";

/** A copy, which no later run changes. */
interface Capture extends Pick<MomentState, "disk" | "traces" | "stack"> {
  stopped: Stopped;
}

/** `level` is the phase at which a line begins. The functions that are inlined into that line have yet to be entered. */
function framesOf(
  debugInfo: DebugInfo,
  { offset, locals }: Activation,
  outside: Stopped,
  level?: number,
): StackFrame[] {
  const stopped = { ...outside, local: (index: number) => locals.bytesOf(index) };
  const scopes = debugInfo.scopesAt(offset);
  const innermost = level === undefined ? undefined : scopes.filter(isOwn).at(-1 - level);
  return scopes.slice(innermost ? scopes.indexOf(innermost) : 0).map((scope) => ({
    site: scope.site,
    isInlined: scope !== scopes.at(-1),
    variables: () => localValues(scope, stopped),
    evaluate: (expression) => compileExpression(expression, debugInfo, scope).evaluate(stopped),
  }));
}

/** Nothing, if the frame ends before that step. */
function captureWithin(
  investigation: Investigation,
  frame: number,
  at: number,
  pace?: Pace,
): Promise<Capture | undefined> {
  const { debugInfo, clock } = investigation.analysis;
  return investigation.withStepper(frame, pace, async (stepper) => {
    let phase = BEFORE;
    const activations = await stepper.walk(frame, clock.tickOf(at), (step) => {
      phase = step % PHASES;
      return step >= at;
    });
    if (!activations) return undefined;
    const { probed, cursor } = stepper;
    const globals = debugInfo.module.globals.map((_, index) => probed.global(index)?.slice());
    const stopped: Stopped = {
      memory: probed.memory.slice(),
      global: (index) => globals[index],
      local: () => undefined,
    };
    const stack = activations.flatMap((activation, index) =>
      framesOf(debugInfo, activation, stopped, index === 0 && phase < BEFORE ? phase : undefined),
    );
    return { stopped, stack, disk: cursor.disk.slice(), traces: [...cursor.traces] };
  });
}

function captureEnd(investigation: Investigation, frame: number, pace?: Pace): Promise<Capture> {
  const { cartridge, recording, replayer } = investigation;
  const capture = (cursor: Cursor): Capture => ({
    stopped: stoppedOf(cartridge, { ...storeOf(cursor), memory: cursor.memory.slice() }),
    stack: [],
    disk: cursor.disk.slice(),
    traces: [...(frame === recording.start ? recording.startTraces : cursor.traces)],
  });
  return replayer.after(frame, capture, pace);
}

export async function stateAt(investigation: Investigation, moment: Moment, pace?: Pace): Promise<MomentState> {
  investigation.check(moment);
  const { recording, debugInfo } = investigation;
  const { frame } = moment;
  const before = frame > recording.start ? (await captureEnd(investigation, frame - 1, pace)).stopped : undefined;
  const crash = await crashStepIn(investigation, frame, pace);
  const at = async (step?: number) =>
    step === undefined ? undefined : captureWithin(investigation, frame, step, pace);
  const within = await at(moment.step);
  const { stopped, stack, disk, traces } =
    within ?? (await at(crash)) ?? (await captureEnd(investigation, frame, pace));
  const hasCrashed = recording.crash?.frame === frame && (!within || moment.step === crash);
  const shown = Math.max(0, stack.findIndex(isOwn));
  const evaluateGlobally = (expression: string) => compileExpression(expression, debugInfo).evaluate(stopped);
  return {
    moment,
    memory: stopped.memory,
    before: before?.memory ?? (recording.origin.state ? stopped.memory : new Uint8Array(MEMORY_SIZE)),
    disk,
    traces,
    stack,
    shown,
    location: stack[shown] && { site: stack[shown].site, stack: stack.map(({ site }) => site) },
    globals() {
      const earlier = new Map(
        before && globalValues(debugInfo, before).map((value) => [value.expression, value.summary]),
      );
      return globalValues(debugInfo, stopped).map((value) =>
        Object.assign(value, { changed: !!before && earlier.get(value.expression) !== value.summary }),
      );
    },
    evaluate: stack[shown]?.evaluate ?? evaluateGlobally,
    evaluateGlobally,
    error: hasCrashed ? recording.crash?.error : undefined,
  };
}
