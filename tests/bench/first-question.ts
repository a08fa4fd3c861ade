// Prints the milliseconds that a new process takes to open a Rust game, and then to stop in it and read its locals.
import { openTimeline, readGame } from "cartwheel/timeline";

const begun = performance.now();
const timeline = await openTimeline(await readGame(process.argv[2]));
timeline.step();
const [{ calls }, { globals }] = [await timeline.detail(0), await timeline.state(0)];
if (!timeline.sourceText(calls[0].location.site.source.file) || globals.length === 0) throw new Error("no symbols");
const opened = performance.now();
const { moment } = await timeline.nextHit({ function: "fly" }, -1);
await timeline.stack(await timeline.stepForward(moment));
console.log(JSON.stringify([opened - begun, performance.now() - opened]));
