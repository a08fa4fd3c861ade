// What `cartwheel explore` hands over: its files, its words for a terminal, and its JSON.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { type Coverage, functionShare, lineShare, missedRanges } from "../explore/coverage.js";
import type { Exploration } from "../explore/explore.js";
import { formatLcov } from "../explore/lcov.js";
import { formatPage } from "../explore/page.js";
import { counted, crashNotes, describeCost, describeCoverage, describeCrashCount } from "../explore/summary.js";
import { planFolder } from "../files/folder.js";
import { guardOutputs, type NamedPath } from "../files/guard.js";
import type { Changes } from "../files/write.js";
import type { Replay } from "../replay/replay.js";
import { formatReplay } from "../replay/text.js";
import { shellWord } from "./output.js";

const MANIFEST = ".cartwheel-explore";
const [PAGE, LCOV, COSTLIEST] = ["index.html", "lcov.info", "costliest.replay"];
const CRASH_NAME = /^crash-\d+\.replay$/;
/** The terminal lists no more functions than this, nor more ranges of a file. The page has them all. */
const MAX_LISTED = 12;

/** Refuses, before a search has taken its time, a folder in which the report would replace an input or a user's file. */
export function guardReport(folder: string, inputs: NamedPath[]): void {
  guardOutputs([{ path: folder, role: "the output of --out", isFolder: true }], inputs);
  const crashes = existsSync(folder) ? readdirSync(folder).filter((name) => CRASH_NAME.test(name)) : [];
  const names = [PAGE, LCOV, COSTLIEST, ...crashes];
  guardOutputs(
    names.map((name) => ({ path: join(folder, name), role: "a file of the report" })),
    inputs,
  );
  planFolder(folder, Object.fromEntries(names.map((name) => [name, ""])), { manifest: MANIFEST });
}

function listed(items: string[]): string {
  const rest = items.length - MAX_LISTED;
  return items.slice(0, MAX_LISTED).join(", ") + (rest > 0 ? `, and ${rest} more` : "");
}

function coverageLines(coverage: Coverage): string[] {
  const functions = coverage.functions.filter(({ isReached }) => !isReached).map(({ name }) => name);
  const files = coverage.files.flatMap((file) => {
    const ranges = missedRanges(file).map(([first, last]) => (first === last ? `${first}` : `${first}-${last}`));
    return ranges.length > 0 ? `  ${file.name}: ${listed(ranges)}` : [];
  });
  return [
    `It ${describeCoverage(coverage)}.`,
    ...(functions.length > 0 ? ["Functions that never ran:", `  ${listed(functions)}`] : []),
    ...(files.length > 0 ? ["Lines that never ran:", ...files] : []),
  ];
}

export class Report {
  readonly #exploration: Exploration;
  readonly #cart: string;
  readonly #folder: string;
  readonly #names = new Map<Replay, string>();

  /** `cart` is as the user typed it. */
  constructor(exploration: Exploration, cart: string, folder: string) {
    [this.#exploration, this.#cart, this.#folder] = [exploration, cart, folder];
    const { crashes, costliest } = exploration;
    for (const [index, { replay }] of crashes.entries()) this.#names.set(replay, `crash-${index + 1}.replay`);
    if (costliest) this.#names.set(costliest.replay, COSTLIEST);
  }

  /** For `writeFiles`. They also remove what is left of an earlier report. */
  changes(title: string): Changes {
    const files = {
      ...Object.fromEntries(Array.from(this.#names, ([replay, name]) => [name, formatReplay(replay)])),
      [LCOV]: formatLcov(this.#exploration.coverage, this.#cart),
      [PAGE]: formatPage(title, this.#exploration, (replay) => this.#fileOf(replay)),
    };
    return planFolder(this.#folder, files, { manifest: MANIFEST }).changes;
  }

  toString(): string {
    const { frames, seed, crashes, costliest, coverage } = this.#exploration;
    const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`);
    const paragraphs = [
      coverageLines(coverage),
      ...(costliest ? [[describeCost(costliest), ...indented([this.#fileOf(costliest.replay).command])]] : []),
      ...crashes.map((crash) => [
        `It ${crash.error.message}`,
        ...indented([...crashNotes(crash), this.#fileOf(crash.replay).command]),
      ]),
      [
        `Found ${describeCrashCount(crashes.length)} in ${counted(frames, "frame")}, with seed ${seed}.`,
        `The report is ${join(this.#folder, PAGE)}`,
      ],
    ];
    return paragraphs.map((lines) => lines.join("\n")).join("\n\n");
  }

  toJSON(): object {
    const { frames, seed, crashes, costliest, coverage } = this.#exploration;
    return {
      frames,
      seed,
      crashes: crashes.map(({ replay, error, location, isMinimal }) => ({
        replay: this.#fileOf(replay).path,
        frame: error.frame,
        error: error.message,
        kind: error.kind,
        errorIn: location?.site.function,
        errorAt: location?.site.source && `${location.site.source.file}:${location.site.source.line}`,
        minimal: isMinimal,
      })),
      costliestFrame: costliest && {
        replay: this.#fileOf(costliest.replay).path,
        frame: costliest.frame,
        fuel: costliest.fuel,
      },
      coverage: {
        instructions: coverage.instructions,
        functions: functionShare(coverage),
        lines: coverage.files.length > 0 ? lineShare(coverage.files) : undefined,
        lcov: join(this.#folder, LCOV),
      },
      page: join(this.#folder, PAGE),
    };
  }

  #fileOf(replay: Replay): { name: string; path: string; command: string } {
    const name = this.#names.get(replay) as string;
    const path = join(this.#folder, name);
    return { name, path, command: `cartwheel debug ${shellWord(this.#cart)} --replay ${shellWord(path)}` };
  }
}
