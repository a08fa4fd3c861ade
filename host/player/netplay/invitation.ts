// The panel with a match's link, its QR code and its players.
import { encode } from "uqr";
import { element } from "../dom.js";
import { COPY, PLAY, TAKE } from "../menu/icons.js";
import { button, type SheetPanel } from "../menu/sheet.js";

/** The margin that the standard asks for, in modules. */
const QUIET_ZONE = 4;
const MODULE_PIXELS = 4;

function qrCode(text: string): HTMLCanvasElement {
  const { data, size } = encode(text, { border: QUIET_ZONE });
  const side = size * MODULE_PIXELS;
  const canvas = element("canvas.qr", { width: side, height: side, role: "img", ariaLabel: "QR code of the link" });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.scale(MODULE_PIXELS, MODULE_PIXELS);
  for (const [y, row] of data.entries()) {
    for (const [x, isDark] of row.entries()) {
      context.fillStyle = isDark ? "#000" : "#fff";
      context.fillRect(x, y, 1, 1);
    }
  }
  return canvas;
}

export interface InvitationParts {
  link: string;
  /** Why the link may not reach a friend. */
  warning?: string;
  /** The list of members, which the caller keeps up to date. */
  members: HTMLElement;
  notify(message: string): void;
  close(): void;
}

export function invitationPanel({ link, warning, members, notify, close }: InvitationParts): SheetPanel {
  const address = element("p.link", {}, link);
  function copy(): void {
    getSelection()?.selectAllChildren(address);
    // Unlike `navigator.clipboard`, this works over plain HTTP and in another site's frame.
    notify(document.execCommand("copy") ? "Link copied." : "The link is selected: copy it by hand.");
  }
  const canShare = "share" in navigator;
  const share = () => navigator.share({ url: link }).catch(() => {});
  const details = element("div", {}, address, warning && element("p.warning", { role: "note" }, warning), members);
  return {
    title: "Invite",
    content: [
      element("div.invitation", {}, qrCode(link), details),
      button("Copy link", COPY, copy),
      canShare && button("Share", TAKE, share),
      button("Resume", PLAY, close, canShare ? "wide primary" : "primary"),
    ],
    back: close,
  };
}
