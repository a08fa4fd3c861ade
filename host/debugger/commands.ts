// Everything that a key or a button does, in one table. The key handler, the buttons and the list of keys all read it.

import { FRAME_RATE, SCREEN_SIZE } from "../../assembly/abi.js";
import type { Call, Direction, Stride } from "../inspect/answers.js";
import { compareMoments } from "../timeline/moment.js";
import type { PanelContext } from "./context.js";
import { toggleBreakpoint } from "./controller/breaking.js";
import type { Controller } from "./controller/controller.js";
import { markStretch } from "./controller/exports.js";
import { leave } from "./controller/leaving.js";
import { saveReplay, shareLink } from "./controller/replays.js";
import { backOut, selectCall, selectPixel } from "./controller/selecting.js";
import { SPEEDS } from "./controller/transport.js";
import { TABS, type Tab } from "./controller/view.js";
import { goToChange } from "./controller/watching.js";
import { focusOn, landmark } from "./focus.js";
import { clamp } from "./format.js";
import { shownPlace } from "./shown-place.js";

export interface Command {
  group: "Time" | "Lines" | "Inside a frame" | "State" | "Replays" | "Window";
  label: string;
  /** As `keyName` gives them. */
  keys: string[];
  run(controller: Controller, context: PanelContext): unknown;
  /** Without it, the command is always there. */
  isOffered?(controller: Controller): boolean;
}

/** Letters go by what is printed on the key. Shift is named only where it has not already changed the character. */
export function keyName({ key, shiftKey }: KeyboardEvent): string {
  const name = key === " " ? "Space" : key.length === 1 ? key.toUpperCase() : key;
  return shiftKey && /^[A-Z]/.test(name) ? `Shift+${name}` : name;
}

function changeSpeed({ transport }: Controller, by: number): void {
  transport.speed = SPEEDS[clamp(SPEEDS.indexOf(transport.speed) + by, 0, SPEEDS.length - 1)];
}

function stepCall(controller: Controller, { detail, frame, step }: PanelContext, by: 1 | -1): void {
  const calls = detail.value?.calls ?? [];
  const isBeyond = ({ moment }: Call) => step === undefined || by * compareMoments(moment, { frame, step }) > 0;
  const next = by > 0 ? calls.find(isBeyond) : calls.findLast(isBeyond);
  controller.view.set({ side: "Calls" });
  if (next) selectCall(controller, next.moment.frame, next.moment.step);
}

/** With a pixel picked, Source shows the line that painted it, so a step begins there. */
const stepLine =
  (stride: Stride, direction: Direction): Command["run"] =>
  (controller, context) => {
    const painted = controller.jobs.running.length === 0 && shownPlace(context)?.moment;
    if (painted && controller.timeline.moment.step === undefined) void controller.transport.seek(painted);
    return controller.stepping.step(stride, direction);
  };

function toggleHere(controller: Controller, context: PanelContext): void {
  const at = context.view.cursor ?? shownPlace(context)?.site.source;
  if (at) toggleBreakpoint(controller, { file: at.file, line: at.line });
  else controller.notices.say("Choose a line in Source first.");
}

function showSide({ view }: Controller, side: "Calls" | "Stack"): void {
  view.set({ side });
  focusOn("Calls");
}

export function placeCursor(controller: Controller): void {
  selectPixel(controller, controller.view.current.pixel ?? { x: SCREEN_SIZE / 2, y: SCREEN_SIZE / 2 });
  focusOn("screen");
}

function showDialog({ transport, timeline, notices, view }: Controller, kind: "keys" | "export"): void {
  transport.pause();
  const { start, last } = timeline.recording;
  if (kind === "export" && last === start) notices.refuse("No frame has been recorded yet.");
  else view.set({ dialog: { kind } });
}

function showTab({ view }: Controller, tab: Tab): void {
  view.set({ tab });
  focusOn("tab");
}

function command(group: Command["group"]) {
  return (label: string, keys: string[], run: Command["run"], isOffered?: Command["isOffered"]): Command => ({
    group,
    label,
    keys,
    run,
    isOffered,
  });
}
const time = command("Time");
const lines = command("Lines");
const inside = command("Inside a frame");
const state = command("State");
const replays = command("Replays");
const general = command("Window");

