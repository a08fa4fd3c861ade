// The relay over real sockets: its rooms, and each of its limits.
import { once } from "node:events";
import { describe, expect, onTestFinished, test } from "vitest";
import { DIRECT, EVERYONE, MAX_MEMBERS, MAX_MESSAGE_SIZE, REFUSAL } from "../../host/netplay/transport.js";
import { createRelay } from "../../host/server/relay.js";
import { Room } from "../../host/server/room.js";
import { startServer } from "../../host/server/server.js";
import { until } from "../browser/harness.js";
import { startServer as startCommand, useServer } from "../support/browser.js";
import { cartwheel } from "../support/cli.js";
import { broadcast, connect, enter, secret } from "./clients.js";

const relay = useServer(["relay"]);

async function fillRoom(count, url = relay.url) {
  const [room, members] = [secret(), []];
  while (members.length < count) members.push(await enter(url, room));
  onTestFinished(() => members.forEach((socket) => void socket.terminate()));
  return { room, members };
}

const refusal = (code, words) => ({ code, reason: expect.stringContaining(words) });

describe("a room", () => {
  test("gives all its members one order, stamps each message with its sender, and tells no other room", async () => {
    const [{ members }, other] = [await fillRoom(3), await fillRoom(1)];
    for (let count = 0; count < 50; count++) for (const socket of members) broadcast(socket, socket.roster.you, count);
    await until(() => members.map(({ messages }) => messages.length)).toEqual([150, 150, 150]);
    for (const { messages } of members) expect(messages).toEqual(members[0].messages);
    expect(members[0].messages.filter(([from, sender]) => from !== sender)).toEqual([]);

    // Player 3 cannot pass for player 2 by putting that number first: it only says whom the message is for.
    members[2].send(Uint8Array.of(1, 99));
    await until(() => members[1].messages[150]?.at(-1)).toBe(99);
    expect(members[1].messages[150][0]).toBe(2 + DIRECT);
    expect([members[0].messages.length, other.members[0].messages.length]).toEqual([150, 0]);
  });

  test("keeps the pad of a lost player for their key alone, and frees that of one who leaves", async () => {
    const { room, members } = await fillRoom(1);
    const key = secret();
    (await enter(relay.url, room, { key })).terminate();
    await until(() => members[0].roster.kept).toEqual([1]);
    members.push(await enter(relay.url, room, { member: 1 }), await enter(relay.url, room, { key }));
    expect(members.map(({ roster }) => roster.you)).toEqual([0, 2, 1]);
    members[2].close(1000);
    await until(() => members[0].roster).toEqual({ you: 0, members: [0, 2], kept: [] });
  });

  test("keeps a pad for a minute", () => {
    const [room, rosters] = [new Room(), []];
    const [stays, goes] = [{ send: (text) => rosters.push(JSON.parse(text)) }, { send() {} }];
    room.enter(stays, { key: "a" });
    room.leave(room.enter(goes, { key: "b" }), goes, 0, true);
    const keptAt = (now) => room.expire(now) ?? rosters.at(-1).kept;
    expect([keptAt(59_999), keptAt(60_000)]).toEqual([[1], []]);
  });

  test("holds sixteen, and only a page with a game opens one", async () => {
    const { room } = await fillRoom(MAX_MEMBERS);
    expect(await (await enter(relay.url, room)).closed).toEqual(refusal(REFUSAL.roomFull, "holds 16"));
    const early = await enter(relay.url, secret(), { hasGame: false });
    expect(await early.closed).toEqual(refusal(REFUSAL.empty, "Nobody"));
  });

  test("has no short name", async () => {
    await expect(connect(relay.url, "lobby")).rejects.toThrow("404");
  });
});

