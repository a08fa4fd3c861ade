// `npm run bench [-- FOLDER]`: measures each section of docs/figures.md, prints it, and with --write puts it there.
//
// A section is a file in sections/. Its default export takes `{ cartridges, rounds, write }` and resolves to Markdown,
// or to nothing if it cannot run here. On the page it stands between `<!-- bench:NAME -->` and `<!-- /bench -->`.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { Argument, Command, Option } from "commander";
import { wholeNumber } from "../../host/cli/arguments.js";
import { printable } from "../../host/cli/output.js";
import { cartridgesIn } from "../support/folder.js";

const PAGE = new URL("../../docs/figures.md", import.meta.url);
const names = readdirSync(new URL("sections", import.meta.url)).map((file) => file.replace(/\.ts$/, ""));

const program = new Command("npm run bench --")
  .description("Measure Cartwheel, side by side with WASM-4's web runtime where both do the same job.")
  .addArgument(new Argument("[folder]", "more cartridges to time").argParser(cartridgesIn))
  .addOption(new Option("--only <sections...>", "measure only these").choices(names))
  .option("--rounds <count>", "how often to repeat each timing", wholeNumber(1, 1000), 5)
  .option("--write", "put the results in docs/figures.md")
  .exitOverride(({ exitCode }) => process.exit(exitCode && 2))
  .parse();
const { only = names, rounds, write = false } = program.opts();

function publish(name, markdown) {
  const slot = new RegExp(`(?<=<!-- bench:${name} -->\n)[^]*?(?=<!-- /bench -->)`);
  const page = readFileSync(PAGE, "utf8");
  if (!slot.test(page)) throw new Error(`docs/figures.md has no place for the section "${name}"`);
  writeFileSync(
    PAGE,
    page.replace(slot, () => `${markdown}\n`),
  );
}

for (const name of only) {
  const { default: measure } = await import(`./sections/${name}.ts`);
  const markdown = await measure({ cartridges: program.processedArgs[0] ?? [], rounds, write });
  if (!markdown) continue;
  console.log(printable(`\n## ${name}\n\n${markdown}`));
  if (write) publish(name, markdown);
}
