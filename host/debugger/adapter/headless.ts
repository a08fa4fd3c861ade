// A controller with no page. It seeks, steps and searches, and leaves live play to the page's own.
import { noInput } from "../../replay/input-log.js";
import type { Timeline } from "../../timeline/timeline.js";
import { type Controller, createController } from "../controller/controller.js";

function needsPage(): never {
  throw new Error("only the debugger's page can play and export");
}

export const createHeadlessController = (timeline: Timeline): Controller =>
  createController(timeline, {
    controls: { now: () => performance.now(), readInput: noInput, play() {}, setActive() {} },
    nextRefresh: needsPage,
    download: needsPage,
    encodeSheet: needsPage,
    reportFault: (error) => console.error(error),
  });
