// Matches between real pages, through a real relay and a slow connection.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import jsQR from "jsqr";
import { describe, expect, onTestFinished, test } from "vitest";
import { parseReplay } from "../../host/replay/text.js";
import { touchScreen } from "../browser/devices.js";
import { choose, click, expectNotice, expectText, refresh, setHidden, until, usePlayer } from "../browser/harness.js";
import { host as serveFolder } from "../browser/host.js";
import { put } from "../browser/probe.js";
import { backInGame, openDebugger, storedScores } from "../browser/saving.js";
import { DOWN, openGame, Screen, UP } from "../games/support/game.js";
import { lacks } from "../setup/tools.js";
import { startServer, useServer } from "../support/browser.js";
import { cartwheel, scratchFolder } from "../support/cli.js";
import { cart } from "../support/wat.js";
import { AT, rom, witness } from "./cartridges.js";
import { enter, secret } from "./clients.js";
import { buttonOf, invite, joined, pixelsIn, saveReplay, showsReplay } from "./pages.js";
import { startSlowProxy } from "./proxy.js";
import { pressesIn } from "./simulation.js";

const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };
const FRAMES_PER_TURN = 6;

const folder = scratchFolder();
/** Player 2's Z crashes it. */
const game = put(
  folder,
  "witness.wasm",
  witness("(if (i32.and (local.get $pads) (i32.const 0x200)) (then unreachable))"),
);
/** Its table can change, and a snapshot does not hold a table. */
const unsnappable = put(
  folder,
  "table.wasm",
  cart('(table 1 funcref) (func (export "update") (table.set 0 (i32.const 0) (ref.null func)))'),
);

/** Refreshes the pages' displays together: never faster than real ones, and as slowly as a busy machine needs. */
async function play(pages, frames = FRAMES_PER_TURN) {
  for (let played = 0; played < frames; played += FRAMES_PER_TURN) {
    const turns = pages.map(async (page) => {
      page.traces = [...(page.traces ?? []), ...(await refresh(page, Array(FRAMES_PER_TURN).fill(1000 / 60))).flat()];
    });
    await Promise.all([...turns, sleep((FRAMES_PER_TURN * 1000) / 60)]);
  }
}

const playUntil = (pages, read) => until(() => play(pages).then(read));
const tagsOf = async (page) => (await page.locator(".tags li").allTextContents()).join(", ").replace(/\d+ ms/g, "ms");

async function leave(page) {
  await choose(page, "Leave match");
  await buttonOf(page, "Leave").click();
}

/** Presses A on one page, and waits until all have confirmed that as the match's press number `count`. */
async function pressAndConfirm(page, pages, count) {
  await page.keyboard.press("x");
  await playUntil(pages, () => pages.map((each) => each.traces.at(-1))).toEqual(pages.map(() => `press ${count}`));
}

/** Runs in the page. */
function collectMemories() {
  window.memories = [];
  WebAssembly.Memory = class extends WebAssembly.Memory {
    constructor(limits) {
      super(limits);
      window.memories.push(this);
    }
  };
}

describe("export --relay", () => {
  const exported = (...flags) => {
    expect(cartwheel(["export", game, "--html", join(folder, "page.html"), ...flags]).status).toBe(0);
    return readFileSync(join(folder, "page.html"), "utf8");
  };

  test("alone puts netplay in a page", () => {
    const signsIn = (page) => ["WebSocket", "#join=", "Invite"].filter((word) => page.includes(word)).length;
    expect([signsIn(exported()), signsIn(exported("--relay", "wss://relay.example.com"))]).toEqual([0, 3]);
  });

  test.each([
    [game, "relay.example.com", /such as wss:/],
    [game, "javascript:alert(1)", /such as wss:/],
    [unsnappable, "/relay/", /can have a snapshot/],
  ])("refuses what cannot work, and says why (%#)", (path, relay, reason) => {
    const result = cartwheel(["export", path, "--html", join(folder, "refused.html"), "--relay", relay]);
    expect(result).toMatchObject({ status: 2, stderr: expect.stringMatching(reason) });
  });
});

