// `cartwheel term`: plays a cartridge in the terminal.
import type { Command } from "commander";
import { EXACT_ROWS, LEGIBLE_ROWS, PLAYABLE_ROWS, windowFor } from "../terminal/layout.js";
import { readCartridge } from "./cartridge.js";
import { printable, UsageError, warn } from "./output.js";

const HELP = `
Keys:
  Player 1   arrows, X and Z (Shift with an arrow keeps it held)
  Player 2   E S D F, A and W
  Player 3   the keypad's 8 4 5 6, * and -
  P pauses, R restarts, M makes the arrows move the mouse pointer, Q quits

The window must be ${windowFor(PLAYABLE_ROWS)}. Text is legible from ${windowFor(LEGIBLE_ROWS)}, and every pixel shows from ${windowFor(EXACT_ROWS)}.

Examples:
  cartwheel term snake
  ssh -t HOST cartwheel term game.wasm`;

export function addTerm(program: Command): void {
  program
    .command("term")
    .description("play a cartridge in this terminal, without sound")
    .argument("<cart>", "a cartridge's path, or the name of a bundled game")
    .addHelpText("after", HELP)
    .action(async (cart: string) => {
      const [{ prepare }, { playInTerminal }] = await Promise.all([
        import("../wasm/prepare.js"),
        import("../terminal/play.js"),
      ]);
      const cartridge = prepare((await readCartridge(cart)).bytes);
      if (!process.stdin.isTTY || !process.stdout.isTTY || process.env.TERM === "dumb") {
        throw new UsageError('term needs a terminal for its input and output (over SSH, use "ssh -t")');
      }
      for (const warning of cartridge.warnings) warn(warning);
      const signal = await playInTerminal(cartridge, { trace: (line) => console.error(printable(line)), warn });
      // Dying of the signal tells the shell what happened. Windows has no such way to die.
      if (signal && process.platform === "win32") process.exitCode = 1;
      else if (signal) process.kill(process.pid, signal);
    });
}
