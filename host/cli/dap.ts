// `cartwheel dap`: the debugger for an editor, and the extension that lets VS Code start it.
import { createRequire } from "node:module";
import { join } from "node:path";
import { Writable } from "node:stream";
import type { Command } from "commander";
import { guardOutputs } from "../files/guard.js";
import { writeFiles } from "../files/write.js";
import { PACKAGE_ROOT } from "../package-root.js";
import { printable, UsageError } from "./output.js";

/** One stray line would break the protocol, so whatever else writes to standard output now reaches standard error. */
function takeStandardOutput(): Writable {
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  return new Writable({ write: (chunk, _encoding, done) => write(chunk, done) });
}

async function writeExtension(path: string): Promise<void> {
  if (!path.endsWith(".vsix"))
    throw new UsageError(`VS Code installs only a file that ends in .vsix, and "${path}" does not`);
  guardOutputs([{ path, role: "the extension" }]);
  const { makeVsix } = await import("../debugger/adapter/vsix.js");
  const { version, bin } = createRequire(import.meta.url)("cartwheel/package.json");
  const vsix = makeVsix({ version, node: process.execPath, script: join(PACKAGE_ROOT, bin.cartwheel) });
  await writeFiles(new Map([[path, vsix]]));
  console.log(printable(`Wrote ${path}. In VS Code, run "Extensions: Install from VSIX…" and choose it.`));
}

async function serveEditor(): Promise<void> {
  if (process.stdin.isTTY) console.error("Waiting for an editor's messages. docs/editor.md says how to set one up.");
  const output = takeStandardOutput();
  const [{ runAdapter }, { adapterHost }] = await Promise.all([
    import("../debugger/adapter/adapter.js"),
    import("./dap-host.js"),
  ]);
  await runAdapter(process.stdin, output, adapterHost);
  process.stdin.destroy();
}

export function addDap(program: Command): void {
  program
    .command("dap")
    .description("debug from an editor: speak the Debug Adapter Protocol on standard input and output")
    .option("--vsix [file]", "write the extension that VS Code needs, as cartwheel.vsix unless named")
    .addHelpText("after", "\nExamples:\n  cartwheel dap --vsix\n  code --install-extension cartwheel.vsix")
    .action(({ vsix }: { vsix?: string | true }) =>
      vsix === undefined ? serveEditor() : writeExtension(vsix === true ? "cartwheel.vsix" : vsix),
    );
}
