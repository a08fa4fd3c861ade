// Runs the manual's nginx configuration on this machine, with a certificate of its own.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const MANUAL = new URL("../../docs/netplay.md", import.meta.url);
const CERTIFICATE =
  "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout privkey.pem -out fullchain.pem";

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function isListening(port) {
  const socket = connect(port, "127.0.0.1");
  return once(socket, "connect").then(
    () => !!socket.destroy(),
    () => false,
  );
}

/** `relays` are two URLs, and `site` is the folder to serve. Returns `{ url, ca, stop() }`. */
export async function startNginx(relays, site) {
  const folder = mkdtempSync(join(tmpdir(), "cartwheel-"));
  const names = ["-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1"];
  execFileSync("openssl", [...CERTIFICATE.split(" "), ...names], { cwd: folder, stdio: "ignore" });
  const port = await freePort();
  const [, example] = readFileSync(MANUAL, "utf8").match(/^```nginx\n(.*?)^```/ms);
  const configuration = example
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replace(/127\.0\.0\.1:420([01])\b/g, (_, index) => new URL(relays[index]).host)
    .replaceAll("/etc/letsencrypt/live/games.example.com", folder)
    .replace("/var/www/snake", site ?? folder)
    // All the players here have one address.
    .replace(/limit_conn players \d+/, "limit_conn players 4000");
  const paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`);
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; events { worker_connections 8192; }
     http { access_log off; types { text/html html; text/javascript js; } ${paths.join(" ")}\n${configuration}}`,
  );
  const child = spawn("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], { stdio: "inherit" });
  await once(child, "spawn");
  const closed = once(child, "close").then(() => rmSync(folder, { recursive: true }));
  while (!(await isListening(port))) {
    if (child.exitCode !== null) throw new Error("nginx has refused the configuration of docs/netplay.md");
    await sleep(50);
  }
  return {
    url: `https://127.0.0.1:${port}/`,
    ca: readFileSync(join(folder, "fullchain.pem")),
    stop: () => child.kill() && closed,
  };
}
