// Replays in and out: files, links, and edits to the buttons.

import { replayFromLink, replayToLink } from "../../replay/link.js";
import { checkCartridge, forAnyCartridge, MAX_REPLAY_SIZE, type Replay } from "../../replay/replay.js";
import { formatReplay, parseReplay } from "../../replay/text.js";
import { openTimeline } from "../../timeline/timeline.js";
import { MAX_CART_SIZE } from "../../wasm/limits.js";
import { Refusal, type Session } from "./session.js";
import type { Stretch } from "./view.js";

/** Opens a replay on `frame`, or else on its last, which is where a crash is. */
export async function loadReplay(session: Session, read: () => Replay, frame = Infinity): Promise<void> {
  session.end();
  await session.run("Loading the replay", async (pace) => {
    const replay = read();
    try {
      checkCartridge(replay, session.timeline.recording.hash);
    } catch (error) {
      const run = () => loadReplay(session, () => forAnyCartridge(replay), frame);
      return session.report(error, { label: "Play its inputs anyway", run });
    }
    const timeline = await openTimeline(session.game, { replay });
    await timeline.seek(Math.min(frame, timeline.last), pace);
    session.set({ notice: undefined });
    if (session.timeline.last > session.timeline.start) session.history.remember("Loaded the replay.");
    session.adopt(timeline);
  });
}

export function saveReplay({ game, timeline, platform }: Session): void {
  platform.download(`${game.name}.replay`, formatReplay(timeline.replay()));
}

export function shareLink(session: Session): void {
  session.transport.pause();
  try {
    const url = new URL(location.href);
    url.hash = `replay=${replayToLink(session.timeline.replay())}&frame=${session.timeline.frame}`;
    session.set({ dialog: { kind: "link", url: url.href } });
  } catch (error) {
    session.report(error);
  }
}

/** Opens the replay that a link holds, whichever server it names, and says whether it held one. */
export function openLink(session: Session, url: string): boolean {
  const fields = new URLSearchParams(url.match(/#(.*)/s)?.[1].replace(/\s/g, ""));
  const link = fields.get("replay");
  if (link === null) return false;
  const frame = Number.parseInt(fields.get("frame") ?? "", 10);
  session.set({ dialog: undefined });
  void loadReplay(session, () => replayFromLink(link), Number.isNaN(frame) ? undefined : frame);
  return true;
}

/** Opens the replay in the page's address, if there is one, and takes it out, as it would soon be stale. */
export function followLink(session: Session): boolean {
  const isLink = openLink(session, location.href);
  if (isLink) history.replaceState(history.state, "", location.pathname + location.search);
  return isLink;
}

async function read(file: File, limit: number): Promise<Uint8Array<ArrayBuffer>> {
  if (file.size > limit) throw new Refusal(`"${file.name}" is too large: over the limit of ${limit / 2 ** 20} MiB`);
  return new Uint8Array(await file.arrayBuffer());
}

/** A `.wasm` file, with its `.map` if that is there too, is another build. Anything else is taken for a replay. */
export async function openFiles(session: Session, files: File[]): Promise<void> {
  const cartridge = files.find(({ name }) => /\.wasm$/i.test(name));
  const map = files.find(({ name }) => /\.map$/i.test(name));
  try {
    if (cartridge) {
      const name = cartridge.name.replace(/\.wasm$/i, "");
      const sourceMap = map && new TextDecoder().decode(await read(map, MAX_REPLAY_SIZE));
      await session.builds.load({ name, bytes: await read(cartridge, MAX_CART_SIZE), sourceMap });
    } else if (map) {
      throw new Refusal("open a source map together with its cartridge: choose both files at once");
    } else if (files.length > 0) {
      const bytes = await read(files[0], MAX_REPLAY_SIZE);
      await loadReplay(session, () => parseReplay(bytes));
    }
  } catch (error) {
    session.report(error);
  }
}

/** Holds or releases one button of one player, and runs all that follows again. */
export async function editButton(
  session: Session,
  { from, to }: Stretch,
  { player, button, isHeld }: { player: number; button: number; isHeld: boolean },
): Promise<void> {
  session.transport.pause();
  session.history.remember();
  session.set({ call: undefined, place: undefined });
  const change = (buttons: number) => (isHeld ? buttons | button : buttons & ~button);
  await session.run("Running the edit", () =>
    session.timeline.setInput(from, to, ({ gamepads, mouse }) => ({
      gamepads: gamepads.with(player, change(gamepads[player])),
      mouse,
    })),
  );
  session.revision++;
  session.set();
  await session.catchUp();
}
