// Chooses the value to watch, and travels to its changes.
import { FRAME_RATE, MEMORY_SIZE } from "../../../assembly/abi.js";
import type { Change, GlobalValue, Watch } from "../../inspect/answers.js";
import { inspectorOf } from "../../inspect/inspector.js";
import { registerAt } from "../../machine/registers.js";
import type { WorkOptions } from "../../timeline/pace.js";
import { counted, hex } from "../format.js";
import type { Parts } from "./parts.js";
import type { CodePlace } from "./view.js";

const RUN_LIMIT = 10 * 60 * FRAME_RATE;

export const isSameWatch = (a: Watch, b?: Watch): boolean => JSON.stringify(a) === JSON.stringify(b);

/** Unless a `size` is given, a byte of a register stands for the whole register. */
export function watchAddress({ view }: Parts, address: number, size?: number): void {
  const register = registerAt(address);
  const isWhole = size === undefined && register !== undefined && register.size <= 4;
  const target = isWhole
    ? { address: register.address, size: register.size }
    : { address, size: Math.min(size ?? 1, MEMORY_SIZE - address) };
  const name = register ? `${hex(target.address)} ${register.name}` : hex(target.address);
  view.set({ address, watch: { name, target } });
}

export function watchVariable({ view }: Parts, { name, file, watch: target }: GlobalValue): void {
  view.set({ watch: { name, target, variable: { file } }, address: undefined });
}

/** A new build has moved its variables, so the watched one is looked up by its name and its file. */
export async function findWatchAgain({ timeline, view, jobs }: Parts): Promise<void> {
  const { name = "", variable } = view.current.watch ?? {};
  if (!variable) return;
  const lost = { name, variable };
  view.set({ watch: lost });
  await jobs.run(`Looking for ${name}`, async (options) => {
    const { globals } = await inspectorOf(timeline).state(timeline.frame, options);
    const found = globals.find((global) => global.name === name && global.file === variable.file);
    if (found && view.current.watch === lost) view.set({ watch: { ...lost, target: found.watch } });
  });
}

/** The write that left the value as the frame ended with it. */
export function placeOfChange({ writes, before, after }: Change, name: string): CodePlace | undefined {
  const location = writes.at(-1)?.location;
  return location && { location, reason: `${name}: ${before} → ${after}` };
}

/** Goes to a frame, and shows a place in the code there. */
export async function goToPlace({ transport, view }: Parts, frame: number, place?: CodePlace): Promise<void> {
  if (await transport.seek(frame)) view.set({ place });
}

async function runUntilChange({ timeline }: Parts, target: Watch, options: WorkOptions): Promise<Change | undefined> {
  const hasChanged = await inspectorOf(timeline).changeTest(target, timeline.frame, options);
  let isFound = false;
  await timeline.runUntil((cursor) => (isFound = hasChanged(cursor)), RUN_LIMIT, options);
  return isFound ? inspectorOf(timeline).lastChange(target, timeline.frame, options) : undefined;
}

/** `last` goes before this frame, so that it can be repeated. */
export async function goToChange(parts: Parts, which: "last" | "next" | "run"): Promise<void> {
  const { timeline, transport, jobs, notices, view } = parts;
  transport.pause();
  const { name = "", target } = view.current.watch ?? {};
  if (!target) return notices.say("Choose a byte in Memory, or a variable in Globals, first.");
  await jobs.run(`Looking for a change to ${name}`, async (options) => {
    await timeline.settled();
    const [{ frame }, { start, end }, inspector] = [timeline, timeline.recording, inspectorOf(timeline)];
    const searches = {
      last: () => (frame > start ? inspector.lastChange(target, frame - 1, options) : undefined),
      next: () => inspector.nextChange(target, frame, options),
      run: () => runUntilChange(parts, target, options),
    };
    const change = await searches[which]();
    const where = {
      last: "before this frame",
      next: "in the rest of the recording",
      run: `in ${counted(timeline.frame - frame, "frame")}`,
    };
    const outcome = change ? "" : `No change to ${name} ${where[which]}.`;
    const added = timeline.recording.end - end;
    if (added > 0) transport.offerUndo(`${outcome} Added ${counted(added, "frame")} with no button held.`.trim());
    else if (outcome) notices.say(outcome);
    else notices.dismiss();
    if (change) await goToPlace(parts, change.frame, placeOfChange(change, name));
  });
}
