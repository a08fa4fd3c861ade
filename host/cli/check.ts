// `cartwheel check`: says whether a cartridge will run on handhelds.
import type { Command } from "commander";
import { checkPortability, type Portability } from "../check/portability.js";
import { searchForPlay } from "../check/search.js";
import { readCartridge, readSourceMap } from "./cartridge.js";
import { printable } from "./output.js";
import { addReplayFlags, framesOption, inputsFor, type ReplayFlags, replayFor } from "./replaying.js";

interface CheckFlags extends ReplayFlags {
  frames?: number;
  json?: boolean;
}

const HELP = `
With no replay it searches for a second or two, as explore does. The exit status is 1 if there is a problem.

Examples:
  cartwheel check cart.wasm
  cartwheel check cart.wasm --replay last-level.replay --json`;

function summarise({ portable, findings, boards }: Portability): string {
  if (!portable) return "It will not run on every handheld until each problem is mended.";
  const warnings = findings.filter(({ verdict }) => verdict === "warning");
  const advice = "For exact figures: cartwheel run CART --board picosystem";
  const mayGoWrong = warnings.some(({ subject }) => subject !== "speed" && subject !== "mouse");
  if (mayGoWrong) return `It may go wrong, as each warning says. ${advice}`;
  const isSlow = warnings.some(({ subject }) => subject === "speed") || boards.some(({ verdict }) => verdict !== "ok");
  return `It will port${isSlow ? ", but may be slow on a small chip" : ""}. ${advice}`;
}

function describe(result: Portability): string {
  const findings = result.findings.map(({ verdict, subject, text }) => verdict.padEnd(9) + subject.padEnd(10) + text);
  const boards = result.boards.map(({ verdict, board, text }) => verdict.padEnd(9) + board.padEnd(14) + text);
  return [...findings, "", ...boards, "", summarise(result)].join("\n");
}

async function check(cart: string, flags: CheckFlags): Promise<void> {
  const cartridge = await readCartridge(cart);
  const replay = await replayFor([cartridge], flags);
  const frames = flags.frames ?? replay.inputs.length;
  const source = { ...cartridge, sourceMap: await readSourceMap(cartridge) };
  const searched = flags.replay === undefined ? await searchForPlay(source, frames, flags.frames) : undefined;
  const play = searched?.play ?? { ...replay, inputs: inputsFor(replay, frames) };
  const result = await checkPortability(source, play, searched);
  console.log(flags.json ? JSON.stringify(result) : printable(describe(result)));
  if (!result.portable) process.exitCode = 1;
}

export function addCheck(program: Command): void {
  const command = program
    .command("check")
    .description("say whether a cartridge will run on handhelds")
    .argument("<cart>", "a .wasm file, or the name of a bundled game")
    .addOption(framesOption());
  addReplayFlags(command)
    .option("--json", "print { portable, size, imports, features, costliestFrame, coverage, findings, boards }")
    .addHelpText("after", HELP)
    .action(check);
}
