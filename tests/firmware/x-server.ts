// A real X server for a suite, and what its screen shows.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { PNG } from "pngjs";
import { afterAll, beforeAll } from "vitest";

/** Gives an environment, whose DISPLAY is set by the time the suite's tests run. */
export function xServer(size, variables) {
  const env = { ...process.env, ...variables };
  let server;
  beforeAll(async () => {
    // A server that reset itself after its last client would refuse the next for a moment.
    server = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", `${size}x24`]);
    env.DISPLAY = `:${`${await once(server.stdout, "data")}`.trim()}`;
  });
  afterAll(() => server?.kill());
  return env;
}

export const screenshot = (env, ...options) =>
  execFileSync("import", ["-silent", "-window", "root", ...options, "png24:-"], { env });

/** The colour at the middle of each of the console's pixels, in a screenshot whose middle square shows them. */
export function colorsOf(png, rows = 160) {
  const { width, height, data } = PNG.sync.read(Buffer.from(png));
  const side = Math.min(width, height);
  return Array.from({ length: 160 * rows }, (_, at) => {
    const x = (width - side) / 2 + (((at % 160) + 0.5) * side) / 160;
    const y = (height - side) / 2 + ((Math.floor(at / 160) + 0.5) * side) / 160;
    const offset = 4 * (Math.floor(y) * width + Math.floor(x));
    return [...data.subarray(offset, offset + 3)];
  });
}

/** RGB565 loses up to 7 of each channel. */
export const countDiffering = (colors, others, slack = 7) =>
  colors.filter((color, at) => color.some((value, channel) => Math.abs(value - others[at][channel]) > slack)).length;
