// A static host on this machine, for what `export` writes.
import { once } from "node:events";
import { createServer } from "node:http";
import sirv from "sirv";
import { onTestFinished } from "vitest";

/** Serves `folder` until the test ends. `intercept` sees each request first, and returns whether it answered. */
export async function host(folder, intercept) {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => intercept?.(request, response) || files(request, response));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  onTestFinished(stop);
  return { url: `http://127.0.0.1:${server.address().port}/`, stop };
}
