// A folder that lasts as long as one piece of work, even if the user interrupts it.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { FirmwareError } from "./firmware-error.js";

const SIGNALS = ["SIGINT", "SIGTERM"] as const;

function makeFolder(): string {
  try {
    return mkdtempSync(join(tmpdir(), "cartwheel-"));
  } catch (error) {
    const variable = process.platform === "win32" ? "TEMP" : "TMPDIR";
    const { code } = error as NodeJS.ErrnoException;
    throw new FirmwareError(
      `cannot make a temporary folder in "${tmpdir()}" (${code}): set ${variable} to a folder that you can write in`,
    );
  }
}

export async function inTemporaryFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = makeFolder();
  const remove = (): void => {
    for (const signal of SIGNALS) process.off(signal, onSignal);
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  };
  const onSignal = (signal: NodeJS.Signals): void => {
    remove();
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.on(signal, onSignal);
  try {
    return await work(folder);
  } finally {
    remove();
  }
}
