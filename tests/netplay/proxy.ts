// A slow connection to a server on this machine, for real pages.
import { once } from "node:events";
import { connect, createServer } from "node:net";

/** Returns `{ url, cut(), isDown, stop() }`. `delay` is for each way, in milliseconds. */
export async function startSlowProxy(target, delay) {
  const sockets = new Set();
  function carry(from, to) {
    sockets.add(from);
    from.on("data", (data) => setTimeout(() => to.write(data), delay));
    from.on("error", () => {});
    from.on("close", () => {
      sockets.delete(from);
      setTimeout(() => to.end(), delay);
    });
  }
  const server = createServer({ noDelay: true }, (client) => {
    if (proxy.isDown) return client.destroy();
    const upstream = connect({ port: Number(new URL(target).port), host: "127.0.0.1", noDelay: true });
    carry(client, upstream);
    carry(upstream, client);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const proxy = {
    url: `http://127.0.0.1:${server.address().port}/`,
    /** While it is true, no new connection gets through. */
    isDown: false,
    cut() {
      for (const socket of sockets) socket.destroy();
    },
    stop() {
      server.close();
      proxy.cut();
    },
  };
  return proxy;
}
