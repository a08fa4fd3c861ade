// Plays Snake as a person does: by the picture and the keyboard alone.
import { describe, expect, test } from "vitest";
import { lacks } from "../setup/tools.js";
import { useServer } from "../support/browser.js";
import { refresh, until, usePlayer } from "./harness.js";

const CLASSIC = { left: 20, top: 28, cellSize: 3, cells: 40, framesPerStep: 12, food: 0xc81e96 };

/** Runs in the page. Returns the colour at the middle of each cell, row by row. */
function readField({ left, top, cellSize, cells }) {
  const { data } = document.querySelector(".stage canvas").getContext("2d").getImageData(0, 0, 160, 160);
  const view = new DataView(data.buffer);
  return Array.from({ length: cells * cells }, (_, cell) => {
    const [x, y] = [left + (cell % cells) * cellSize + 1, top + Math.floor(cell / cells) * cellSize + 1];
    return view.getUint32(4 * (160 * y + x)) >>> 8;
  });
}

describe.skipIf(lacks("browser"))("Snake", () => {
  const server = useServer(["play"]);
  const open = usePlayer();

  test("is steered by keyboard to a food and to game over", async () => {
    const page = await open(server.url);
    const run = (count) => refresh(page, Array(count).fill(1000 / 60));
    const field = () => page.evaluate(readField, CLASSIC);
    const count = async (colour) => (await field()).filter((each) => each === colour).length;
    const bestScore = () =>
      page
        .evaluate(() => JSON.parse(localStorage.getItem("cartwheel/save/id:snake"))?.disk ?? "")
        .then((disk) => disk && Buffer.from(disk, "base64").readInt32LE(4));

    await page.getByRole("link", { name: "Play Snake" }).press("Enter");
    await until(() => run(1).then(() => count(CLASSIC.food))).toBeGreaterThan(0);
    await page.keyboard.press("x");
    await run(2);

    expect(await bestScore()).toBe("");

    const head = { x: 23, y: 20 };
    // The snake's stripe and tongue have the food's colour. If nothing else has, the food is under the tongue.
    const tongue = head.x + 1 + 40 * head.y;
    const seen = (await field()).findIndex((colour, at) => colour === CLASSIC.food && (at < tongue - 7 || at > tongue));
    const cell = seen < 0 ? tongue : seen;
    const food = { x: cell % 40, y: Math.floor(cell / 40) };
    async function go(key, steps) {
      if (steps <= 0) return;
      await page.keyboard.press(key);
      await run(steps * CLASSIC.framesPerStep);
    }
    // It cannot turn back along its own row, so it first leaves that.
    const row = food.y === head.y ? head.y - 1 : food.y;
    await go("ArrowUp", head.y - row);
    await go("ArrowDown", row - head.y);
    await go("ArrowLeft", head.x - food.x);
    await go("ArrowRight", food.x - head.x);
    await go("ArrowDown", food.y - row);
    // A best is saved as it is beaten.
    expect(await bestScore()).toBeGreaterThanOrEqual(1);

    // Straight on is a wall. Game over is a magenta box.
    await run(42 * CLASSIC.framesPerStep);
    expect(await count(CLASSIC.food)).toBeGreaterThan(200);
    expect(await bestScore()).toBeGreaterThanOrEqual(1);
  });
});
