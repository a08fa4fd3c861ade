// The adapter's end of its link with the debugger's page. One page is linked at a time: the last to connect.
import { type WebSocket, WebSocketServer } from "ws";
import { MAX_REPLAY_SIZE } from "../../replay/replay.js";
import { CLOSED, type Order, type Report } from "../editor-messages.js";
import type { PageSite } from "./host.js";

export interface PageListener {
  pageOpened(): void;
  pageReported(report: Report): void;
  pageClosed(): void;
}

export class PageLink {
  /** JSON spells a replay's line ends with two characters. */
  readonly #server = new WebSocketServer({ noServer: true, maxPayload: 2 * MAX_REPLAY_SIZE });
  #socket?: WebSocket;
  #listener?: PageListener;

  get isConnected(): boolean {
    return this.#socket !== undefined;
  }

  readonly upgrade: PageSite["upgrade"] = (request, socket, head) =>
    this.#server.handleUpgrade(request, socket, head, (page) => this.#accept(page));

  /** A page that has the game of an earlier listener loads itself again. */
  listen(listener: PageListener): void {
    this.#drop(CLOSED.restarted);
    this.#listener = listener;
  }

  send(order: Order): void {
    this.#socket?.send(JSON.stringify(order));
  }

  close(): void {
    this.#listener = this.#socket = undefined;
    for (const page of this.#server.clients) page.terminate();
  }

  #accept(page: WebSocket): void {
    this.#drop(CLOSED.replaced);
    this.#socket = page;
    // `ws` closes the socket after an error.
    page.on("error", () => {});
    page.on("message", (data) => {
      try {
        if (this.#socket === page) this.#listener?.pageReported(JSON.parse(`${data}`));
      } catch {
        page.terminate();
      }
    });
    page.on("close", () => {
      if (this.#socket !== page) return;
      this.#socket = undefined;
      this.#listener?.pageClosed();
    });
    this.#listener?.pageOpened();
  }

  #drop(code: number): void {
    this.#socket?.close(code);
    this.#socket = undefined;
  }
}
