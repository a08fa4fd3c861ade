// Real play of a bundled game, for GIFs, benchmarks and firmware tests. Each file of ../players exports
// `function* demo(game)`, which yields the gamepads of each frame, from the title screen on.
import { readdirSync, readFileSync } from "node:fs";
import { parseReplay } from "../../../host/replay/text.js";
import { A, DOWN, openGame } from "./game.js";

export const GAMES = readdirSync(new URL("../players", import.meta.url)).map((file) => file.replace(/\.ts$/, ""));

/** The inputs of a game's demo, for a machine that has just booted with an empty disk. `onFrame` gets the machine. */
export async function demoInputs(name, onFrame = () => {}) {
  const { demo } = await import(`../players/${name}.ts`);
  const game = await openGame(name);
  const inputs = [];
  for (const pads of demo(game)) {
    game.run(1, ...pads);
    inputs.push({ gamepads: [0, 1, 2, 3].map((player) => pads[player] ?? 0), mouse: { x: 0, y: 0, buttons: 0 } });
    onFrame(game.machine);
  }
  return inputs;
}

export const replayFileOf = (name) => new URL(`../replays/${name}.replay`, import.meta.url);

/** The same inputs, from the game's kept replay. */
export const keptDemo = (name) => [...parseReplay(readFileSync(replayFileOf(name))).inputs];

// The pieces of a demo.

export function* play(frames, player = () => []) {
  for (let frame = 0; frame < frames; frame++) yield player();
}

/** Presses each button in turn, at a pace that a viewer can follow. */
export function* press(...buttons) {
  for (const button of buttons) {
    yield [];
    yield [button];
    yield* play(12);
  }
}

export function* chooseMode(game, mode) {
  while (game.state.mode !== mode) yield* press(DOWN);
  yield* play(20);
  yield [A];
}
