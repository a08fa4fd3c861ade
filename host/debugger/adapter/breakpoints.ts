// The editor's breakpoints, as it asked for them. They outlast a restart, and are placed afresh in each build.
import type { DebugProtocol } from "@vscode/debugprotocol";
import type { Breakpoint, Watch } from "../../inspect/answers.js";
import { watchOf } from "../../inspect/breakpoints/write.js";
import { inspectorOf } from "../../inspect/inspector.js";
import { ExpressionError } from "../../symbols/expressions/error.js";
import type { Value } from "../../symbols/values/value.js";
import type { Timeline } from "../../timeline/timeline.js";
import type { ChosenBreakpoint } from "../controller/breakpoints.js";
import { Refusal } from "../controller/notices.js";
import { sentence } from "../format.js";
import type { Editor } from "./editor.js";
import type { Sources } from "./sources.js";

/** A breakpoint of the controller's that the editor knows by a number. */
export type EditorsBreakpoint = ChosenBreakpoint & { editorId?: number };

interface Build {
  timeline: Timeline;
  sources: Sources;
}

/** What a `dataId` holds, as JSON. An address means something only in the build that has this hash. */
interface DataId {
  hash: string;
  expression: string;
  write: Watch;
}

interface Wanted {
  editorId: number;
  /** Each request replaces one group: the functions, the values, or the lines of one source. */
  group: string;
  checks: Pick<Breakpoint, "condition" | "count" | "log">;
  /** Throws a `Refusal` if the build has no such place. */
  find(build: Build): ChosenBreakpoint;
}

type Checks = Pick<DebugProtocol.SourceBreakpoint, "condition" | "hitCondition" | "logMessage">;

/** The answer to `dataBreakpointInfo`. */
export function describeData(
  find: () => Value,
  { cartridge }: Timeline,
): DebugProtocol.DataBreakpointInfoResponse["body"] {
  try {
    const value = find();
    const id: DataId = { hash: cartridge.prepared.hash, expression: value.expression, write: watchOf(value) };
    return { dataId: JSON.stringify(id), description: value.expression, accessTypes: ["write"], canPersist: false };
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    return { dataId: null, description: error.message };
  }
}

function readDataId(dataId: string): Partial<DataId> {
  try {
    return JSON.parse(dataId) ?? {};
  } catch {
    return {};
  }
}

export class EditorBreakpoints {
  readonly #editor: Editor;
  #wanted: Wanted[] = [];
  #lastId = 0;

  constructor(editor: Editor) {
    this.#editor = editor;
  }

  /** Each of the three setters returns the numbers that it gave, in order. */
  setLines({ source, lines = [], breakpoints }: DebugProtocol.SetBreakpointsArguments): number[] {
    const group = `source ${source.sourceReference || source.path || source.name}`;
    return this.#set(group, breakpoints ?? lines.map((line) => ({ line })), ({ line }, { sources, timeline }) => {
      const file = sources.fileOf(source);
      if (file !== undefined) return { file, line: this.#editor.lineIn(line) };
      const hasLines = inspectorOf(timeline).files.length > 0;
      throw new Refusal(`the cartridge has no ${hasLines ? "code from this file" : "debug information"}`);
    });
  }

  setFunctions({ breakpoints }: DebugProtocol.SetFunctionBreakpointsArguments): number[] {
    return this.#set("functions", breakpoints, ({ name }) => ({ function: name }));
  }

  setData({ breakpoints }: DebugProtocol.SetDataBreakpointsArguments): number[] {
    return this.#set("data", breakpoints, ({ dataId, accessType }, { timeline }) => {
      const { hash, expression, write } = readDataId(dataId);
      if (accessType && accessType !== "write") throw new Refusal("only a write can be watched");
      if (write && hash === timeline.cartridge.prepared.hash) return { write, expression };
      throw new Refusal("it was set in another build, where the value may have been elsewhere: set it again");
    });
  }

  /** Those that the build has a place for, and what to tell the editor of every one. */
  place(build?: Build): { placed: EditorsBreakpoint[]; answers: DebugProtocol.Breakpoint[] } {
    const placed: EditorsBreakpoint[] = [];
    const answers = this.#wanted.map(({ editorId, checks, find }): DebugProtocol.Breakpoint => {
      if (!build) return { id: editorId, verified: false, reason: "pending", message: "The game has yet to launch." };
      try {
        const breakpoint = { ...find(build), ...checks, isEditors: true, editorId };
        const { site, problem } = inspectorOf(build.timeline).place(breakpoint);
        if (problem !== undefined) throw new Refusal(problem);
        placed.push(breakpoint);
        const { source, line } = build.sources.placeOf(site) ?? {};
        return { id: editorId, verified: true, source, line };
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        return { id: editorId, verified: false, reason: "failed", message: sentence(error.message) };
      }
    });
    return { placed, answers };
  }

  #set<Asked extends Checks & object>(
    group: string,
    asked: Asked[],
    find: (asked: Asked, build: Build) => ChosenBreakpoint,
  ): number[] {
    const added = asked.map((each): Wanted => {
      // Editors send an empty text for a field that was cleared.
      const [condition, count, log] = [each.condition, each.hitCondition, each.logMessage].map(
        (text) => text || undefined,
      );
      return { editorId: ++this.#lastId, group, checks: { condition, count, log }, find: (build) => find(each, build) };
    });
    this.#wanted = [...this.#wanted.filter((each) => each.group !== group), ...added];
    return added.map(({ editorId }) => editorId);
  }
}
