// What the editor sees of one moment: the stack, the scopes, and values as trees. The numbers that it hands out last
// only as long as it does, so one from an earlier stop is refused and never answered from the wrong moment.
import type { DebugProtocol } from "@vscode/debugprotocol";
import type { MomentState, StackFrame } from "../../inspect/answers.js";
import { ExpressionError } from "../../symbols/expressions/error.js";
import type { Value } from "../../symbols/values/value.js";
import { Refusal } from "../controller/notices.js";
import type { Stop } from "../controller/view.js";
import { frameName, sitePath } from "../format.js";
import type { Sources } from "./sources.js";

/** A scope or a value. */
interface Container extends Pick<Value, "childCount" | "isIndexed" | "children"> {
  /** The children that the editor has been sent, by name. */
  sent: Map<string, Value>;
}

type Described = Pick<DebugProtocol.Variable, "type" | "variablesReference" | "namedVariables" | "indexedVariables">;

let lastHandle = 0;

function hold<Held>(handles: Map<number, Held>, held: Held): number {
  handles.set(++lastHandle, held);
  return lastHandle;
}

function held<Held>(handles: Map<number, Held>, handle: number, what: string): Held {
  if (!handles.has(handle)) throw new Refusal(`there is no ${what} ${handle} at this stop`);
  return handles.get(handle) as Held;
}

export class StoppedView {
  readonly #sources: Sources;
  /** Between frames nothing is running. An editor shows no variables without a stack frame, so it gets an empty one. */
  readonly #frames = new Map<number, StackFrame | undefined>();
  readonly #containers = new Map<number, Container>();

  constructor(
    sources: Sources,
    readonly state: MomentState,
    stop?: Stop,
  ) {
    this.#sources = sources;
    // An editor opens the first frame. That is the game's own line, unless a breakpoint was set within a library.
    const isAskedFor = stop?.breakpoint && !("write" in stop.breakpoint);
    const stack = state.stack.slice(isAskedFor ? 0 : state.shown);
    for (const frame of stack.length > 0 ? stack : [undefined]) hold(this.#frames, frame);
  }

  stackTrace({ startFrame = 0, levels }: DebugProtocol.StackTraceArguments): DebugProtocol.StackTraceResponse["body"] {
    const frames = [...this.#frames].slice(startFrame, levels ? startFrame + levels : undefined);
    const stackFrames = frames.map(([id, frame]): DebugProtocol.StackFrame => {
      const place = this.#sources.placeOf(frame?.site) ?? { line: 0, column: 0 };
      if (!frame) return { id, name: `end of ${frameName(this.state.moment.frame)}`, ...place };
      const isOwn = frame.site.source?.library === false;
      return { id, name: frame.site.function, ...place, presentationHint: isOwn ? "normal" : "subtle" };
    });
    return { stackFrames, totalFrames: this.#frames.size };
  }

  scopes({ frameId }: DebugProtocol.ScopesArguments): DebugProtocol.ScopesResponse["body"] {
    const frame = held(this.#frames, frameId, "stack frame");
    const globals = this.state.globals();
    const [own, libraries] = [globals.filter(({ library }) => !library), globals.filter(({ library }) => library)];
    const scopes: DebugProtocol.Scope[] = [this.#scope("Globals", own)];
    if (frame) scopes.unshift({ ...this.#scope("Locals", frame.variables()), presentationHint: "locals" });
    // An editor leaves an expensive scope closed.
    if (libraries.length > 0) scopes.push({ ...this.#scope("Library globals", libraries), expensive: true });
    return { scopes };
  }

  variables(request: DebugProtocol.VariablesArguments): DebugProtocol.VariablesResponse["body"] {
    const { variablesReference, filter, start = 0, count } = request;
    const container = held(this.#containers, variablesReference, "variable");
    if (filter && filter !== (container.isIndexed ? "indexed" : "named")) return { variables: [] };
    const variables = container.children(Math.max(start, 0), count || container.childCount).map((value) => {
      container.sent.set(value.name, value);
      return { name: value.name, value: value.summary, evaluateName: value.expression, ...this.#describe(value) };
    });
    return { variables };
  }

  evaluate({ expression, frameId }: DebugProtocol.EvaluateArguments): DebugProtocol.EvaluateResponse["body"] {
    const value = this.#valueOf(expression, frameId);
    return { result: value.summary, ...this.#describe(value) };
  }

  /** The value that `dataBreakpointInfo` asks about. */
  find({ variablesReference, name, frameId }: DebugProtocol.DataBreakpointInfoArguments): Value {
    if (!variablesReference) return this.#valueOf(name, frameId);
    const { sent, children, childCount } = held(this.#containers, variablesReference, "variable");
    const value = sent.get(name) ?? children(0, childCount).find((child) => child.name === name);
    if (!value) throw new ExpressionError(`there is no ${name} there`);
    return value;
  }

  exceptionInfo(): DebugProtocol.ExceptionInfoResponse["body"] {
    const { error, stack } = this.state;
    if (!error) throw new Refusal("the game has not crashed here");
    const stackTrace = stack.map(({ site }) => `in ${sitePath(site)}`).join("\n");
    const details = { message: error.cause, typeName: error.kind, stackTrace };
    return { exceptionId: error.kind, description: error.message, breakMode: "always", details };
  }

  #valueOf(expression: string, frameId?: number): Value {
    const frame = frameId === undefined ? undefined : held(this.#frames, frameId, "stack frame");
    return frame ? frame.evaluate(expression) : this.state.evaluateGlobally(expression);
  }

  #scope(name: string, values: Value[]): DebugProtocol.Scope {
    const children = (start = 0, count = values.length) => values.slice(start, start + count);
    const container = { childCount: values.length, isIndexed: false, children, sent: new Map() };
    return {
      name,
      variablesReference: hold(this.#containers, container),
      namedVariables: values.length,
      expensive: false,
    };
  }

  #describe({ type, childCount, isIndexed, children }: Value): Described {
    if (childCount === 0) return { type, variablesReference: 0 };
    const variablesReference = hold(this.#containers, { childCount, isIndexed, children, sent: new Map() });
    return { type, variablesReference, [isIndexed ? "indexedVariables" : "namedVariables"]: childCount };
  }
}
