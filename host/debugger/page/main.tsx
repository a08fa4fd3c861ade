// The page of `cartwheel debug` and `cartwheel dev`: it opens the server's cartridge, and follows each new build.
import { signal } from "@preact/signals";
import { createDevices } from "../../player/devices.js";
import { learnLayout } from "../../player/input/key-names.js";
import { parseReplay } from "../../replay/text.js";
import { type CartridgeSource, isSameBuild, loadCartridge } from "../../timeline/cartridge.js";
import { Timeline } from "../../timeline/timeline.js";
import type { Problem } from "../../toolchain/problems.js";
import { followLink, keepOverReload } from "../address.js";
import type { Controller } from "../controller/controller.js";
import { loadReplay, openLink } from "../controller/replays.js";
import { keepRecording, takeKeptRecording } from "../kept.js";
import { keepChoices } from "../kept-choices.js";
import { cover, mount } from "../mount.js";
import type { Served } from "../served.js";
import { Banner } from "./banner.js";
import { linkToEditor } from "./editor-link.js";
import { fetchCartridge, fetchReplay, fetchServed } from "./server.js";

/** A browser's own retries are seconds apart, and end at the first answer that is no event stream. */
const RECONNECT_MS = 1000;

const problems = signal<Problem[]>([]);
const isConnected = signal(true);
let controller: Controller | undefined;
/** What the server had when it was last asked. The user may since have opened another build. */
let current: (CartridgeSource & Pick<Served, "subject">) | undefined;
const uncover = cover(
  <Banner problems={problems} isConnected={isConnected} note="The game starts as soon as it builds." />,
);

async function start(source: CartridgeSource, { subject, file, rebuilds, hasEditor }: Served): Promise<void> {
  const [timeline, replay] = await Promise.all([Timeline.open(loadCartridge(source)), fetchReplay(), learnLayout()]);
  uncover();
  document.title = `${source.name} · Cartwheel debugger`;
  const reload = rebuilds ? undefined : () => fetchCartridge(source.name);
  const banner = <Banner problems={problems} isConnected={isConnected} note="This is still the last good build." />;
  controller = mount(timeline, { devices: createDevices(window), reload, file, banner }).controller;
  if (hasEditor) return linkToEditor(controller);
  keepOverReload(controller, (fragment) => keepRecording(subject, fragment));
  keepChoices(controller, subject);
  const kept = takeKeptRecording(subject);
  if (followLink(controller) || (kept && openLink(controller, kept, { onAnyBuild: true }))) return;
  if (replay.length > 0) void loadReplay(controller, () => parseReplay(replay));
  else if (!timeline.error) void controller.transport.resume();
}

async function refresh(): Promise<void> {
  const served = await fetchServed();
  // Another game has taken this port, and the recording would mean nothing to it.
  if (current && served.name !== undefined && current.subject !== served.subject) return location.reload();
  const source = served.name === undefined ? undefined : await fetchCartridge(served.name);
  if (source && !(current && isSameBuild(current, source))) {
    current = { ...source, subject: served.subject };
    // A long replay is not waited for, so that a newer build can overtake it.
    if (controller) void controller.builds.replace(source);
    else await start(source, served);
  }
  problems.value = served.problems;
}

let refreshing = Promise.resolve();
function queueRefresh(): void {
  refreshing = refreshing.then(refresh).catch((error: Error) => {
    if (controller) controller.notices.report(error);
    else problems.value = [{ message: error.message }];
  });
}

/** The server sends an event as the page connects, and one for each build. */
function connect(): void {
  const events = new EventSource("events");
  events.onmessage = () => {
    isConnected.value = true;
    queueRefresh();
  };
  events.onerror = () => {
    events.close();
    isConnected.value = false;
    setTimeout(connect, RECONNECT_MS);
  };
}

connect();