describe.skipIf(lacks("browser"))("netplay in a browser", () => {
  const server = useServer(["play", "snake", game, unsnappable]);
  const open = usePlayer();

  /** Each way to the relay takes 40 ms, so a press reaches the other page after 80. */
  async function openHost(name, options) {
    const proxy = await startSlowProxy(server.url, 40);
    onTestFinished(proxy.stop);
    const page = await open(`${proxy.url}?cart=${name}`, options);
    await page.locator(".stage canvas").waitFor();
    await play([page], 12);
    return page;
  }

  /** The guest has a slow connection of its own. */
  async function openPair(name, guestOptions) {
    const host = await openHost(name);
    const link = await invite(host);
    const proxy = await startSlowProxy(server.url, 40);
    onTestFinished(proxy.stop);
    const guest = await open(proxy.url + new URL(link).hash, guestOptions);
    await joined(guest);
    await click(host, "Resume");
    await playUntil([host, guest], () => tagsOf(host)).toBe("P1 you ms, P2 ms");
    return { host, guest, proxy, both: [host, guest] };
  }

  test("a keyboard and a touch screen play a Duel to its end, and it opens in the debugger", async () => {
    const { host, guest, both } = await openPair("snake", PHONE);
    const touch = await touchScreen(guest);
    const steer = async (y) => {
      await touch("touchStart", [[0, ".dpad", 0.5, y]]);
      await touch("touchEnd");
    };
    for (const key of ["ArrowUp", "x"]) {
      await host.keyboard.press(key);
      await play(both);
    }
    // After the countdown both turn away from the middle. Orange turns first, so it meets a wall first.
    await play(both, 186);
    await steer(0.1);
    await play(both, 54);
    await host.keyboard.press("ArrowDown");
    await play(both, 240);
    for (const page of both) await choose(page);
    await play(both, 30);

    await until(async () => (await saveReplay(guest)) === (await saveReplay(host))).toBe(true);
    const text = await saveReplay(guest);
    const replay = parseReplay(text);
    expect([pressesIn(replay, 0), pressesIn(replay, 1)]).toEqual([[UP, 1, DOWN], [UP]]);
    const offline = await openGame("snake");
    offline.machine.restore(replay.state);
    for (const { gamepads } of replay.inputs) offline.run(1, ...gamepads);
    expect([offline.state.screen, offline.texts]).toEqual([Screen.Over, expect.arrayContaining(["BLUE WINS!"])]);
    await play(both);
    for (const [pad, page] of both.entries()) expect(await showsReplay(page, rom("snake"), text, pad)).toBe(true);

    await click(host, "Resume");
    const user = await openDebugger(host);
    await user.expectFrame().toBeGreaterThanOrEqual(replay.inputs.length - 1);
    await user.goTo(100);
    await host.keyboard.press("F8");
    await backInGame(host);
    await playUntil(both, () => tagsOf(guest)).toBe("P1 ms, P2 you away");
  });

  test("the invitation has the link as a QR code, and says when it works only on this computer", async () => {
    const host = await openHost("witness");
    const link = await invite(host);
    expect(link).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#join=[\w-]{22}$/);
    const pixels = await pixelsIn(host.getByRole("img", { name: "QR code of the link" }));
    const side = Math.sqrt(pixels.length / 4);
    expect(jsQR(new Uint8ClampedArray(pixels), side, side).data).toBe(link);
    await expectText(host.getByRole("note"), "only on this computer");
    await expectText(host.getByRole("note"), "--public-url");
    await playUntil([host], () => host.locator(".members").textContent()).toMatch(/^Player 1 \(you\) [1-9]\d+ ms$/);

    const tunnelled = await startServer(["play", game, "--public-url", "games.example.com"]);
    onTestFinished(tunnelled.stop);
    await host.goto(tunnelled.url);
    expect(await invite(host)).toMatch(/^https:\/\/games\.example\.com\/#join=/);
    expect(await host.getByRole("note").count()).toBe(0);
  });

  test("play goes on past a hidden tab, a menu, a cut and a reload, and after the host has left", async () => {
    const { host, guest, proxy, both } = await openPair("witness");
    await pressAndConfirm(guest, both, 1);

    await setHidden(guest, true);
    await pressAndConfirm(host, [host], 2);
    await until(() => tagsOf(host)).toBe("P1 you ms, P2 away");
    await setHidden(guest, false);
    await choose(host);
    await pressAndConfirm(guest, both, 3);
    await click(host, "Resume");

    proxy.isDown = true;
    proxy.cut();
    await expectNotice(guest, "Reconnecting");
    await expectNotice(host, "Player 2 is disconnected");
    await pressAndConfirm(host, [host], 4);
    await until(() => tagsOf(host)).toBe("P1 you ms, P2 lost");
    proxy.isDown = false;
    await playUntil(both, () => tagsOf(guest)).toBe("P1 ms, P2 you ms");
    await pressAndConfirm(guest, both, 5);
    for (const { traces } of both) expect(traces).toEqual([1, 2, 3, 4, 5].map((count) => `press ${count}`));

    await guest.reload();
    await playUntil([host], () => tagsOf(guest)).toContain("P2 you");
    await leave(host);
    await expectNotice(guest, "Player 1 has left");
    await pressAndConfirm(guest, [guest], 6);
    // The host plays on alone from where the match was.
    await pressAndConfirm(host, [host], 6);
    expect(host.url()).not.toContain("#join");
  });

  test("a match saves for its host, and leaves a guest's own save as it was", async () => {
    const host = await openHost("witness");
    const guest = await open(host.url());
    await playUntil([guest], () => guest.locator(".stage canvas").count()).toBe(1);
    for (const count of [1, 2, 3]) await pressAndConfirm(guest, [guest], count);
    await guest.goto(await invite(host));
    await joined(guest);
    await pressAndConfirm(guest, [host, guest], 1);
    expect([await storedScores(host), await storedScores(guest)]).toEqual([1, 3].map((live) => ({ live, aside: [] })));

    // A host who reloads gets the game back from the guest, and is still its owner.
    await host.reload();
    await playUntil([guest], () => tagsOf(host)).toContain("P1 you");
    await pressAndConfirm(host, [host, guest], 2);
    await leave(guest);
    await guest.getByRole("link", { name: "Play Snake" }).waitFor();
    expect([await storedScores(host), await storedScores(guest)]).toEqual([2, 3].map((live) => ({ live, aside: [] })));
  });

  test("a fifth person watches, takes a pad that comes free, and has it again in a new tab", async () => {
    const host = await openHost("witness");
    const link = await invite(host);
    const others = [];
    while (others.length < 3) others.push(await enter(server.url, link.split("=")[1]));
    const fifth = await open(link);
    await expectNotice(fifth, "you are watching");
    others[2].close(1000);
    await click(fifth, "Take it");
    await playUntil([host, fifth], () => tagsOf(fifth)).toContain("P4 you");
    await pressAndConfirm(fifth, [host, fifth], 1);

    await fifth.close();
    others[0].close(1000);
    await until(() => tagsOf(host)).toBe("P1 you away, P3 away, P4 lost");
    const again = await fifth.context().newPage();
    await again.goto(link);
    await until(() => tagsOf(again)).toContain("P4 you");
  });

  test("a crash stops both pages with its reason, and the saved replay has it", async () => {
    const { guest, both } = await openPair("witness");
    await guest.keyboard.press("z");
    await playUntil(both, () => Promise.all(both.map((page) => page.getByRole("alertdialog").count()))).toEqual([1, 1]);
    const [frame] = (await guest.getByRole("alertdialog").textContent()).match(/crashed on frame \d+/);
    const result = cartwheel(["run", game, "--replay", put(folder, "crash.replay", await saveReplay(guest))]);
    expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining(frame) });
  });

  test("a page that diverges is repaired, and both say so", async () => {
    const { host, guest, both } = await openPair("witness", { script: collectMemories });
    const [warnings, spoil] = [[], (at) => window.memories.forEach(({ buffer }) => void new Uint8Array(buffer)[at]++)];
    for (const page of both) page.on("console", (line) => line.type() === "warning" && warnings.push(line.text()));
    await guest.evaluate(spoil, AT.presses);
    await playUntil(both, () => warnings.filter((line) => line.includes("diverged")).length).toBe(2);
    await expectNotice(guest, "has been repaired");
    await pressAndConfirm(host, both, 1);
  });

  test("a link that is cut short or dead, and a cartridge with no snapshot, each say so", async () => {
    const page = await open(`${server.url}#join=abc`);
    await expectText(page.getByRole("alert").last(), "cut short");
    await page.goto(`${server.url}#join=${secret()}`);
    await expectText(page.getByRole("dialog", { name: "Joining a match" }), "Nobody is in this match");
    await page.goto(`${server.url}?cart=table`);
    await click(page, "Menu");
    await click(page, "Invite");
    await expectText(page.getByRole("alertdialog"), "cannot have a snapshot");
  });

  test("an exported site plays through `cartwheel relay` on another origin, and says when that is gone", async () => {
    const relay = await startServer(["relay"]);
    onTestFinished(relay.stop);
    expect(cartwheel(["export", game, "--site", join(folder, "site"), "--relay", relay.url]).status).toBe(0);
    const site = await serveFolder(join(folder, "site"));
    const host = await open(site.url);
    const guest = await open(await invite(host));
    await joined(guest);
    await click(host, "Resume");
    await pressAndConfirm(guest, [host, guest], 1);

    await relay.stop();
    await expectNotice(host, "Reconnecting");
    await leave(guest);
    await choose(guest, "Invite");
    await expectText(guest.getByRole("alertdialog"), "cannot be reached");
  });
});
