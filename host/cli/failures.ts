// How a command ends when something is wrong: one line that names the file at fault, and an exit status.
import { type Command, CommanderError } from "commander";
import { reason, WriteError } from "../files/write-error.js";
import { FirmwareError } from "../firmware/firmware-error.js";
import { ReplayError } from "../replay/replay.js";
import { CartError } from "../wasm/cart-error.js";
import { printable, UsageError } from "./output.js";

const EXPECTED = [CartError, UsageError, WriteError, FirmwareError, ReplayError];

/** `console.log` hides its failures, and a script would take a result that was cut short for a whole one. */
export function watchStandardOutput(): void {
  let hasFailed = false;
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    // A reader such as `head` leaves on purpose, and so does one who closes the terminal. Neither needs a message.
    const hasLeft = error.code === "EPIPE" || (error.code === "EIO" && process.stdout.isTTY);
    if (!hasFailed && !hasLeft) console.error(`cartwheel: cannot write the output: ${reason(error)}`);
    hasFailed = true;
  });
  process.on("exit", () => {
    if (hasFailed) process.exitCode = 2;
  });
}

/** What refuses a cartridge or a replay has only its bytes, so the command's own arguments supply the name. */
function withFile(error: Error, command?: Command): string {
  const replay = command?.opts().replay;
  if (error instanceof ReplayError && replay && !error.message.startsWith(`"${replay}"`)) {
    return `"${replay}": ${error.message}`;
  }
  const isRefusal = error instanceof CartError && error.kind === "invalid";
  const takesCartridge = command?.registeredArguments[0]?.name() === "cart";
  return isRefusal && takesCartridge ? `${command.args[0]}: ${error.message}` : error.message;
}

/** Returns the exit status. An error that no input should cause is thrown again, with its stack. */
export function reportFailure(error: unknown, command?: Command): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  if (!EXPECTED.some((kind) => error instanceof kind)) throw error;
  console.error(`cartwheel: ${printable(withFile(error as Error, command))}`);
  return error instanceof CartError && error.kind !== "invalid" ? 1 : 2;
}
