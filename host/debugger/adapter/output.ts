// Prints the game's traces and its log points in the editor's console. Each line is printed once, the first time that
// the playhead passes it, so going back and forwards again repeats nothing.
import type { MomentState } from "../../inspect/answers.js";
import { inspectorOf } from "../../inspect/inspector.js";
import { isSameInput } from "../../replay/input-log.js";
import { compareMoments, type Moment } from "../../timeline/moment.js";
import { paceOf, type WorkOptions } from "../../timeline/pace.js";
import type { Recording } from "../../timeline/recording.js";
import type { ChosenBreakpoint } from "../controller/breakpoints.js";
import type { Parts } from "../controller/parts.js";
import { counted } from "../format.js";
import type { Editor } from "./editor.js";
import type { Sources } from "./sources.js";

/** One move may pass hours of play, and an editor takes seconds to show this many lines. */
const MAX_LINES = 10_000;

interface Line {
  frame: number;
  text: string;
  logPoint?: ChosenBreakpoint;
}

/** An editor sends all of a file's breakpoints again when one changes, so a log point is known by what it says. */
const keyOf = (logPoint: ChosenBreakpoint): string => JSON.stringify({ ...logPoint, id: 0, editorId: 0 });

/** The last frame up to which two recordings play alike. */
function lastShared(a: Recording, b: Recording): number {
  if (a.start !== b.start || `${a.origin.disk}` !== `${b.origin.disk}`) return b.start - 1;
  let frame = a.start;
  while (frame < Math.min(a.end, b.end) && isSameInput(a.inputAt(frame + 1), b.inputAt(frame + 1))) frame++;
  return frame;
}

export class GameOutput {
  readonly #parts: Parts;
  readonly #editor: Editor;
  readonly #sources: Sources;
  #recording: Recording;
  /** The first frame with traces left to print, and how many of them have been. */
  #traced: { frame: number; count: number };
  /** How far each log point has been printed. */
  #logged = new Map<string, Moment>();
  #hasPrinted = false;
  #isLogFull = false;

  constructor(parts: Parts, editor: Editor, sources: Sources) {
    this.#parts = parts;
    this.#editor = editor;
    this.#sources = sources;
    this.#recording = parts.timeline.recording;
    this.#traced = { frame: this.#recording.start, count: 0 };
  }

  /** `traces` are those of the moment's own frame so far. They are not needed at the end of a frame. */
  async printUpTo({ moment, traces }: Pick<MomentState, "moment"> & { traces?: string[] }): Promise<void> {
    this.#followRecording();
    const lines: Line[] = [];
    await this.#parts.jobs.run("Collecting the output", async (options) => {
      await this.#collectLogs(lines, moment, options);
      await this.#collectTraces(lines, moment, traces, options);
    });
    this.#print(lines);
  }

  /** Prints the log points that were added since the game began, for the whole recording. */
  async printNewLogPoints(): Promise<void> {
    if (!this.#hasPrinted) return;
    const lines: Line[] = [];
    await this.#parts.jobs.run("Running the log point", (options) => this.#collectLogs(lines, undefined, options));
    this.#print(lines);
  }

  /** The frames after an edit, or after playing on from the past, are new ones. */
  #followRecording(): void {
    const { recording } = this.#parts.timeline;
    if (recording === this.#recording) return;
    const frame = lastShared(this.#recording, recording);
    this.#recording = recording;
    if (this.#traced.frame > frame) this.#traced = { frame: frame + 1, count: 0 };
    for (const [key, moment] of this.#logged) if (moment.frame > frame) this.#logged.set(key, { frame });
  }

  async #collectLogs(lines: Line[], upTo: Moment | undefined, options: WorkOptions): Promise<void> {
    const { timeline, breakpoints } = this.#parts;
    const { logging } = breakpoints;
    const keys = logging.map(keyOf);
    // Without their numbers, the inspector knows them for the ones that it has already run.
    const asked = keys.map((key) => JSON.parse(key));
    const log = asked.length > 0 ? await inspectorOf(timeline).log(asked, options) : { entries: [], complete: true };
    const stretches = keys.map((key) => {
      const from = this.#logged.get(key);
      const to = from || !this.#hasPrinted ? (upTo ?? from) : { frame: timeline.recording.last };
      return { from, to: (from && to && compareMoments(from, to) > 0 ? from : to) as Moment };
    });
    for (const { moment, breakpoint, text } of log.entries) {
      const { from, to } = stretches[breakpoint];
      if ((from && compareMoments(moment, from) <= 0) || compareMoments(moment, to) > 0) continue;
      lines.push({ frame: moment.frame, text, logPoint: logging[breakpoint] });
    }
    this.#logged = new Map(keys.map((key, index) => [key, stretches[index].to]));
    this.#hasPrinted = true;
    if (!log.complete && !this.#isLogFull)
      this.#editor.say(`Log points end after ${counted(log.entries.length, "hit")}.`);
    this.#isLogFull = !log.complete;
  }

  async #collectTraces(lines: Line[], moment: Moment, soFar: string[] = [], options: WorkOptions): Promise<void> {
    const { recording, replayer } = this.#parts.timeline;
    const add = (frame: number, traces: readonly string[]): void => {
      const printed = frame === this.#traced.frame ? this.#traced.count : 0;
      if (frame < this.#traced.frame || traces.length <= printed) return;
      for (const text of traces.slice(printed)) lines.push({ frame, text });
      this.#traced = { frame, count: traces.length };
    };
    const lastWhole = moment.frame - Number(moment.step !== undefined);
    if (lastWhole >= recording.start) add(recording.start, recording.startTraces);
    // The recording keeps only its latest traces, so the frames are run again, if it has any in this stretch or later.
    if ((recording.traces.lines.at(-1)?.frame ?? -Infinity) >= this.#traced.frame) {
      await replayer.visit(this.#traced.frame, lastWhole, ({ frame, traces }) => add(frame, traces), paceOf(options));
    }
    if (lastWhole >= this.#traced.frame) this.#traced = { frame: lastWhole + 1, count: 0 };
    if (moment.step !== undefined) add(moment.frame, soFar);
  }

  #print(lines: Line[]): void {
    const inspector = inspectorOf(this.#parts.timeline);
    const shown = lines.sort((a, b) => a.frame - b.frame).slice(-MAX_LINES);
    const logPoints = [...new Set(shown.map(({ logPoint }) => logPoint))];
    const places = new Map(logPoints.map((each) => [each, each && this.#sources.placeOf(inspector.place(each).site)]));
    if (shown.length < lines.length)
      this.#editor.say(`Left out: ${counted(lines.length - shown.length, "earlier line")}.`);
    for (const { text, logPoint } of shown) {
      const category = logPoint ? "console" : "stdout";
      this.#editor.send("output", { category, output: `${text}\n`, ...places.get(logPoint) });
    }
  }
}
