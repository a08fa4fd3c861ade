// What the adapter does for each of the protocol's requests, and the capabilities that say so.
import type { DebugProtocol as Dap } from "@vscode/debugprotocol";
import type { Direction, Stride } from "../../inspect/answers.js";
import { inspectorOf } from "../../inspect/inspector.js";
import { Refusal } from "../controller/notices.js";
import { describeData } from "./breakpoints.js";
import type { Debuggee } from "./debuggee.js";
import { type Editor, THREAD_ID } from "./editor.js";
import type { EditorSession } from "./session.js";
import type { StoppedView } from "./stopped-view.js";

const CAPABILITIES: Dap.Capabilities = {
  supportsConfigurationDoneRequest: true,
  supportsStepBack: true,
  supportsRestartRequest: true,
  supportsCancelRequest: true,
  supportsFunctionBreakpoints: true,
  supportsDataBreakpoints: true,
  supportsConditionalBreakpoints: true,
  supportsHitConditionalBreakpoints: true,
  supportsLogPoints: true,
  supportsBreakpointLocationsRequest: true,
  supportsEvaluateForHovers: true,
  supportsExceptionInfoRequest: true,
  supportsDelayedStackTraceLoading: true,
};

/** The request needs a stopped game, and the editor may ask again once there is one. */
export class NotStopped extends Refusal {}

export interface Exchange {
  /** Aborts if the editor cancels the request. */
  signal: AbortSignal;
  /** The protocol wants a response to come before the events that follow from its request. */
  afterResponse(action: () => void): void;
}

/** It returns the response's body. Each handler states the type of its own arguments. */
export type Handler = (request: never, exchange: Exchange) => unknown;

/** `announceReady` tells the editor to send its breakpoints. */
export function requestHandlers(
  editor: Editor,
  session: EditorSession,
  announceReady: () => void,
): Record<string, Handler> {
  function stopped(): StoppedView {
    const view = session.launched.stopped;
    if (!view) throw new NotStopped("the game is running: pause it first");
    return view;
  }

  const move =
    (make: (debuggee: Debuggee) => void, body?: object): Handler =>
    (_, { afterResponse, signal }) => {
      const debuggee = session.launched;
      stopped();
      afterResponse(() => make(debuggee));
      signal.addEventListener("abort", () => debuggee.stopped || debuggee.pause());
      return body;
    };
  const step = (stride: Stride, direction: Direction) => move((debuggee) => debuggee.step(stride, direction));

  function answersFor(ids: number[]): Dap.SetBreakpointsResponse["body"] {
    return { breakpoints: session.placeBreakpoints().filter(({ id }) => ids.includes(id as number)) };
  }

  return {
    initialize(request: Dap.InitializeRequestArguments) {
      const { pathFormat = "path" } = request;
      if (!["path", "uri"].includes(pathFormat))
        throw new Refusal(`pathFormat is "path" or "uri", not "${pathFormat}"`);
      editor.traits = request;
      return CAPABILITIES;
    },
    async launch(request: Dap.LaunchRequestArguments, { signal, afterResponse }) {
      if (session.debuggee) throw new Refusal("a game is already launched: restart it, or start another session");
      await session.launch(request, signal);
      announceReady();
      afterResponse(() => session.begin());
    },
    attach() {
      throw new Refusal('a game cannot be attached to: use "request": "launch"');
    },
    async restart(request: Dap.RestartArguments, { signal, afterResponse }) {
      const wasStopped = session.launched.stopped;
      await session.launch(request.arguments, signal);
      if (wasStopped) editor.send("continued", { threadId: THREAD_ID, allThreadsContinued: true });
      afterResponse(() => session.begin());
    },
    configurationDone: (_, { afterResponse }) => afterResponse(() => session.begin({ isConfigured: true })),

    setBreakpoints: (request: Dap.SetBreakpointsArguments) => answersFor(session.breakpoints.setLines(request)),
    setFunctionBreakpoints: (request: Dap.SetFunctionBreakpointsArguments) =>
      answersFor(session.breakpoints.setFunctions(request)),
    setDataBreakpoints: (request: Dap.SetDataBreakpointsArguments) => answersFor(session.breakpoints.setData(request)),
    // A crash always stops, since nothing can follow it. Some editors send this though there are no filters to choose.
    setExceptionBreakpoints() {},
    dataBreakpointInfo: (request: Dap.DataBreakpointInfoArguments) =>
      describeData(() => stopped().find(request), session.launched.timeline),
    breakpointLocations({ source, line, endLine = line }: Dap.BreakpointLocationsArguments) {
      const { debuggee } = session;
      const file = debuggee?.sources.fileOf(source);
      const lines = debuggee && file ? inspectorOf(debuggee.timeline).breakableLines(file) : [];
      const within = lines.map((each) => editor.lineOut(each)).filter((each) => each >= line && each <= endLine);
      return { breakpoints: within.map((each) => ({ line: each })) };
    },

    continue: move((debuggee) => debuggee.continue("forwards"), { allThreadsContinued: true }),
    reverseContinue: move((debuggee) => debuggee.continue("backwards")),
    next: step("over", "forwards"),
    stepIn: step("in", "forwards"),
    stepOut: step("out", "forwards"),
    stepBack: step("over", "backwards"),
    pause(_, { afterResponse }) {
      const debuggee = session.launched;
      afterResponse(() => debuggee.pause());
    },

    threads: () => ({ threads: [{ id: THREAD_ID, name: session.debuggee?.timeline.cartridge.name ?? "game" }] }),
    stackTrace: (request: Dap.StackTraceArguments) => stopped().stackTrace(request),
    scopes: (request: Dap.ScopesArguments) => stopped().scopes(request),
    variables: (request: Dap.VariablesArguments) => stopped().variables(request),
    evaluate: (request: Dap.EvaluateArguments) => stopped().evaluate(request),
    exceptionInfo: () => stopped().exceptionInfo(),
    source: ({ source, sourceReference }: Dap.SourceArguments) => ({
      content: session.launched.sources.textOf({ sourceReference, ...source }),
    }),
  };
}
