// The page of `cartwheel debug` and `cartwheel dev`: it opens the server's cartridge, and follows each new build.

import { sameBytes } from "../../machine/picture.js";
import { createDevices } from "../../player/devices.js";
import { learnLayout } from "../../player/input/key-names.js";
import { parseReplay } from "../../replay/text.js";
import { openTimeline } from "../../timeline/timeline.js";
import type { Problem } from "../../toolchain/problems.js";
import { cover, mount } from "../mount.js";
import { Problems } from "../panels/messages.js";
import type { Game } from "../session/platform.js";
import { followLink, loadReplay } from "../session/replays.js";
import type { Session } from "../session/session.js";
import { fetchGame, fetchReplay, fetchServed } from "./server.js";

let session: Session | undefined;
/** What the server had when it was last asked. The user may since have opened another build. */
let served: Game | undefined;
let events: EventSource | undefined;
let uncover: (() => void) | undefined;

function showProblems(problems: Problem[]): void {
  session?.set({ problems });
  if (session) return;
  uncover?.();
  uncover = cover(<Problems problems={problems} note="The game starts as soon as it builds." />);
}

async function start(game: Game, rebuilds: boolean): Promise<void> {
  const [timeline, replay] = await Promise.all([openTimeline(game, {}), fetchReplay(), learnLayout()]);
  uncover?.();
  document.title = `${game.name} · Cartwheel debugger`;
  const reload = rebuilds ? undefined : () => fetchGame(game.name);
  session = mount(game, timeline, { devices: createDevices(window), reload }).session;
  if (followLink(session)) return;
  if (replay.length > 0) void loadReplay(session, () => parseReplay(replay));
  else if (!timeline.crash) void session.transport.resume();
}

async function refresh(): Promise<void> {
  const { name, rebuilds, problems } = await fetchServed();
  if (rebuilds && !events) events = Object.assign(new EventSource("events"), { onmessage: queueRefresh });
  const game = name === undefined ? undefined : await fetchGame(name);
  if (game && !(served && sameBytes(served.bytes, game.bytes) && served.sourceMap === game.sourceMap)) {
    served = game;
    // A long replay is not waited for, so that a newer build can overtake it.
    if (session) void session.builds.replace(game);
    else await start(game, rebuilds);
  }
  showProblems(problems);
}

let refreshing = Promise.resolve();
function queueRefresh(): void {
  refreshing = refreshing.then(refresh).catch((error: Error) => {
    if (session) session.report(error);
    else showProblems([{ message: error.message }]);
  });
}

queueRefresh();
