// `cartwheel new`: starts a game.
import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { type Command, Option } from "commander";
import { guardOutputs } from "../files/guard.js";
import { writeFiles } from "../files/write.js";
import { writing } from "../files/write-error.js";
import { LAUNCH_SETTINGS, newGameFiles, templateNames } from "../toolchain/scaffold.js";
import { linkOrWarn } from "./building.js";
import { printable, shellWord, UsageError } from "./output.js";

async function create(folder: string, template: string): Promise<void> {
  const files = newGameFiles(basename(resolve(folder)), template);
  guardOutputs([{ path: folder, role: "the game's folder", isFolder: true }]);
  const present = existsSync(folder) ? writing(folder, () => readdirSync(folder)) : [];
  // A fresh repository often has its own.
  if (present.includes(".gitignore")) files.delete(".gitignore");
  if (existsSync(join(folder, LAUNCH_SETTINGS))) files.delete(LAUNCH_SETTINGS);
  // Some file systems ignore case.
  const wanted = new Set([...files.keys()].map((name) => name.split(sep)[0].toLowerCase()));
  // An editor makes this as soon as it has opened the folder.
  wanted.delete(dirname(LAUNCH_SETTINGS));
  const taken = present.filter((name) => wanted.has(name.toLowerCase()));
  if (taken.length > 0) {
    throw new UsageError(`"${folder}" already has ${taken.join(", ")}, so nothing was written. Choose another folder.`);
  }
  await writeFiles(new Map([...files].map(([name, content]) => [join(folder, name), content])));
}

export function addNew(program: Command): void {
  program
    .command("new")
    .description("start a game, with art, a sound, a save and a test")
    .argument("<dir>", "the folder to write it in; no file is ever overwritten")
    .addOption(new Option("--template <name>", "the game to start from").choices(templateNames()).default("starter"))
    .addHelpText("after", "\nExamples:\n  cartwheel new my-game\n  cartwheel new my-game --template platformer")
    .action(async (folder: string, { template }: { template: string }) => {
      await create(folder, template);
      linkOrWarn(folder);
      console.log(
        printable(`Made a game in ${folder}. Its code is index.ts. Next:

  cd ${shellWord(folder)}
  npm start    # play and debug it, with a new build on each save
  npm test     # build cart.wasm, and check it against a replay`),
      );
    });
}
