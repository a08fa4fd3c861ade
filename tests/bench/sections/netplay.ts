// Our games in a match, at a round trip of 150 ms: stalls, what a player sends, and how long a rollback takes.
import { instantiate } from "../../../host/machine/instantiate.js";
import { Prediction } from "../../../host/netplay/prediction.js";
import { prepare } from "../../../host/wasm/prepare.js";
import { GAMES } from "../../games/support/demo.js";
import { romOf } from "../../games/support/game.js";
import { Simulation } from "../../netplay/simulation.js";
import { randomInputs } from "../../support/random.js";
import { median, table } from "../report.js";

const SECONDS = 120;
const ROLLBACK = 8;
/** Each way takes from 65 to 85 ms. */
const LINK = { delay: 65, jitter: 20 };
const DRIFTS = [0, 0.001, -0.001, 0.0005];

/** The worst player's stalls in 100 frames, and their bytes a second. Player 1 never stops moving the mouse. */
async function playMatch(bytes, players) {
  const simulation = new Simulation(bytes);
  const { pages, network } = simulation;
  simulation.isHashing = false;
  await simulation.host(LINK);
  for (const drift of DRIFTS.slice(1, players)) simulation.join({ ...LINK, drift });
  await simulation.run(3000);
  const totals = () => pages.map(({ match, link }) => ({ ...match.counts, bytes: link.bytesSent }));
  const before = totals();
  for (let step = 0; step < 100 * SECONDS; step++) {
    pages[0].latch.moveMouse(step % 160, 80);
    await network.run(10);
  }
  const during = (name) => totals().map((total, index) => total[name] - before[index][name]);
  const [mouse, ...pads] = during("bytes").map((sent) => sent / SECONDS);
  return [
    Math.max(...during("stalls").map((stalls, at) => (100 * stalls) / during("ticks")[at])),
    Math.max(...pads),
    mouse,
  ];
}

/** Milliseconds to go back and run the frames again, at every tenth frame of a minute of random play. */
async function timeRollbacks(bytes, rounds) {
  const prepared = prepare(bytes);
  const confirmed = await instantiate(prepared);
  const prediction = new Prediction(await instantiate(prepared));
  const inputs = randomInputs(3600 + ROLLBACK);
  const times = [];
  for (let frame = 0; frame < 3600; confirmed.step(inputs[frame++])) {
    if (frame % 10 !== 0) continue;
    const tries = Array.from({ length: rounds }, () => {
      prediction.reset();
      const start = performance.now();
      prediction.run(confirmed, frame, inputs.slice(frame, frame + ROLLBACK));
      return performance.now() - start;
    });
    times.push(Math.min(...tries));
  }
  return [median(times), Math.max(...times)];
}

export default async function measure({ rounds }) {
  const [matches, rollbacks] = [[], []];
  // Simulated time makes these the same for every game.
  for (const players of [2, 3, 4]) matches.push([`${players}`, ...(await playMatch(romOf("snake"), players))]);
  for (const name of GAMES) rollbacks.push([name, ...(await timeRollbacks(romOf(name), rounds))]);
  return [
    table(["Players", "Stalls in 100 frames", "Bytes a second, pad", "Bytes a second, pad and mouse"], matches),
    table(["Game", `Rolling back ${ROLLBACK} frames, median ms`, "Slowest, ms"], rollbacks),
  ].join("\n\n");
}
