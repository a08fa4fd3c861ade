// Replays in and out: files, links, and edits to the buttons.
import type { FrameInput } from "../../replay/input-log.js";
import { replayFromLink, replayToLink } from "../../replay/link.js";
import { checkCartridge, forAnyCartridge, MAX_REPLAY_SIZE, type Replay } from "../../replay/replay.js";
import { formatReplay, parseReplay } from "../../replay/text.js";
import type { Moment } from "../../timeline/moment.js";
import type { Timeline } from "../../timeline/timeline.js";
import { MAX_CART_SIZE } from "../../wasm/limits.js";
import type { Builds } from "./builds.js";
import { Refusal } from "./notices.js";
import type { Parts } from "./parts.js";
import { goToStop } from "./stepping.js";
import type { Stretch } from "./view.js";

/** What this needs of a browser's `File`. */
interface OpenedFile {
  name: string;
  size: number;
  arrayBuffer(): Promise<ArrayBuffer>;
}

/** Opens a replay at a moment, or else on its last frame, which is where a crash is. */
export async function loadReplay(parts: Parts, read: () => Replay, at?: Moment): Promise<void> {
  const { timeline, transport, jobs, notices, view } = parts;
  transport.stop();
  await jobs.run("Loading the replay", async (options) => {
    const replay = read();
    try {
      checkCartridge(replay, timeline.cartridge.prepared.hash);
    } catch (error) {
      const run = () => loadReplay(parts, () => forAnyCartridge(replay), at && { frame: at.frame });
      return notices.report(error, { label: "Play its inputs anyway", run });
    }
    const hadFrames = timeline.recording.end > timeline.recording.start;
    await timeline.load({ replay, frame: at?.frame }, options);
    // A step holds for one build only.
    if (at?.step !== undefined && replay.cartridge) await goToStop(parts, { reason: "step", moment: at });
    view.set({ stretch: undefined });
    if (hadFrames) transport.offerUndo("Loaded the replay.");
    else if (notices.current?.offer) notices.dismiss();
  });
}

export function saveReplay({ timeline, host }: Parts): void {
  host.download(`${timeline.cartridge.name}.replay`, formatReplay(timeline.recording.replay()));
}

/** The part of an address that holds the recording and its moment. Throws if the recording is too long for one. */
export const fragmentOf = ({ recording, moment: { frame, step } }: Timeline): string =>
  `#replay=${replayToLink(recording.replay())}&frame=${frame}${step === undefined ? "" : `&step=${step}`}`;

export function shareLink({ timeline, transport, view, notices }: Parts): void {
  transport.pause();
  try {
    view.set({ dialog: { kind: "link", fragment: fragmentOf(timeline) } });
  } catch (error) {
    notices.report(error);
  }
}

/** Opens the replay that a link holds, whichever server it names, and says whether it held one. */
export function openLink(parts: Parts, url: string, { onAnyBuild = false } = {}): boolean {
  const fragment = url.replace(/^[^#]*/, "").replace(/\s/g, "");
  const link = /[#&]replay=([^&]*)/.exec(fragment)?.[1];
  if (link === undefined) return false;
  const frame = /[#&]frame=(-?\d+)/.exec(fragment)?.[1];
  const step = /[#&]step=(\d{1,15})/.exec(fragment)?.[1];
  const read = (): Replay => {
    const replay = replayFromLink(link);
    const isOtherBuild = replay.cartridge !== parts.timeline.cartridge.prepared.hash;
    return onAnyBuild && isOtherBuild && !replay.state ? forAnyCartridge(replay) : replay;
  };
  parts.view.set({ dialog: undefined });
  const at = frame === undefined ? undefined : { frame: Number(frame), step: step ? Number(step) : undefined };
  void loadReplay(parts, read, at);
  return true;
}

async function read(file: OpenedFile, limit: number): Promise<Uint8Array> {
  if (file.size > limit) throw new Refusal(`"${file.name}" is too large: over the limit of ${limit / 2 ** 20} MiB`);
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Refusal(`"${file.name}" cannot be read: it is a folder, or it has changed since it was chosen`);
  });
  return new Uint8Array(bytes);
}

/** A `.wasm` file, with its `.map` if that is there too, is another build. Anything else is taken for a replay. */
export async function openFiles(parts: Parts & { builds: Builds }, files: OpenedFile[]): Promise<void> {
  const cartridge = files.find(({ name }) => /\.wasm$/i.test(name));
  const map = files.find(({ name }) => /\.map$/i.test(name));
  try {
    if (cartridge) {
      const name = cartridge.name.replace(/\.wasm$/i, "");
      const sourceMap = map && new TextDecoder().decode(await read(map, MAX_REPLAY_SIZE));
      await parts.builds.load({ name, bytes: await read(cartridge, MAX_CART_SIZE), sourceMap });
    } else if (map) {
      throw new Refusal("open a source map together with its cartridge: choose both files at once");
    } else if (files.length > 0) {
      const bytes = await read(files[0], MAX_REPLAY_SIZE);
      await loadReplay(parts, () => parseReplay(bytes));
    }
  } catch (error) {
    parts.notices.report(error);
  }
}

/** Holds or releases one button of one player, and runs all that follows again. */
export async function editButton(
  { timeline, transport, jobs }: Parts,
  { from, to }: Stretch,
  { player, button, isHeld }: { player: number; button: number; isHeld: boolean },
): Promise<void> {
  const change = ({ gamepads, mouse }: FrameInput): FrameInput => ({
    gamepads: gamepads.with(player, isHeld ? gamepads[player] | button : gamepads[player] & ~button),
    mouse,
  });
  transport.pause();
  await jobs.run("Running the edit", (options) => timeline.setInput(from, to, change, options));
}
