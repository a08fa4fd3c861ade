// The cartridges of a folder that a user names, for `npm run compare` and `npm run bench`.
import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { InvalidArgumentError } from "commander";

/** Parses an argument into `{ name, path }` for each .wasm file in that folder or below it. */
export function cartridgesIn(argument) {
  // npm runs scripts from the project's root, and keeps the user's own folder here.
  const folder = resolve(process.env.INIT_CWD ?? ".", argument);
  let files;
  try {
    files = readdirSync(folder, { recursive: true }).filter((file) => /\.wasm$/i.test(file));
  } catch (error) {
    throw new InvalidArgumentError(`It cannot be read as a folder (${error.code}).`);
  }
  if (files.length === 0) throw new InvalidArgumentError("It holds no .wasm file.");
  return files.sort().map((file) => ({ name: file.slice(0, -".wasm".length), path: join(folder, file) }));
}
