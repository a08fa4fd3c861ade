// How long a step and a search for a breakpoint take, in ten minutes of each of our games.
import { fileURLToPath } from "node:url";
import { inspectorOf } from "../../../host/inspect/inspector.js";
import { loadCartridge } from "../../../host/timeline/cartridge.js";
import { Timeline } from "../../../host/timeline/timeline.js";
import { compileGame } from "../../../host/toolchain/compile.js";
import { GAMES } from "../../games/support/demo.js";
import { createRandom, randomInputs } from "../../support/random.js";
import { median, table } from "../report.js";

const FRAMES = 10 * 3600;
const PLACES = 20;
/** The SDK counts frames in `clock`, so this holds only as the first begins. */
const AT_THE_START = "clock == 0";

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function bestOf(rounds, work) {
  let best = Infinity;
  for (let round = 0; round < rounds; round++) best = Math.min(best, await timed(() => work(round)));
  return best;
}

/** A step includes reading the stack and its variables where it ends. */
async function timeSteps(inspector, rounds) {
  async function step(from, stride, direction) {
    const moment = await inspector.stepFrom(from, stride, direction);
    for (const { variables } of (await inspector.stateAt(moment)).stack) variables();
  }
  const first = await timed(() => step({ frame: FRAMES >> 1 }, "in", "backwards"));
  const random = createRandom(1);
  const times = { forwards: [], backwards: [] };
  for (let place = 0; place < PLACES; place++) {
    const { calls } = await inspector.detail(1 + random(FRAMES - 2));
    const { moment } = calls[random(calls.length)];
    for (const [direction, list] of Object.entries(times)) {
      for (const stride of ["in", "over", "out"])
        list.push(await bestOf(rounds, () => step(moment, stride, direction)));
    }
  }
  return [first, ...Object.values(times).flatMap((list) => [median(list), Math.max(...list)])];
}

/** The line that began most often in some frames from all over the recording. */
async function busiestLine(inspector) {
  const totals = new Map();
  for (let frame = 0; frame < FRAMES; frame += FRAMES / PLACES) {
    for (const [file, lines] of await inspector.linesRun(frame)) {
      for (const [line, count] of lines) {
        const total = totals.get(`${file}:${line}`) ?? { file, line, count: 0 };
        totals.set(`${file}:${line}`, { file, line, count: total.count + count });
      }
    }
  }
  return [...totals.values()].sort((a, b) => b.count - a.count)[0];
}

async function timeSearches(inspector, rounds) {
  const { file, line, count } = await busiestLine(inspector);
  async function search(breakpoint, latestFrame) {
    const { problem } = inspector.place(breakpoint);
    if (problem) throw new Error(problem);
    return bestOf(rounds, async (round) => {
      // The inspector keeps the probes of a list that it has seen, and `round` makes each list a new one.
      const hit = await inspector.previousHit([{ ...breakpoint, round }], { frame: FRAMES - 1 });
      if (hit?.error || hit?.moment.frame > latestFrame) throw new Error(`a wrong hit: ${JSON.stringify(hit)}`);
    });
  }
  return [
    await search({ function: "update" }, FRAMES),
    await search({ function: "openFlow" }, -1),
    await search({ function: "update", condition: AT_THE_START }, 0),
    await search({ file, line, condition: AT_THE_START }, 0),
    Math.round(count / PLACES),
  ];
}

export default async function measure({ rounds }) {
  const [steps, searches] = [[], []];
  for (const name of GAMES) {
    for (const debug of [false, true]) {
      const folder = fileURLToPath(new URL(`../../../assembly/games/${name}`, import.meta.url));
      const timeline = await Timeline.open(loadCartridge(await compileGame(folder, { debug })));
      const inputs = randomInputs(FRAMES);
      const play = await timed(() => {
        for (const input of inputs) timeline.step(input);
      });
      const label = `${name}, ${debug ? "debug" : "release"}`;
      steps.push([label, ...(await timeSteps(inspectorOf(timeline), rounds))]);
      searches.push([label, play, ...(await timeSearches(inspectorOf(timeline), rounds))]);
    }
  }
  const searchHeads = [
    "Nearby hit",
    "Only at the start",
    "With a condition",
    "On the busiest line",
    "Its runs a frame",
  ];
  return [
    table(["A step, ms", "The first", "Forwards, median", "Slowest", "Backwards, median", "Slowest"], steps),
    table(["The previous hit, ms", "Playing it all", ...searchHeads], searches),
  ].join("\n\n");
}
