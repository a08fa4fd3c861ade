// One page that shows an exploration: its crashes, its costliest frame, its screens and its coverage. It has no script.
import { FRAME_RATE } from "../../assembly/abi.js";
import { escapeHtml } from "../export/page.js";
import { encodePng } from "../media/png.js";
import type { Replay } from "../replay/replay.js";
import { formatReplay } from "../replay/text.js";
import { type Coverage, type FileCoverage, lineShare, missedRanges } from "./coverage.js";
import type { Exploration } from "./explore.js";
import type { FoundCrash } from "./findings.js";
import { PAGE_STYLE } from "./page-style.js";
import type { Screen } from "./screens.js";
import { counted, crashNotes, describeCost, describeCoverage, describeCrashCount } from "./summary.js";

/** Where a replay was written: its name beside the page, and the command that opens it in the debugger. */
export type FileOf = (replay: Replay) => { name: string; command: string };

/** The page shows no more of a replay than this. Its file has the rest. */
const MAX_REPLAY_LINES = 200;

function picture(memory: Uint8Array, description: string): string {
  return `<img alt="${description}" src="data:image/png;base64,${Buffer.from(encodePng(memory)).toString("base64")}">`;
}

function replayPart(replay: Replay, fileOf: FileOf): string {
  const { name, command } = fileOf(replay);
  const lines = formatReplay(replay).match(/^\d.*/gm) ?? [];
  const shown = [...lines.slice(0, MAX_REPLAY_LINES), ...(lines.length > MAX_REPLAY_LINES ? ["…"] : [])];
  const size = `${counted(lines.length, "line")}, ${counted(replay.inputs.length, "frame")}`;
  return `<pre class="command">${escapeHtml(command)}</pre>
<p><a href="${name}">${name}</a> <small>${size}</small></p>
${lines.length > 0 ? `<pre class="replay">${shown.join("\n")}</pre>` : ""}`;
}

function crashPart(crash: FoundCrash, fileOf: FileOf): string {
  const { error, replay } = crash;
  return `<article>${crash.screen ? picture(crash.screen, "The last screen before the crash") : ""}<div>
<h3 class="bad">It ${escapeHtml(error.message)}</h3>
<p>${escapeHtml(crashNotes(crash).join(" "))}</p>
${replayPart(replay, fileOf)}</div></article>`;
}

function screenPart({ memory, depth }: Screen): string {
  const seconds = Math.floor(depth / FRAME_RATE);
  const time = `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
  return `<figure>${picture(memory, "A screen of the game")}<figcaption>Frame ${depth - 1}, at ${time}</figcaption></figure>`;
}

function sourcePart(file: FileCoverage): string {
  if (file.text === undefined) {
    const ranges = missedRanges(file).map(([first, last]) => (first === last ? first : `${first}–${last}`));
    return `<p>Its source was not found. ${ranges.length > 0 ? `These lines never ran: ${ranges.join(", ")}.` : ""}</p>`;
  }
  const lines = file.text.trimEnd().split(/\r?\n/);
  const spans = lines.map((text, index) => {
    const isReached = file.lines.get(index + 1);
    const kind = isReached === undefined ? "blank" : isReached ? "ran" : "missed";
    return `<span class="${kind}" data-line="${index + 1}">${escapeHtml(text)}</span>`;
  });
  return `<pre class="source">${spans.join("")}</pre>`;
}

function filePart(file: FileCoverage): string {
  const { reached, total } = lineShare([file]);
  return `<details><summary><meter value="${reached}" max="${total}"></meter><code>${escapeHtml(file.name)}</code>
<small>${reached} of ${counted(total, "line")}</small></summary>${sourcePart(file)}</details>`;
}

function coveragePart(coverage: Coverage): string {
  const missed = coverage.functions
    .filter(({ isReached }) => !isReached)
    .map(({ name, file, line }) => {
      const place = file ? ` <small>${escapeHtml(file)}:${line}</small>` : "";
      return `<li><code>${escapeHtml(name)}</code>${place}</li>`;
    });
  const hint =
    coverage.files.length > 0 ? "Open a file to see which lines never ran." : "Lines need debug information.";
  return `<p>It ${describeCoverage(coverage)}. ${hint}</p>
${coverage.files.map(filePart).join("\n")}
${missed.length > 0 ? `<h2>Functions that never ran</h2><ul>${missed.join("\n")}</ul>` : ""}`;
}

const section = (title: string, content?: string): string => (content ? `<h2>${title}</h2>\n${content}` : "");

export function formatPage(title: string, exploration: Exploration, fileOf: FileOf): string {
  const { crashes, costliest, coverage, screens, frames, seed } = exploration;
  const cost =
    costliest &&
    `<article>${picture(costliest.memory, "The costliest frame")}<div>
<p>${describeCost(costliest)}</p>${replayPart(costliest.replay, fileOf)}</div></article>`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<link rel="icon" href="data:,">
<title>${escapeHtml(title)}: ${describeCrashCount(crashes.length)}</title>
<style>${PAGE_STYLE}</style>
<h1>${escapeHtml(title)}</h1>
<p>The search played ${counted(frames, "frame")} with seed ${seed}, and found
<strong class="${crashes.length > 0 ? "bad" : "good"}">${describeCrashCount(crashes.length)}</strong>.
It ${describeCoverage(coverage)}.</p>
${section("Crashes", crashes.map((crash) => crashPart(crash, fileOf)).join("\n"))}
${section("Screens", screens.length > 0 ? `<div class="screens">${screens.map(screenPart).join("\n")}</div>` : "")}
${section("The costliest frame", cost)}
${section("Coverage", coveragePart(coverage))}
</html>
`;
}
