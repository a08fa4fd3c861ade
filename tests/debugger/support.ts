// The planted game, and a user's view of the debugger's page.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { ROOT } from "../support/cli.js";

const PLANTED = join(ROOT, "tests/debugger/planted");
export const SOURCE = readFileSync(join(PLANTED, "index.ts"), "utf8");

/** The hero walks to x = 30 by frame 14 and shoots on frame 20. The misplaced flash shows on frames 20 to 22. */
export const REPLAY = "cartwheel replay 1\n5 wait\n10 right\n5 wait\n1 a\n39 wait\n";
export const FLASH = { x: 101, y: 39 };

/** The number of the line that ends in this comment. */
export const lineOf = (comment) => SOURCE.split("\n").findIndex((line) => line.endsWith(`// ${comment}`)) + 1;

export function plantGame(folder) {
  cpSync(PLANTED, folder, { recursive: true });
  writeFileSync(join(folder, "bug.replay"), REPLAY);
}

const eventually = (read) => expect.poll(read, { timeout: 20_000, interval: 25 });

export function userOf(page) {
  // Chromium takes a moment to begin handing over its file choosers, so ask for them well before the first.
  page.on("filechooser", () => {});
  const region = (name) => page.getByRole("region", { name, exact: true });
  const screen = page.getByRole("application", { name: "Screen" });
  const frame = async () => Number(await page.getByRole("slider", { name: "Timeline" }).getAttribute("aria-valuenow"));
  const colorAt = ({ x, y }) =>
    screen.getByRole("img", { name: "The game’s picture" }).evaluate(
      (canvas, at) => [
        ...canvas
          .getContext("2d")
          .getImageData(...at, 1, 1)
          .data.slice(0, 3),
      ],
      [x, y],
    );

  return {
    page,
    region,
    frame,
    expectFrame: () => eventually(frame),
    expectColor: (point) => eventually(() => colorAt(point)),
    expectText: (locator) => eventually(async () => (await locator.allTextContents()).join("\n")),
    rows: (name) => page.getByRole("listbox", { name }).getByRole("option"),
    markedLine: region("Source").locator('[aria-current="true"]'),
    tab: page.getByRole("tabpanel"),
    notice: page.locator(".debugger .notice"),
    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    },
    async goTo(target) {
      await page.keyboard.press("g");
      await page.keyboard.type(`${target}\n`);
      await eventually(frame).toBe(target);
    },
    async clickPixel({ x, y }) {
      const { width } = await screen.boundingBox();
      await screen.click({ position: { x: ((x + 0.5) * width) / 160, y: ((y + 0.5) * width) / 160 } });
    },
    /** Files are `{ name: content }`. */
    async open(files) {
      await page.locator(".debugger dialog").waitFor({ state: "detached" });
      const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.keyboard.press("f")]);
      const mimeType = "application/octet-stream";
      await chooser.setFiles(
        Object.entries(files).map(([name, data]) => ({ name, mimeType, buffer: Buffer.from(data) })),
      );
    },
    async download(action) {
      const [download] = await Promise.all([page.waitForEvent("download"), action()]);
      return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
    },
  };
}

export const LAPTOP = { viewport: { width: 1366, height: 768 } };
export const RED = [255, 0, 0];
export const BLUE = [0, 0, 255];
export const WHITE = [255, 255, 255];
export const BLACK = [0, 0, 0];
