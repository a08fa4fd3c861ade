// Prints the milliseconds of one boot, in a process whose engine has optimised nothing yet.
import { readFileSync } from "node:fs";
import { boot } from "cartwheel";

const bytes = readFileSync(process.argv[2]);
const begun = performance.now();
await boot(bytes, { onTrace() {} });
console.log(`${performance.now() - begun}`);
