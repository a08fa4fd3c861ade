// Hands play back to the player, without costing them their game or their progress.
import { sameBytes } from "../../arrays.js";
import type { Cartridge } from "../../timeline/cartridge.js";
import { paceOf } from "../../timeline/pace.js";
import type { Parts } from "./parts.js";

/** Closes the debugger, or asks first if playing on from here would undo something that the game has saved. */
export async function leave(parts: Parts & { firstCartridge: Cartridge }): Promise<void> {
  const { timeline, host, transport, jobs, view, firstCartridge } = parts;
  transport.stop();
  await jobs.run("Returning to the game", async (options) => {
    await timeline.settled();
    // The player can watch a replay play on, but not one that has crashed, nor another cartridge.
    if (timeline.error || timeline.cartridge.prepared.hash !== firstCartridge.prepared.hash) {
      await timeline.returnToOwn(options);
    }
    const { replayer, recording } = timeline;
    if (timeline.isOwn && timeline.frame < recording.last) {
      await replayer.catchUp(paceOf(options));
      const isSaveSame = await replayer.after(recording.last, ({ disk }) => sameBytes(disk, timeline.disk));
      if (!isSaveSame) return view.set({ dialog: { kind: "leave" } });
    }
    host.close?.();
  });
}

/** The two answers to the question that `leave` asks. */
export async function leaveFrom({ timeline, host, transport, view }: Parts, where: "here" | "end"): Promise<void> {
  view.set({ dialog: undefined });
  if (where === "here" || (await transport.seek(timeline.recording.last))) host.close?.();
}
