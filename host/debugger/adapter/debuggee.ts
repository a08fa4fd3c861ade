// One launch of a game, as the editor drives it: it is running or stopped, and each move ends in a `stopped` event.
//
// "Running" is a search of the recording or, past its end, live play in the page. Moves and the page's reports take
// turns, so the playhead has one user at a time.
import { effect } from "@preact/signals-core";
import type { Direction, Stride } from "../../inspect/answers.js";
import { inspectorOf } from "../../inspect/inspector.js";
import { Turns } from "../../inspect/turns.js";
import { compareMoments } from "../../timeline/moment.js";
import type { Timeline } from "../../timeline/timeline.js";
import type { ChosenBreakpoint } from "../controller/breakpoints.js";
import type { Controller } from "../controller/controller.js";
import type { Move, Report } from "../editor-messages.js";
import { sentence } from "../format.js";
import { type Editor, THREAD_ID } from "./editor.js";
import { createHeadlessController } from "./headless.js";
import type { Launched } from "./host.js";
import { GameOutput } from "./output.js";
import { PageFollower } from "./page-follower.js";
import type { PageLink, PageListener } from "./page-link.js";
import { Progress } from "./progress.js";
import type { LaunchSettings } from "./settings.js";
import { Sources } from "./sources.js";
import { type Arrival, describeArrival } from "./stop-reasons.js";
import { StoppedView } from "./stopped-view.js";

/** Where a move of the adapter's own ends: at a stop, or by handing the page a move whose report brings the stop. */
type Ending = Arrival | { handOver: Move } | undefined;

export class Debuggee implements PageListener {
  readonly sources: Sources;
  readonly progress: Progress;
  /** Undefined while it runs. */
  stopped?: StoppedView;
  readonly #editor: Editor;
  readonly #settings: LaunchSettings;
  readonly #controller: Controller;
  readonly #output: GameOutput;
  readonly #page?: PageFollower;
  readonly #turns = new Turns();
  readonly #stopNoticing: () => void;
  /** What a page that connects now should do. */
  #pageMove?: Move;
  /** The revision at which it stopped. */
  #revision = 0;
  #isPauseWanted = false;
  #isDisposed = false;

