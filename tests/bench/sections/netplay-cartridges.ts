// Plays each multiplayer cartridge of the user's folder between two Chromium pages, in real time, on a slow connection.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { boot } from "cartwheel";
import { NETPLAY } from "../../../assembly/abi.js";
import { samePicture } from "../../../host/machine/picture.js";
import { parseReplay } from "../../../host/replay/text.js";
import { buttonOf, invite, joined, saveReplay, showsReplay } from "../../netplay/pages.js";
import { startSlowProxy } from "../../netplay/proxy.js";
import { pressesIn } from "../../netplay/simulation.js";
import { launchChromium, startServer } from "../../support/browser.js";
import { createRandom, randomInputs } from "../../support/random.js";
import { table } from "../report.js";

const KEYS = ["x", "x", "z", "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];
const PRESSES = 40;
/** Each way, so the round trip to the relay is 150 ms. */
const DELAY = 75;

/** Whether the second pad changes the picture within ten seconds of seeded play, with NETPLAY set as in a match. */
async function heedsSecondPad(bytes, seed) {
  const [first, second] = [seed, seed + 100].map((each) => randomInputs(600, each).map(({ gamepads }) => gamepads[0]));
  try {
    const [alone, together] = [await boot(bytes, { onTrace() {} }), await boot(bytes, { onTrace() {} })];
    alone.memory[NETPLAY] = together.memory[NETPLAY] = 4;
    return first.some((buttons, frame) => {
      alone.step({ gamepads: [buttons] });
      together.step({ gamepads: [buttons, second[frame]] });
      return !samePicture(alone.memory, together.memory);
    });
  } catch {
    return false;
  }
}

/** It takes several tries to get through some games' menus. */
async function isMultiplayer(bytes) {
  for (let seed = 1; seed <= 3; seed++) if (await heedsSecondPad(bytes, seed)) return true;
  return false;
}

async function pressAtRandom(page, seed) {
  const random = createRandom(seed);
  for (let count = 0; count < PRESSES; count++) {
    await page.keyboard.press(KEYS[random(KEYS.length)], { delay: random(250) });
    await sleep(50);
  }
  // A player who stops last would go on alone, so both stay until all has arrived.
  await sleep(500);
}

/** Resolves to the frames played, and what went wrong. */
async function playMatch(browser, url, bytes) {
  const pages = [await browser.newPage(), await browser.newPage()];
  const [host, guest] = pages;
  const faults = [];
  for (const page of pages) {
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => line.text().includes("diverged from") && faults.push("diverged"));
  }
  try {
    await host.goto(url);
    await guest.goto(await invite(host));
    await joined(guest);
    await buttonOf(host, "Resume").click();
    await Promise.all(pages.map((page, pad) => pressAtRandom(page, pad + 1)));
    for (const page of pages) await page.keyboard.press("Escape");
    await host.locator(".tags .playing").first().waitFor({ state: "detached" });
    await guest.locator(".tags .playing").first().waitFor({ state: "detached" });
    const text = await saveReplay(host);
    const replay = parseReplay(text);
    if (text !== (await saveReplay(guest))) faults.push("the replays differ");
    for (const [pad, page] of pages.entries()) {
      if (pressesIn(replay, pad).length !== PRESSES) faults.push(`player ${pad + 1}'s presses differ`);
      if (!(await showsReplay(page, bytes, text, pad))) faults.push(`player ${pad + 1}'s picture differs`);
    }
    return { frames: replay.inputs.length, faults };
  } catch (error) {
    return { frames: 0, faults: [...faults, error.message.split("\n")[0]] };
  } finally {
    for (const page of pages) await page.close();
  }
}

export default async function measure({ cartridges }) {
  const chosen = [];
  for (const cartridge of cartridges) if (await isMultiplayer(readFileSync(cartridge.path))) chosen.push(cartridge);
  if (chosen.length === 0) return;
  const server = await startServer(["play", ...chosen.map(({ path }) => path)]);
  const [proxy, browser] = [await startSlowProxy(server.url, DELAY), await launchChromium()];
  const rows = [];
  try {
    const served = await (await fetch(`${server.url}carts.json`)).json();
    for (const [index, { name, path }] of chosen.entries()) {
      const url = `${proxy.url}?${new URLSearchParams({ cart: served[index].url })}`;
      const { frames, faults } = await playMatch(browser, url, readFileSync(path));
      rows.push([name, frames, faults.join("; ") || "agrees"]);
      console.error(rows.at(-1).join(" "));
    }
  } finally {
    proxy.stop();
    await Promise.all([browser.close(), server.stop()]);
  }
  const agreeing = rows.filter((row) => row[2] === "agrees").length;
  const each = table(["Cartridge", "Frames", "Result"], rows);
  return `<details><summary>Each cartridge</summary>\n\n${each}\n\n</details>\n\n${agreeing} of ${rows.length} agree.`;
}
