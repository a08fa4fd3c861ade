// Lays out the panels, and takes the keys, dropped files and pasted links of the whole window.
import type { ComponentChild } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { followLink } from "./address.js";
import { type PageParts, Panels, usePanelContext } from "./context.js";
import type { Controller } from "./controller/controller.js";
import { openFiles, openLink } from "./controller/replays.js";
import { DifferenceDialog } from "./dialogs/difference.js";
import { ExportDialog } from "./dialogs/export.js";
import { KeysDialog } from "./dialogs/keys.js";
import { LeaveDialog } from "./dialogs/leave.js";
import { LinkDialog } from "./dialogs/link.js";
import { guardKeys, handleKey } from "./keyboard.js";
import { Crash } from "./panels/crash.js";
import { Pixel } from "./panels/pixel.js";
import { Screen } from "./panels/screen.js";
import { Scrubber } from "./panels/scrubber.js";
import { Side } from "./panels/side.js";
import { Source } from "./panels/source.js";
import { State } from "./panels/state.js";
import { Toolbar } from "./panels/toolbar.js";
import { Transport } from "./panels/transport.js";
import { Watch } from "./panels/watch.js";
import { NoticeBar } from "./parts/notice.js";

export function App({
  controller,
  page,
  banner,
}: {
  controller: Controller;
  page: PageParts;
  banner?: ComponentChild;
}) {
  const context = usePanelContext(controller, page);
  const { dialog } = context.view;
  const latest = useRef(context);
  latest.current = context;

  useLayoutEffect(() => {
    const stop = new AbortController();
    const options = { signal: stop.signal };
    const onDrop = (event: DragEvent) => {
      event.preventDefault();
      openFiles(controller, [...(event.dataTransfer?.files ?? [])]);
    };
    guardKeys(controller, stop.signal);
    addEventListener("keydown", (event) => handleKey(event, latest.current), options);
    addEventListener("dragover", (event) => event.preventDefault(), options);
    addEventListener("drop", onDrop, options);
    addEventListener("paste", (event) => openLink(controller, event.clipboardData?.getData("text") ?? ""), options);
    addEventListener("hashchange", () => followLink(controller), options);
    return () => stop.abort();
  }, []);

  return (
    <Panels.Provider value={context}>
      <Toolbar />
      <div class="picture">
        <Screen />
        <Pixel />
      </div>
      <div class="answers">
        {banner}
        <Crash />
        <div class="beside upper">
          <Side />
          <Source />
        </div>
        <div class="beside lower">
          <State />
          <Watch />
        </div>
      </div>
      <footer class="time">
        <Transport />
        <Scrubber />
      </footer>
      {!dialog && <NoticeBar />}
      {dialog?.kind === "leave" && <LeaveDialog />}
      {dialog?.kind === "keys" && <KeysDialog />}
      {dialog?.kind === "export" && <ExportDialog />}
      {dialog?.kind === "link" && <LinkDialog fragment={dialog.fragment} />}
      {dialog?.kind === "difference" && <DifferenceDialog difference={dialog.difference} />}
    </Panels.Provider>
  );
}
