// What the adapter needs from the command that runs it: files, the compiler and a web server.
import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import type { Replay } from "../../replay/replay.js";
import type { Cartridge } from "../../timeline/cartridge.js";
import type { LaunchSettings } from "./settings.js";

export interface Launched {
  cartridge: Cartridge;
  /** Of the cartridge's file, in full. */
  path: string;
  replay?: Replay;
  warnings: string[];
}

export interface ServedPage {
  url: string;
  close(): Promise<void>;
}

export interface PageSite {
  /** It is asked at each request, since a restart reads the cartridge again. */
  launched(): Launched;
  /** Takes a WebSocket, once the server knows that the page itself has opened it. */
  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void;
}

export interface AdapterHost {
  /** Rejects with a message for the user if a setting leads to nothing that can run. */
  load(settings: LaunchSettings, signal: AbortSignal): Promise<Launched>;
  /** Serves the debugger's page on 127.0.0.1. */
  servePage(site: PageSite, port?: number): Promise<ServedPage>;
  openBrowser(url: string): Promise<unknown>;
}
