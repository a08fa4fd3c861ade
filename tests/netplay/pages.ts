// What a player does on a real page, and how its picture is compared with the match's replay.
import { readFileSync } from "node:fs";
import { paletteOf, pixelsOf } from "../../host/machine/picture.js";
import { MAX_PREDICTION } from "../../host/netplay/ledger.js";
import { parseReplay } from "../../host/replay/text.js";
import { prepare } from "../../host/wasm/prepare.js";
import { playOffline } from "./simulation.js";

export const buttonOf = (page, name) => page.getByRole("button", { name, exact: true });

/** Chooses Invite from the menu, and returns the link. The invitation stays open. */
export async function invite(page) {
  await buttonOf(page, "Menu").click();
  await buttonOf(page, "Invite").click();
  return page.locator(".link").textContent();
}

export const joined = (page) => page.locator(".tags .you").waitFor({ state: "attached" });

/** From the open menu. */
export async function saveReplay(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), buttonOf(page, "Save replay").click()]);
  return readFileSync(await download.path(), "utf8");
}

/** The red, green, blue and alpha of each pixel of a canvas. */
export async function pixelsIn(canvas) {
  const bytes = await canvas.evaluate((node) => {
    const { data } = node.getContext("2d").getImageData(0, 0, node.width, node.height);
    return btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join(""));
  });
  return Buffer.from(bytes, "base64");
}

/** Whether a page at rest shows what a replay gives offline for its pad. It may have guessed a few frames more. */
export async function showsReplay(page, bytes, text, pad) {
  const shown = await pixelsIn(page.locator(".stage canvas"));
  const replay = parseReplay(text);
  const { machine } = await playOffline(prepare(bytes), replay, pad);
  for (let guess = 0; guess <= MAX_PREDICTION; guess++) {
    const palette = paletteOf(machine.memory);
    if (pixelsOf(machine.memory).every((color, at) => shown.readUIntBE(4 * at, 3) === palette[color])) return true;
    machine.step(replay.inputs.at(replay.inputs.length - 1));
  }
  return false;
}
