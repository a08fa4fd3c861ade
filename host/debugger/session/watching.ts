// Chooses the value to watch, and travels to its changes.

import { MEMORY_SIZE } from "../../../assembly/abi.js";
import type { Change, Watch } from "../../inspect/answers.js";
import { registerAt } from "../../machine/registers.js";
import { counted, hex } from "../format.js";
import type { Session } from "./session.js";
import type { Place } from "./view.js";

/** Ten minutes. */
const RUN_LIMIT = 36_000;

export const isSameWatch = (a: Watch, b: Watch): boolean => JSON.stringify(a) === JSON.stringify(b);

/** Unless a `size` is given, a byte of a register stands for the whole register. */
export function watchAddress(session: Session, address: number, size?: number): void {
  const register = registerAt(address);
  const isWhole = size === undefined && register !== undefined && register.size <= 4;
  const target = isWhole
    ? { address: register.address, size: register.size }
    : { address, size: Math.min(size ?? 1, MEMORY_SIZE - address) };
  const name = register ? `${hex(target.address)} ${register.name}` : hex(target.address);
  session.set({ address, watch: { name, target } });
}

/** The write that left the value as the frame ended with it. */
export function placeOf({ writes, before, after }: Change, name: string): Place | undefined {
  const location = writes.at(-1)?.location;
  return location && { location, reason: `${name}: ${before} → ${after}` };
}

/** `last` goes before this frame, so that it can be repeated. */
export async function goToChange(session: Session, which: "last" | "next" | "run"): Promise<void> {
  session.transport.pause();
  const { timeline, view } = session;
  if (!view.watch) return session.say("Choose a byte in Memory, or a variable in Globals, first.");
  const { name, target } = view.watch;
  await session.run(`Looking for a change to ${name}`, async (pace) => {
    const { frame } = timeline;
    const searches = {
      last: () => (frame > timeline.start ? timeline.lastChange(target, frame - 1, pace) : undefined),
      next: () => timeline.nextChange(target, frame, pace),
      run: () => timeline.runUntilChange(target, RUN_LIMIT, pace),
    };
    const change = await searches[which]();
    if (change) return session.transport.seek(change.frame, { place: placeOf(change, name), notice: undefined });
    const where = {
      last: "before this frame",
      next: "in the rest of the recording",
      run: `in ${counted(timeline.frame - frame, "frame")}`,
    };
    session.say(`No change to ${name} ${where[which]}.`);
  });
}
