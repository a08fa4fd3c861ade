// Serves the debugger's page. For `dev`, it also tells the page of each new build or failure.
import { createHash } from "node:crypto";
import type { ServerResponse } from "node:http";
import type { Served } from "../debugger/served.js";
import { type Route, type RunningServer, respondWith } from "../server/server.js";
import type { Problem } from "../toolchain/problems.js";
import { type ServerFlags, serve } from "./serving.js";

export interface ServedBuild {
  name: string;
  bytes: Uint8Array;
  sourceMap?: string;
  sources?: Record<string, string>;
}

export interface DebugServer extends RunningServer {
  /** Each open page runs its inputs again on this build, and returns to the frame that it was showing. */
  rebuilt(build: ServedBuild): void;
  /** Each open page shows these, and keeps running the last good build. */
  failed(problems: Problem[]): void;
}

type RouteContent = Parameters<typeof respondWith>[1];

/** The functions are asked afresh at each request. */
interface PageContent {
  served(): Omit<Served, "subject">;
  bytes: RouteContent;
  sourceMap: RouteContent;
  sources?(): Promise<ServedBuild["sources"]> | ServedBuild["sources"];
  replay?: string;
}

/** `announce` tells each open page to ask for the content again. */
export function pageRoutes(content: PageContent): { routes: Record<string, Route>; announce(): void } {
  const { served, bytes, sourceMap, replay = "" } = content;
  const replayHash = createHash("sha256").update(replay).digest("hex");
  const pages = new Set<ServerResponse>();
  const announceTo = (page: ServerResponse) => page.write("data: changed\n\n");
  const describe = (now = served()): Served => ({ ...now, subject: `${now.name} ${replayHash}` });
  const routes: Record<string, Route> = {
    "/build.json": respondWith("application/json", () => JSON.stringify(describe())),
    "/cart.wasm": respondWith("application/wasm", bytes),
    "/cart.wasm.map": respondWith("application/json", sourceMap),
    "/cart.wasm.sources": respondWith("application/json", async () => JSON.stringify(await content.sources?.())),
    "/start.replay": respondWith("text/plain; charset=utf-8", () => content.replay),
    "/events": (_request, page) => {
      page.writeHead(200, { "Content-Type": "text/event-stream", "Cache-Control": "no-store" });
      page.on("close", () => pages.delete(page));
      pages.add(page);
      announceTo(page);
    },
  };
  return { routes, announce: () => pages.forEach(announceTo) };
}

export async function serveDebugger(
  first: ServedBuild | undefined,
  flags: ServerFlags,
  file = "cart.wasm",
): Promise<DebugServer> {
  let build = first;
  let problems: Problem[] = [];
  const { routes, announce } = pageRoutes({
    served: () => ({ name: build?.name, file, rebuilds: true, problems }),
    bytes: () => build?.bytes,
    sourceMap: () => build?.sourceMap,
    sources: () => build?.sources,
  });

  return {
    ...(await serve({ page: "debugger", routes }, flags)),
    rebuilt(next) {
      build = next;
      problems = [];
      announce();
    },
    failed(found) {
      problems = found;
      announce();
    },
  };
}
