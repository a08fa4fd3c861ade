// What the commands that serve a page share: their flags, the URL that they print, and opening a browser.
import type { Command } from "commander";
import { type RunningServer, type ServedSite, startServer } from "../server/server.js";
import { wholeNumber } from "./arguments.js";
import { printable, UsageError, warn } from "./output.js";

export interface ServerFlags {
  port: number;
  host: string;
  open: boolean;
}

export const DEFAULT_PORT = 4160;

export function addListenFlags(command: Command, defaultPort: number): Command {
  return command
    .option("--port <number>", "the port to listen on; 0 takes any free one", wholeNumber(0, 65535), defaultPort)
    .option("--host <address>", "the address to listen on; 0.0.0.0 lets in the rest of your network", "127.0.0.1");
}

export const addServerFlags = (command: Command): Command =>
  addListenFlags(command, DEFAULT_PORT).option("--no-open", "do not open a browser");

/** Starts the server, prints its URL with `suffix` added, and opens that in a browser. */
export async function serve(site: ServedSite, { port, host, open }: ServerFlags, suffix = ""): Promise<RunningServer> {
  // Node takes an empty address to mean every address.
  if (host.trim() === "") throw new UsageError("--host needs an address, such as 127.0.0.1");
  const server = await startServer(site, port, host.trim()).catch((error: NodeJS.ErrnoException) => {
    throw new UsageError(`cannot listen on "${host}", port ${port}: ${error.message}`);
  });
  if (port !== 0 && server.port !== port) {
    warn(`port ${port} is busy, so this is on ${server.port}. A browser keeps separate saves for each port.`);
  }

  const url = server.url + suffix;
  console.log(printable(url));
  for (const address of server.networkUrls) console.error(printable(`On your network: ${address}${suffix}`));
  console.error("Press Ctrl+C to stop.");
  if (open) {
    const { default: openInBrowser } = await import("open");
    await openInBrowser(url).catch(() => warn("found no browser to open: visit the address above"));
  }
  return server;
}
