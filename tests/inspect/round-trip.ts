// A seeded walk of steps in both directions, in which each return must find all as it was.
import { expect } from "vitest";
import { compareMoments } from "../../host/timeline/moment.js";
import { createRandom } from "../support/random.js";

async function describeState(inspector, moment) {
  const { memory, stack, globals } = await inspector.stateAt(moment);
  const listed = (values) => values.map(({ name, summary }) => `${name} = ${summary}`);
  return {
    moment,
    memory: Buffer.from(memory).toString("base64"),
    globals: listed(globals()),
    stack: stack.map(({ site, variables }) => ({ site, variables: listed(variables()) })),
  };
}

/** Takes runs of up to `most` steps forward from a frame's end, each followed by as many back. Some must cross frames. */
export async function expectStepsToReturn(inspector, frame, most) {
  const random = createRandom(3);
  async function step(moment, count, direction) {
    for (let taken = 0; taken < count; taken++) moment = await inspector.stepFrom(moment, "in", direction);
    return moment;
  }
  let crossings = 0;
  for (let round = 0; round < 4; round++) {
    const start = await step({ frame: frame + round }, 1 + random(most >> 1), "backwards");
    const before = await describeState(inspector, start);
    const count = 1 + random(most);
    const there = await step(start, count, "forwards");
    expect(compareMoments(start, there)).toBeLessThan(0);
    await inspector.stateAt(there);
    expect(await describeState(inspector, await step(there, count, "backwards"))).toEqual(before);
    crossings += there.frame - start.frame;
  }
  expect(crossings).toBeGreaterThan(0);
}