describe("a client that breaks a limit", () => {
  const repeat = (count, action) => Array.from({ length: count }, action);
  const large = Buffer.alloc(MAX_MESSAGE_SIZE, MAX_MEMBERS - 1);
  const { malformed, tooLarge, tooFast, version } = REFUSAL;

  /** Two rooms exchange messages all the while, and the client is in the first. None of those may be lost. */
  async function whileOthersPlay(action) {
    const rooms = [await fillRoom(2), await fillRoom(2)];
    const players = rooms.flatMap(({ members }) => members);
    const sent = [];
    const play = () => {
      for (const socket of players) broadcast(socket, 0xaa, sent.length % 256);
      sent.push(sent.length % 256);
    };
    const timer = setInterval(play, 16);
    play();
    await action(rooms[0].room).finally(() => clearInterval(timer));
    play();
    for (const { messages, roster } of players) {
      const heard = () => messages.filter(([from]) => from === 1 - roster.you).map((message) => message[2]);
      await until(heard).toEqual(sent);
    }
  }

  /** Each case is `[name, action, code, words of the reason]`. They all run at once, each on a socket of its own. */
  const expectRefusals = (open, cases) =>
    whileOthersPlay(async (room) => {
      const sockets = await Promise.all(cases.map(() => open(relay.url, room)));
      for (const [index, [, action]] of cases.entries()) action(sockets[index]);
      for (const [index, [name, , code, words]] of cases.entries()) {
        expect(await sockets[index].closed, name).toEqual(refusal(code, words));
      }
    });

  test("with a malformed or oversized message is told why, and the others play on", () =>
    expectRefusals(enter, [
      ["text", (socket) => socket.send("hello again"), malformed, "malformed"],
      ["nothing", (socket) => socket.send(Buffer.alloc(0)), malformed, "malformed"],
      ["to member 77", (socket) => socket.send(Uint8Array.of(77, 1)), malformed, "malformed"],
      ["no mask", (socket) => socket.send(Uint8Array.of(0, 1), { mask: false }), malformed, "malformed"],
      ["large, to all", (socket) => socket.send(Buffer.alloc(257, EVERYONE)), tooLarge, "too large"],
      ["a byte too many", (socket) => socket.send(Buffer.alloc(MAX_MESSAGE_SIZE + 1)), tooLarge, "too large"],
    ]));

  test.each([
    ["messages", (socket) => repeat(4000, () => broadcast(socket, 1))],
    ["bytes", (socket) => repeat(400, () => socket.send(large))],
    ["pings", (socket) => repeat(4000, () => socket.ping())],
  ])("with a flood of %s is told why, and the others play on", (name, flood) =>
    expectRefusals(enter, [[name, flood, tooFast, "too fast"]]),
  );

  test("with a bad hello is told why, and the others play on", () =>
    expectRefusals(
      connect,
      [
        ["no JSON", "{"],
        ["null", "null"],
        ["bytes", Buffer.from([EVERYONE, 1])],
        ["a short key", '{"version":1,"key":"a"}'],
        ["a pad that does not exist", `{"version":1,"key":"${secret()}","member":-1}`],
        ["another version", '{"version":2}', version, "releases"],
      ].map(([name, hello, code = malformed, words = "hello"]) => [name, (socket) => socket.send(hello), code, words]),
    ));

  test("by not reading is dropped, and the others play on", () =>
    whileOthersPlay(async () => {
      const { members } = await fillRoom(MAX_MEMBERS);
      const [first] = members;
      members.at(-1).pause();
      // Each sender stays within its own allowance, and together they send more than the system's buffers hold.
      for (const socket of members.slice(0, -1)) repeat(60, () => socket.send(large));
      await until(() => first.roster.members).toHaveLength(MAX_MEMBERS - 1);
      expect(first.roster.members).not.toContain(MAX_MEMBERS - 1);
    }));

  test("by silence is dropped", async () => {
    const server = await startServer({ relay: createRelay({ heartbeat: 200 }) }, 0, "127.0.0.1");
    onTestFinished(server.close);
    const clients = [await connect(server.url, secret()), await enter(server.url, secret(), {}, { autoPong: false })];
    for (const { closed } of clients) expect(await closed).toEqual(refusal(REFUSAL.tooSlow, "silent"));
  });
});

describe("cartwheel relay", () => {
  test("holds as many rooms as it is told, and an empty room makes way", async () => {
    const small = await startCommand(["relay", "--max-rooms", "1"]);
    onTestFinished(small.stop);
    const { members } = await fillRoom(1, small.url);
    expect(await (await enter(small.url, secret())).closed).toEqual(refusal(REFUSAL.relayFull, "no room"));
    members[0].close(1000);
    await once(members[0], "close");
    await until(async () => (await enter(small.url, secret())).roster?.you).toBe(0);
  });

  test("listens on this computer alone, serves no files, and fails on a busy port", async () => {
    const { hostname, port } = new URL(relay.url);
    expect([hostname, (await fetch(`${relay.url}index.html`)).status]).toEqual(["127.0.0.1", 404]);
    expect(cartwheel(["relay", "--port", port])).toMatchObject({ status: 2, stderr: expect.stringContaining(port) });
  });
});
