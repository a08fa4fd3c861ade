// Builds one game from many short scenes, so that a file of tests pays for a single build.
import { boot } from "cartwheel";
import { FRAMEBUFFER, ROW_SIZE, SCREEN_SIZE } from "../../assembly/abi.js";
import { bootPeer } from "../support/peer.js";
import { buildSmallGame, MAILBOX, mailboxOf } from "./small-game.js";

/** The colour of each pixel as a digit, a line for each row. */
export function linesOf(machine, left = 0, top = 0, width = SCREEN_SIZE, height = SCREEN_SIZE): string[] {
  const colorAt = (x, y) => 1 + ((machine.memory[FRAMEBUFFER + y * ROW_SIZE + (x >> 2)] >> (2 * (x & 3))) & 3);
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => colorAt(left + x, top + y)).join(""),
  );
}

/** A scene is statements, which may read the numbers `a` to `d` and call `answer(n)`. `head` has the imports. */
export async function buildScenes(head: string, scenes: Record<string, string>, files = {}) {
  const cases = Object.values(scenes).map((body, index) => `if (scene === ${index}) { ${body} }`);
  const source = `${head}
let answers = 0;
function answer(value: i32): void { store<i32>(${MAILBOX} + 24 + 4 * answers++, value); store<i32>(${MAILBOX} + 20, answers); }
export function update(): void {
  const scene = load<i32>(${MAILBOX}), ${[..."abcd"].map((name, index) => `${name} = load<i32>(${MAILBOX + 4 + 4 * index})`)};
  store<i32>(${MAILBOX} + 20, answers = 0);
${cases.join("\n")}
}`;
  const build = await buildSmallGame({ "index.ts": source, ...files });
  const [machine, peer] = [await boot(build.bytes), await bootPeer(build.bytes)];

  /** Runs a frame of the scene here and on WASM-4, which must agree. */
  function show(scene: string, ...numbers: number[]) {
    for (const each of [machine, peer]) {
      mailboxOf(each).set([Object.keys(scenes).indexOf(scene), ...numbers, 0, 0, 0, 0].slice(0, 5));
      each.step();
    }
    const screens = [machine, peer].map(({ memory }) => memory.subarray(0, FRAMEBUFFER + ROW_SIZE * SCREEN_SIZE));
    if (Buffer.compare(screens[0], screens[1]) !== 0) throw new Error(`WASM-4 draws another picture for ${scene}`);
    const mailbox = mailboxOf(machine);
    const picture = { memory: screens[0].slice() };
    return {
      answers: [...mailbox.subarray(6, 6 + mailbox[5])],
      lines: (...part: number[]) => linesOf(picture, ...part),
    };
  }
  return { build, machine, source, show };
}