  constructor(
    readonly timeline: Timeline,
    {
      editor,
      settings,
      launched,
      link,
    }: { editor: Editor; settings: LaunchSettings; launched: Launched; link?: PageLink },
  ) {
    const controller = createHeadlessController(timeline);
    this.#editor = editor;
    this.#settings = settings;
    this.#controller = controller;
    this.sources = new Sources(editor, inspectorOf(timeline).files, launched);
    this.progress = new Progress(editor, controller.jobs);
    this.#output = new GameOutput(controller, editor, this.sources);
    this.#page = link && new PageFollower(controller, link);
    link?.listen(this);
    // The other notices speak of the page's keys and panels.
    this.#stopNoticing = effect(() => {
      const notice = controller.notices.current;
      if (notice?.isError) editor.say(sentence(notice.text));
    });
  }

  setBreakpoints(breakpoints: ChosenBreakpoint[]): void {
    this.#controller.breakpoints.replace(({ isEditors }) => !!isEditors, this.#settings.noDebug ? [] : breakpoints);
    this.#page?.order();
    this.#inTurn(() => this.#output.printNewLogPoints());
  }

  /** Runs from before the game's first instruction. */
  begin(): void {
    const { stopOnEntry, noDebug } = this.#settings;
    this.#move(async () => {
      await this.timeline.seek({ frame: this.timeline.recording.start, step: 0 });
      return stopOnEntry && !noDebug ? this.#goToEntry() : this.#continue("forwards");
    });
  }

  continue(direction: Direction): void {
    this.#move(() => this.#continue(direction));
  }

  step(stride: Stride, direction: Direction): void {
    this.#move(async () => {
      const outcome = await this.#controller.stepping.step(stride, direction);
      if (outcome !== "nowhere") return outcome;
      if (direction === "backwards") return "entry";
      return this.#page && !this.timeline.error ? { handOver: { kind: "stepPastEnd" } } : "end";
    });
  }

  /** A search that is cut short leaves the playhead where it began. */
  pause(): void {
    const wasStopped = this.stopped !== undefined;
    this.#isPauseWanted = true;
    this.#controller.jobs.cancel();
    this.#inTurn(async () => {
      // The move that was cut short has said so itself.
      if (this.stopped && !wasStopped) return;
      if (this.#page?.isConnected && !this.stopped) this.#orderPage({ kind: "pause" });
      else await this.#stop("pause");
    });
  }

  pageOpened(): void {
    this.#inTurn(async () => this.#page?.order(this.#pageMove, { withRecording: true }));
  }

  pageReported(report: Report): void {
    this.#inTurn(async () => {
      if (!(await this.#page?.follow(report)) || !this.#pageMove) return;
      const { moment, revision } = this.timeline;
      const { stopped } = this;
      const isUnmoved = stopped && revision === this.#revision && compareMoments(stopped.state.moment, moment) === 0;
      if (isUnmoved && !report.isRunning) return this.#output.printNewLogPoints();
      this.stopped = undefined;
      if (stopped) this.#editor.send("continued", { threadId: THREAD_ID, allThreadsContinued: true });
      if (!report.isRunning) return this.#stop(report.stop ?? "pause", { isPageThere: true });
      this.#pageMove = { kind: "play" };
      await this.#output.printUpTo({ moment });
    });
  }

  pageClosed(): void {
    this.#inTurn(async () => {
      if (!this.stopped && this.#pageMove && !this.#page?.isConnected) await this.#stop("pause");
    });
  }

  dispose(): void {
    this.#isDisposed = true;
    this.#stopNoticing();
    this.progress.dispose();
    this.#controller.dispose();
  }

  async #continue(direction: Direction): Promise<Ending> {
    const { stepping, transport } = this.#controller;
    const outcome = await stepping.continue(direction);
    if (outcome !== "nowhere") return outcome;
    if (direction === "backwards") return this.#goToEntry();
    // Running to the end may find a crash on the way, so the playhead says whether it got there.
    await transport.seek(this.timeline.recording.last);
    const { moment, recording, error } = this.timeline;
    if (compareMoments(moment, { frame: recording.last }) !== 0) return undefined;
    return this.#page && !error ? { handOver: { kind: "play" } } : "end";
  }

  async #goToEntry(): Promise<Ending> {
    const { jobs } = this.#controller;
    const start = { frame: this.timeline.recording.start, step: 0 };
    const isThere = await jobs.run("Finding the first line", async (options) => {
      const first = await inspectorOf(this.timeline).stepFrom(start, "in", "forwards", options);
      await this.timeline.seek(first ?? start.frame, options);
    });
    return isThere ? "entry" : undefined;
  }

  #move(find: () => Promise<Ending>): void {
    this.stopped = undefined;
    this.#isPauseWanted = false;
    this.#inTurn(async () => {
      this.stopped = undefined;
      const ending = this.#isPauseWanted ? undefined : await find();
      if (typeof ending !== "object" || !("handOver" in ending)) return this.#stop(ending ?? "pause");
      this.#orderPage(ending.handOver);
      await this.#output.printUpTo({ moment: this.timeline.moment });
    });
  }

  async #stop(arrival: Arrival, { isPageThere = false } = {}): Promise<void> {
    const { moment, revision } = this.timeline;
    const stop = typeof arrival === "object" ? arrival : undefined;
    if (this.#isDisposed) return;
    this.#pageMove = { kind: "show", moment, stop };
    if (!isPageThere) this.#orderPage(this.#pageMove);
    const state = await inspectorOf(this.timeline).stateAt(moment);
    await this.#output.printUpTo(state);
    if (this.#isDisposed) return;
    if (stop?.hit?.error) this.#editor.say(sentence(`it stopped because the condition failed: ${stop.hit.error}`));
    if (state.error) this.#editor.send("output", { category: "stderr", output: `${sentence(state.error.message)}\n` });
    if (this.#settings.noDebug && !this.#page) return this.#editor.send("terminated");
    this.stopped = new StoppedView(this.sources, state, stop);
    this.#revision = revision;
    this.#editor.send("stopped", { ...describeArrival(arrival, state), threadId: THREAD_ID, allThreadsStopped: true });
  }

  #orderPage(move: Move): void {
    this.#pageMove = move;
    this.#page?.order(move);
  }

  #inTurn(job: () => Promise<unknown>): void {
    void this.#turns
      .take(async () => this.#isDisposed || job())
      .catch((error) => this.#controller.notices.report(error));
  }
}
