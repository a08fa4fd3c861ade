// Keeps the page and an editor on the same moment, under `cartwheel dap`. editor-messages.ts says how.
import { effect } from "@preact/signals";
import { Turns } from "../../inspect/turns.js";
import { formatReplay, parseReplay } from "../../replay/text.js";
import type { Controller } from "../controller/controller.js";
import { goToStop } from "../controller/stepping.js";
import { breakpointKey, CLOSED, type Move, type Order, type Report } from "../editor-messages.js";
import { range } from "../format.js";

/** A breakpoint in live play pauses, seeks and then gives its reason. The editor should hear of that once. */
const REPORT_DELAY_MS = 60;

async function make(move: Move, controller: Controller): Promise<unknown> {
  const { timeline, transport, breakpoints, stepping } = controller;
  switch (move.kind) {
    case "pause":
      return transport.pause();
    case "stepPastEnd": {
      const { last } = timeline.recording;
      await transport.seek(last);
      await transport.step(1);
      await transport.seek(last);
      return stepping.step("in", "forwards");
    }
    case "play":
      return (await transport.seek(timeline.recording.last)) && void transport.resume();
    case "show": {
      if (!move.stop) return transport.seek(move.moment);
      const key = move.stop.breakpoint && breakpointKey(move.stop.breakpoint);
      const breakpoint = breakpoints.all.find((each) => breakpointKey(each) === key);
      return goToStop(controller, { ...move.stop, breakpoint });
    }
  }
}

export function linkToEditor(controller: Controller): void {
  const { timeline, transport, breakpoints, shown, view, notices } = controller;
  const socket = new WebSocket(`ws://${location.host}/`);
  const turns = new Turns();
  const inTurn = (job: () => Promise<void>) => turns.take(job).catch((error) => notices.report(error));
  /** What the adapter has of the recording. */
  let known: { revision: number; end: number } | undefined;
  let turn = 0;
  let isReportDue = false;

  async function report(): Promise<void> {
    await timeline.settled();
    if (!known || socket.readyState !== WebSocket.OPEN) return;
    if (timeline.cartridge !== controller.firstCartridge) return socket.close();
    const { recording, revision, moment } = timeline;
    const isRevised = revision !== known.revision;
    const message: Report = {
      turn,
      replay: isRevised ? formatReplay(recording.replay()) : undefined,
      inputs: isRevised ? [] : range(known.end + 1, recording.end + 1).map((frame) => recording.inputAt(frame)),
      breakpoints: breakpoints.all.filter(({ isEditors }) => !isEditors),
      isRunning: transport.mode !== "paused",
      moment,
      stop: view.current.stop,
    };
    known = { revision, end: recording.end };
    socket.send(JSON.stringify(message));
  }

  async function obey(order: Order): Promise<void> {
    if (order.replay !== undefined) {
      await timeline.load({ replay: parseReplay(order.replay) });
      known = { revision: timeline.revision, end: timeline.recording.end };
    }
    const editors = breakpoints.all.filter(({ isEditors }) => isEditors);
    if (`${editors.map(breakpointKey)}` !== `${order.breakpoints.map(breakpointKey)}`) {
      breakpoints.replace((each) => editors.includes(each), order.breakpoints);
    }
    if (order.move) await make(order.move, controller);
    turn = order.turn;
    await report();
  }

  const stopFollowing = effect(() => {
    void [shown.current, transport.mode, view.current, breakpoints.all];
    if (isReportDue) return;
    isReportDue = true;
    setTimeout(() => {
      isReportDue = false;
      void inTurn(report);
    }, REPORT_DELAY_MS);
  });

  socket.onmessage = ({ data }) => inTurn(() => obey(JSON.parse(data)));
  socket.onclose = ({ code }) => {
    if (code === CLOSED.restarted) return location.reload();
    stopFollowing();
    transport.pause();
    const offer = { label: "Follow the editor here", run: () => location.reload() };
    if (code === CLOSED.replaced) notices.refuse("The editor has moved on to another page.", offer);
    else if (timeline.cartridge === controller.firstCartridge) notices.say("The editor has stopped debugging.");
    else notices.refuse("The editor has another build, so it no longer follows this page.", offer);
  };
}
