// `npm run compare:lines -- FOLDER`: checks the lines of each cartridge that has DWARF against `llvm-symbolizer`.
import { program } from "commander";
import { cartridgesIn } from "../support/folder.js";
import { compareLines } from "../support/symbolizer.js";

program
  .name("npm run compare:lines --")
  .description("compare file, line, column and inlined calls with llvm-symbolizer, at every instruction")
  .argument("<folder>", "a folder of cartridges; those with no DWARF are passed over", cartridgesIn)
  .action((cartridges) => {
    const total = { cartridges: 0, instructions: 0, withLine: 0, inlined: 0, differences: 0 };
    const describe = ({ instructions, withLine, inlined }, differences) =>
      `${instructions} instructions, ${withLine} with a line, ${inlined} inlined: ${differences} differ`;
    for (const { name, path } of cartridges) {
      const result = compareLines(path);
      if (!result) continue;
      const { differences, warnings } = result;
      console.log(`${name}: ${describe(result, differences.length)}`);
      for (const line of [...warnings, ...differences.slice(0, 3)]) console.log(`  ${line}`);
      total.cartridges++;
      total.differences += differences.length;
      for (const count of ["instructions", "withLine", "inlined"]) total[count] += result[count];
    }
    console.log(`${total.cartridges} cartridges have DWARF, with ${describe(total, total.differences)}`);
    if (total.differences > 0 || total.cartridges === 0) process.exitCode = 1;
  })
  .parse();
