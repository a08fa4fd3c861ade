// Shows how much of a cartridge has arrived.
import { element } from "./dom.js";

/** A download that is over by then shows nothing, rather than a flash. */
const QUIET_MS = 200;

export interface DownloadProgress {
  element: HTMLElement;
  show(received: number, total?: number): void;
}

export function createProgress(): DownloadProgress {
  const text = element("span", {}, "Loading…");
  const bar = element("progress", { ariaLabel: "Download" });
  const box = element("p.progress", { role: "status" }, text, bar);
  box.animate({ opacity: [0, 1] }, { delay: QUIET_MS, fill: "backwards" });
  return {
    element: box,
    show(received, total) {
      text.textContent = `Loading… ${received.toLocaleString()}${total ? ` of ${total.toLocaleString()}` : ""} bytes`;
      if (total) bar.value = received / total;
      else bar.removeAttribute("value");
    },
  };
}