export const COMMANDS = {
  play: time("Play or pause", ["Space", "K"], ({ transport }) =>
    transport.mode === "paused" ? transport.play("forward") : transport.pause(),
  ),
  reverse: time("Play backwards", ["J"], ({ transport }) =>
    transport.mode === "backward" ? transport.pause() : transport.play("backward"),
  ),
  resume: time("Take the controls from here", ["R"], ({ transport }) =>
    transport.mode === "live" ? transport.pause() : transport.resume(),
  ),
  back: time("Back one frame", ["ArrowLeft", ","], ({ transport }) => transport.step(-1)),
  forward: time("Forward one frame", ["ArrowRight", "."], ({ transport }) => transport.step(1)),
  leapBack: time("Back one second", ["Shift+ArrowLeft", "<"], ({ transport }) => transport.step(-FRAME_RATE)),
  leapForward: time("Forward one second", ["Shift+ArrowRight", ">"], ({ transport }) => transport.step(FRAME_RATE)),
  first: time("Go to the start", ["Home"], ({ transport, timeline }) => transport.seek(timeline.recording.start)),
  last: time("Go to the end", ["End"], ({ transport, timeline }) => transport.seek(timeline.recording.last)),
  goTo: time("Type a frame number", ["G"], () => focusOn("frame")),
  slower: time("Slower", ["-"], (controller) => changeSpeed(controller, -1)),
  faster: time("Faster", ["+", "="], (controller) => changeSpeed(controller, 1)),

  stepOver: lines("Step over", ["T", "F10"], stepLine("over", "forwards")),
  stepIn: lines("Step in", ["V", "F11"], stepLine("in", "forwards")),
  stepOut: lines("Step out", ["Q", "Shift+F11"], stepLine("out", "forwards")),
  nextHit: lines("On to the next hit", ["M"], ({ stepping }) => stepping.continue("forwards")),
  stepBackOver: lines("Step back over", ["Shift+T"], stepLine("over", "backwards")),
  stepBackIn: lines("Step back in", ["Shift+V"], stepLine("in", "backwards")),
  stepBackOut: lines("Step back out", ["Shift+Q"], stepLine("out", "backwards")),
  previousHit: lines("Back to the previous hit", ["Shift+M"], ({ stepping }) => stepping.continue("backwards")),
  breakpoint: lines("Set or remove a breakpoint", ["F9"], toggleHere),

  cursor: inside("Pixel cursor, moved by the arrows", ["P"], placeCursor),
  painters: inside("Go to the pixel's painters", ["H"], () => focusOn("Pixel")),
  calls: inside("Go to the calls", ["C"], (controller) => showSide(controller, "Calls")),
  stack: inside("Go to the stack", ["X"], (controller) => showSide(controller, "Stack")),
  previousCall: inside("Previous call", ["["], (controller, context) => stepCall(controller, context, -1)),
  nextCall: inside("Next call", ["]"], (controller, context) => stepCall(controller, context, 1)),
  source: inside("Go to the source", ["S"], () => focusOn("Source")),

  ...Object.fromEntries(
    TABS.map((tab, index) => [tab, state(tab, [`${index + 1}`], (controller) => showTab(controller, tab))]),
  ),
  address: state("Type an address", ["A"], (controller) => {
    controller.view.set({ tab: "Memory" });
    focusOn("address");
  }),
  expression: state("Type an expression to watch", ["/"], () => focusOn("expression")),
  lastChange: state("Back to the watched value's last change", ["B"], (controller) => goToChange(controller, "last")),
  nextChange: state("On to its next change", ["N"], (controller) => goToChange(controller, "next")),
  runUntil: state("Run until it changes", ["U"], (controller) => goToChange(controller, "run")),

  open: replays("Open a replay or another build", ["F"], () => landmark("files")?.click()),
  save: replays("Save the replay", ["W"], saveReplay),
  share: replays("Share it as a link", ["L"], shareLink),
  markFrom: replays("Begin the stretch here", ["I"], (controller) => markStretch(controller, "from")),
  markTo: replays("End the stretch here", ["O"], (controller) => markStretch(controller, "to")),
  export: replays("Export the stretch", ["E"], (controller) => showDialog(controller, "export")),
  compare: replays(
    "Find where the latest build first differs",
    ["D"],
    ({ builds }) => builds.compare(),
    ({ builds }) => builds.canCompare,
  ),
  undo: replays("Undo an edit, a load or a resume", ["Z"], ({ transport }) => transport.retrace("undo")),
  redo: replays("Redo it", ["Shift+Z"], ({ transport }) => transport.retrace("redo")),

  accept: general("Do what the message offers", ["Y"], ({ notices }) => notices.accept()),
  backOut: general("Stop playing, cancel or deselect", ["Escape"], backOut),
  keys: general("This list", ["?", "F1"], (controller) => showDialog(controller, "keys")),
  close: general("Back to the player", ["F8", "`"], leave, ({ host }) => host.close !== undefined),
} satisfies Record<string, Command>;

export const offeredCommands = (controller: Controller): Command[] =>
  Object.values<Command>(COMMANDS).filter(({ isOffered }) => isOffered?.(controller) ?? true);
