// Puts the debugger over the page. This is where it joins the player, whose screen, keys and downloads it borrows.
import { type ComponentChild, render } from "preact";
// This import lets a component follow the signals that it reads.
import "@preact/signals";
import { SCREEN_SIZE } from "../../assembly/abi.js";
import { element } from "../player/dom.js";
import { download } from "../player/files.js";
import { createScreen } from "../player/screen.js";
import type { Timeline } from "../timeline/timeline.js";
import { App } from "./app.js";
import type { PageParts } from "./context.js";
import { type Controller, createController } from "./controller/controller.js";
import type { DebuggerHost, LiveControls } from "./controller/host.js";
import { focusOn } from "./focus.js";
import styles from "./styles/index.css?inline";

export interface MountOptions extends Pick<DebuggerHost, "record" | "close" | "reload"> {
  devices: LiveControls & Pick<PageParts, "watchMouse">;
  file?: string;
  /** Shown above the panels. */
  banner?: ComponentChild;
}

/** Covers the page with `content`, and returns the function that uncovers it. */
export function cover(content: ComponentChild): () => void {
  const style = element("style", {}, styles);
  const dialog = element("dialog.debugger", { ariaLabel: "Debugger" });
  // Escape has its own work here. A browser may close the dialog all the same, as on a phone's back gesture.
  dialog.oncancel = (event) => event.preventDefault();
  dialog.onclose = () => dialog.isConnected && dialog.showModal();
  document.body.append(style, dialog);
  render(content, dialog);
  dialog.showModal();
  return () => {
    render(null, dialog);
    dialog.remove();
    style.remove();
  };
}

async function encodeSheet(memories: Uint8Array[], columns: number): Promise<Uint8Array> {
  const sheet = new OffscreenCanvas(columns * SCREEN_SIZE, Math.ceil(memories.length / columns) * SCREEN_SIZE);
  const context = sheet.getContext("2d");
  const screen = createScreen("");
  for (const [place, memory] of memories.entries()) {
    screen.draw(memory);
    context?.drawImage(screen.canvas, (place % columns) * SCREEN_SIZE, Math.floor(place / columns) * SCREEN_SIZE);
  }
  return new Uint8Array(await (await sheet.convertToBlob()).arrayBuffer());
}

export function mount(timeline: Timeline, options: MountOptions): { controller: Controller; unmount(): void } {
  const { devices, file = "cart.wasm", banner, ...hooks } = options;
  const controller = createController(timeline, {
    ...hooks,
    controls: devices,
    nextRefresh: () => new Promise(requestAnimationFrame),
    download: (name, content) => download(name, content as BlobPart),
    encodeSheet,
    reportFault: (error) => reportError(error),
  });
  const uncover = cover(
    <App controller={controller} page={{ watchMouse: devices.watchMouse, file }} banner={banner} />,
  );
  focusOn("screen");
  return {
    controller,
    unmount() {
      controller.dispose();
      uncover();
    },
  };
}
