// The debugger in an editor: it speaks the Debug Adapter Protocol on a pair of streams.
//
// `runAdapter(input, output, host)` serves one session, and resolves when the editor disconnects or closes its end. This
// file carries requests to the table in requests.ts, one at a time. session.ts launches the game, and debuggee.ts moves
// it with a controller of its own, so a replay needs no browser. For live play, the page runs a second controller on the
// same recording: see ../editor-messages.ts. Files, the compiler and the web server come from the `AdapterHost`.
import type { Readable, Writable } from "node:stream";
import { DebugSession, Event, Response } from "@vscode/debugadapter";
import type { DebugProtocol } from "@vscode/debugprotocol";
import { Turns } from "../../inspect/turns.js";
import { Refusal } from "../controller/notices.js";
import { Editor } from "./editor.js";
import type { AdapterHost } from "./host.js";
import { type Handler, NotStopped, requestHandlers } from "./requests.js";
import { EditorSession } from "./session.js";

/**
 * Breakpoints are asked for once the game is loaded, so that their answers are final. The protocol also lets an editor
 * hold its launch until it has been asked, and one that is silent for this long is taken to be doing that.
 */
const LAUNCH_WAIT_MS = 1000;

/** The editor shows the user a failure of these. Others fail quietly, as a hover over a keyword should. */
const LOUD_REQUESTS = ["launch", "attach", "restart"];

/** The library frames the messages. Its own dispatch refuses paths that are URIs, and cannot wait for an answer. */
class Adapter extends DebugSession {
  readonly #session: EditorSession;
  readonly #handlers: Map<string, Handler>;
  readonly #turns = new Turns();
  /** The requests that `cancel` can reach: those that have no response yet, and the last move. */
  readonly #cancels = new Map<number, AbortController>();
  #lastMove = 0;
  #launchWait?: NodeJS.Timeout;
  #isReady = false;

  constructor(
    host: AdapterHost,
    readonly onEnd: () => void,
  ) {
    super();
    const editor = new Editor((event, body) => this.sendEvent(new Event(event, body)));
    this.#session = new EditorSession(editor, host);
    this.#handlers = new Map(Object.entries(requestHandlers(editor, this.#session, () => this.#announceReady())));
    this.on("error", ({ body }: DebugProtocol.Event) => {
      console.error(`cartwheel: the editor's messages cannot be followed. ${body}`);
      process.exitCode = 2;
    });
  }

  /** The library calls this when a stream closes or fails. */
  override shutdown(): void {
    void this.#turns.take(() => this.#end());
  }

  protected override dispatchRequest(request: DebugProtocol.Request): void {
    const { command, seq } = request;
    const cancel = new AbortController();
    this.#cancels.set(seq, cancel);
    if (command === "initialize") this.#launchWait ??= setTimeout(() => this.#announceReady(), LAUNCH_WAIT_MS);
    if (command === "launch") clearTimeout(this.#launchWait);
    if (command === "cancel") {
      void this.#answer(request, cancel.signal, (wanted: DebugProtocol.CancelArguments) => this.#cancel(wanted));
    } else if (command === "disconnect") {
      for (const [other, each] of this.#cancels) if (other !== seq && other !== this.#lastMove) each.abort();
      void this.#turns.take(() => this.#answer(request, cancel.signal, () => this.#session.end()));
      this.shutdown();
    } else {
      void this.#turns.take(() => this.#answer(request, cancel.signal, this.#handlers.get(command)));
    }
  }

  async #answer(request: DebugProtocol.Request, signal: AbortSignal, handler?: Handler): Promise<void> {
    const response: DebugProtocol.Response = new Response(request);
    let sequel: (() => void) | undefined;
    try {
      signal.throwIfAborted();
      if (!handler) throw new Refusal(`Cartwheel does not support the request "${request.command}"`);
      const afterResponse = (action: () => void): void => {
        sequel = action;
      };
      response.body = await handler((request.arguments ?? {}) as never, { signal, afterResponse });
    } catch (error) {
      const format = signal.aborted ? "cancelled" : (error as Error).message;
      const showUser = !signal.aborted && LOUD_REQUESTS.includes(request.command);
      response.success = false;
      response.message = error instanceof NotStopped ? "notStopped" : format;
      response.body = { error: { id: 1, format, showUser } };
    }
    this.sendResponse(response);
    this.#cancels.delete(sequel ? this.#lastMove : request.seq);
    if (sequel) this.#lastMove = request.seq;
    sequel?.();
  }

  #cancel({ requestId, progressId }: DebugProtocol.CancelArguments): void {
    if (requestId !== undefined) this.#cancels.get(requestId)?.abort();
    if (progressId !== undefined) this.#session.debuggee?.progress.cancel(progressId);
  }

  #announceReady(): void {
    if (!this.#isReady) this.sendEvent(new Event("initialized"));
    this.#isReady = true;
  }

  async #end(): Promise<void> {
    clearTimeout(this.#launchWait);
    await this.#session.end();
    this.onEnd();
  }
}

export function runAdapter(input: Readable, output: Writable, host: AdapterHost): Promise<void> {
  return new Promise((resolve) => {
    const adapter = new Adapter(host, resolve);
    adapter.start(input, output);
    // A file ends without closing.
    input.on("end", () => adapter.shutdown());
  });
}
