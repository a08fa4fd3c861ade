// The debugger with no face. It holds what the user has chosen, drives the timeline, and says what came of it. The
// page's panels show what it holds and call its actions; it has no DOM, so a test or an editor can do the same.
//
// `createController(timeline, host)` makes the parts, each from only the parts that it needs. Their state is in
// signals, so a panel that reads it is drawn again when it changes. The other files here are actions on those parts.
// Position, undo and redo are the timeline's, and facts about the game are the inspector's: nothing here copies them.
import { effect } from "@preact/signals-core";
import { inspectorOf } from "../../inspect/inspector.js";
import { describeStackOverflow } from "../../inspect/stack-overflow.js";
import type { Cartridge } from "../../timeline/cartridge.js";
import { compareMoments } from "../../timeline/moment.js";
import { paceOf } from "../../timeline/pace.js";
import type { Timeline } from "../../timeline/timeline.js";
import { findWritesAgain, moveLineBreakpoints } from "./breaking.js";
import { Breakpoints } from "./breakpoints.js";
import { Builds } from "./builds.js";
import type { DebuggerHost } from "./host.js";
import { Jobs } from "./jobs.js";
import { stopLivePlayAtHits } from "./live-stops.js";
import { Notices } from "./notices.js";
import type { Parts } from "./parts.js";
import { Shown } from "./shown.js";
import { Stepping } from "./stepping.js";
import { Transport } from "./transport.js";
import { DebuggerView } from "./view.js";
import { findWatchAgain, goToPlace } from "./watching.js";

export interface Controller extends Parts {
  readonly builds: Builds;
  readonly stepping: Stepping;
  /** The cartridge that the debugger was opened with. */
  readonly firstCartridge: Cartridge;
  /** Stops all work, and lets go of the timeline. */
  dispose(): void;
}

export function createController(timeline: Timeline, host: DebuggerHost): Controller {
  const view = new DebuggerView();
  const notices = new Notices(host.reportFault);
  const jobs = new Jobs(notices);
  const shown = new Shown(timeline, host.controls.now);
  const transport = new Transport({ timeline, host, shown, jobs, notices });
  const parts = { timeline, host, view, shown, notices, jobs, transport, breakpoints: new Breakpoints() };
  const endings = [followTimeline(parts), watchStack(parts), stopLivePlayAtHits(parts), () => transport.stop()];
  return {
    ...parts,
    builds: new Builds(parts),
    stepping: new Stepping(parts),
    firstCartridge: timeline.cartridge,
    dispose() {
      for (const end of endings) end();
    },
  };
}

/** Keeps the view true to the timeline. Returns the function that ends this. */
function followTimeline(parts: Parts): () => void {
  const { timeline, view, shown, notices, jobs } = parts;
  let { cartridge, revision, frame, moment } = timeline;
  let inspector = inspectorOf(timeline);
  let catchingUp = new AbortController();

  /** Frames that were loaded or edited have to run once, for their costs, their traces and any crash. */
  function catchUp(): void {
    const { replayer, recording } = timeline;
    catchingUp.abort();
    catchingUp = new AbortController();
    if (recording.played >= recording.last) return;
    const job = jobs.run("Running the recording", (options) => replayer.catchUp(paceOf(options)), catchingUp);
    void job.then(() => shown.refresh());
  }

  function warn(): void {
    const { warnings: all, files } = inspectorOf(timeline);
    // DWARF alone takes a debug build past the limit of a release, which is no news on each save.
    const hasDwarf = files.length > 0 && !timeline.cartridge.sourceMap;
    const warnings = all.filter((text) => !(hasDwarf && text.includes("over 64 KiB")));
    if (warnings.length > 0) notices.refuse(warnings.join("; "));
  }

  warn();
  catchUp();
  return timeline.listen(() => {
    const hasMoved = timeline.frame !== frame || timeline.revision !== revision;
    const { stop, cause, stackFrame, cursor } = view.current;
    const isOtherMoment = hasMoved || compareMoments(timeline.moment, moment) !== 0;
    if (isOtherMoment && (stop || cause || stackFrame !== undefined)) {
      view.set({ stop: undefined, cause: undefined, stackFrame: undefined });
    }
    if (isOtherMoment && cursor && (timeline.moment.step !== undefined || timeline.error))
      view.set({ cursor: undefined });
    // A place belongs to one frame. At a crash, the failing line matters more than a pixel that was picked before it.
    if (hasMoved && view.current.place) view.set({ place: undefined });
    if (hasMoved && timeline.error) view.set({ pixel: undefined, side: undefined });
    if (timeline.revision !== revision) catchUp();
    if (timeline.cartridge !== cartridge) {
      warn();
      void findWatchAgain(parts);
      void findWritesAgain(parts);
      moveLineBreakpoints(parts, inspector);
    }
    inspector = inspectorOf(timeline);
    ({ cartridge, revision, frame, moment } = timeline);
    shown.follow();
  });
}

/** Looks for a stack that has grown over the screen, and says so once for each build. */
function watchStack(parts: Parts): () => void {
  const { shown, notices } = parts;
  const stop = new AbortController();
  let warnedOf: Cartridge | undefined;
  let isLooking = false;

  async function look(): Promise<void> {
    const { inspector, recording } = shown.current;
    const { cartridge } = recording.origin;
    if (isLooking || warnedOf === cartridge) return;
    isLooking = true;
    const { last } = recording;
    const found = await inspector.stackOverflow({ signal: stop.signal });
    isLooking = false;
    if (!found) return shown.current.recording === recording && recording.last === last ? undefined : look();
    warnedOf = cartridge;
    const place = { location: { site: found.site, stack: [found.site] }, reason: "overflowed the stack" };
    notices.refuse(describeStackOverflow(found), {
      label: "Go there",
      run: () => goToPlace(parts, found.frame, place),
    });
  }

  const end = effect(() => void look().catch((error) => stop.signal.aborted || notices.report(error)));
  return () => {
    end();
    stop.abort();
  };
}
