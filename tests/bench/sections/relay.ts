// How many rooms `cartwheel relay` holds and what it adds to their delay: alone, and two of them behind nginx with TLS.
import { spawnSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { EVERYONE } from "../../../host/netplay/transport.js";
import { enter, secret } from "../../netplay/clients.js";
import { startNginx } from "../../netplay/nginx.js";
import { startServer } from "../../support/browser.js";
import { median, table } from "../report.js";

/** A little more than a player with a pad sends. */
const MESSAGES_PER_SECOND = 30;
const MESSAGE_SIZE = 18;
const [WARM_UP_MS, MEASURED_MS, DRAIN_MS] = [1000, 4000, 5000];
const ROOM_COUNTS = [1, 200, 400, 600, 800, 1000];
/** A relay holds its rooms for as long as 99 messages in 100 pass within a frame. */
const FRAME_MS = 1000 / 60;

async function openRooms(url, count, options) {
  const rooms = [];
  while (rooms.length < count) {
    const name = secret();
    // The second has no game, so it is refused unless it reaches the same relay as the first.
    const players = [await enter(url, name, {}, options), await enter(url, name, { hasGame: false }, options)];
    if (players[1].roster?.you !== 1) throw new Error(`room ${rooms.length + 1} has not got its second player`);
    rooms.push({ name, players });
  }
  return rooms;
}

/** Each player sends in turn. Returns the median and the 99th percentile of the time to the other, and the lost. */
async function load(rooms) {
  const players = rooms.flatMap((room) => room.players);
  const start = performance.now();
  const delays = [];
  let [sent, arrived] = [0, 0];
  for (const socket of players) {
    socket.removeAllListeners("message").on("message", (data, isBinary) => {
      if (!isBinary || data[0] === socket.roster.you) return;
      arrived++;
      const time = data.readDoubleLE(1);
      if (time > start + WARM_UP_MS) delays.push(performance.now() - time);
    });
  }
  for (let elapsed = 0; elapsed < WARM_UP_MS + MEASURED_MS; elapsed = performance.now() - start) {
    for (; sent < (elapsed * players.length * MESSAGES_PER_SECOND) / 1000; sent++) {
      const message = Buffer.alloc(MESSAGE_SIZE, EVERYONE);
      message.writeDoubleLE(performance.now(), 1);
      players[sent % players.length].send(message);
    }
    await sleep(1);
  }
  for (let waited = 0; arrived < sent && waited < DRAIN_MS; waited += 50) await sleep(50);
  delays.sort((a, b) => a - b);
  return [median(delays), delays[Math.floor(0.99 * delays.length)], sent - arrived];
}

async function closeRooms(rooms) {
  const players = rooms.flatMap((room) => room.players);
  for (const socket of players) socket.close(1000);
  await Promise.all(players.map(({ closed }) => closed));
}

/** How many of the rooms a relay has, found by asking it directly to be let in. */
async function countOn(relay, rooms) {
  const visitors = await Promise.all(rooms.map(({ name }) => enter(relay.url, name, { hasGame: false })));
  for (const socket of visitors) socket.terminate();
  return visitors.filter(({ roster }) => roster).length;
}

async function throughNginx(relays) {
  const nginx = await startNginx(relays.map(({ url }) => url));
  try {
    const rooms = await openRooms(`${nginx.url}relay/`, 200, { ca: nginx.ca });
    const figures = await load(rooms);
    const shares = [await countOn(relays[0], rooms), await countOn(relays[1], rooms)];
    await closeRooms(rooms);
    return [`nginx with TLS, and two relays that got ${shares.join(" and ")}`, rooms.length, ...figures];
  } finally {
    await nginx.stop();
  }
}

export default async function measure() {
  const relays = [await startServer(["relay"]), await startServer(["relay"])];
  const rows = [];
  try {
    for (const count of ROOM_COUNTS) {
      const rooms = await openRooms(relays[0].url, count);
      const [middle, slow, lost] = await load(rooms);
      await closeRooms(rooms);
      rows.push(["One relay", count, middle, slow, lost]);
      if (count > 1 && slow > FRAME_MS) break;
    }
    if (spawnSync("nginx", ["-v"]).status === 0) rows.push(await throughNginx(relays));
    else console.error("nginx is not installed, so its row is left out");
  } finally {
    await Promise.all(relays.map((relay) => relay.stop()));
  }
  return table(["Through", "Rooms of two", "Median delay, ms", "99th percentile, ms", "Messages lost"], rows);
}
