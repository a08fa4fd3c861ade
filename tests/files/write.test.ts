// The write that every command uses: all the old files, or all the new ones.
import { spawnSync } from "node:child_process";
import { lstatSync, mkdtempSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { rename } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeEach, expect, test, vi } from "vitest";
import { writeFiles } from "../../host/files/write.js";
import { ROOT, scratchFolder } from "../support/cli.js";

vi.mock("node:fs/promises", { spy: true });

const scratch = scratchFolder();
const OLD = { a: "old a", c: "old c" };
const NEW = { a: "new a", b: "new b", c: "new c" };
let folder;

const at = (name) => join(folder, name);
const contents = () => Object.fromEntries(readdirSync(folder).map((name) => [name, `${readFileSync(at(name))}`]));
const write = (files) => writeFiles(new Map(Object.entries(files).map(([name, content]) => [at(name), content])));
const failure = (code) => Object.assign(new Error(code), { code });

beforeEach(() => {
  vi.mocked(rename).mockReset();
  folder = mkdtempSync(join(scratch, "case-"));
  for (const [name, content] of Object.entries(OLD)) writeFileSync(at(name), content, { mode: 0o600 });
});

test("it keeps a file's permissions, writes through a link, and removes what it is told to", async () => {
  symlinkSync("a", at("link"));
  await write({ link: "new a", c: undefined });
  expect(contents()).toEqual({ a: "new a", link: "new a" });
  expect([lstatSync(at("link")).isSymbolicLink(), statSync(at("a")).mode & 0o777]).toEqual([true, 0o600]);
});

test("content that fails half way changes no file, and the message names it", async () => {
  function* cutShort() {
    yield Buffer.from("new");
    throw new Error("the disk is full");
  }
  await expect(write({ ...NEW, c: cutShort() })).rejects.toThrow(`cannot write "${at("c")}": the disk is full`);
  expect(contents()).toEqual(OLD);
});

test("a rename that fails undoes those before it", async () => {
  const real = (await vi.importActual("node:fs/promises")).rename;
  vi.mocked(rename).mockImplementation((from, to) => (/c$/.test(to) ? Promise.reject(failure("EIO")) : real(from, to)));
  await expect(write(NEW)).rejects.toThrow("EIO");
  expect(contents()).toEqual(OLD);
});

test("a file that Windows holds for a moment is replaced when it is free", async () => {
  vi.mocked(rename).mockRejectedValueOnce(failure("EPERM")).mockRejectedValueOnce(failure("EBUSY"));
  await write(NEW);
  expect(contents()).toEqual(NEW);
});

test.each([
  ["open", OLD],
  ["rename", NEW],
])("Ctrl+C at each %s ends the process, with every file old or every file new", (call, expected) => {
  const script = `import { promises } from "node:fs";
    import { syncBuiltinESMExports } from "node:module";
    import { writeFiles } from "${pathToFileURL(join(ROOT, "dist/host/files/write.js"))}";
    const real = promises.${call};
    promises.${call} = (...args) => (process.kill(process.pid, "SIGINT"), real(...args));
    syncBuiltinESMExports();
    await writeFiles(new Map(${JSON.stringify(Object.entries(NEW))}));`;
  const { signal } = spawnSync(process.execPath, ["--input-type=module", "-e", script], { cwd: folder });
  expect([signal, contents()]).toEqual(["SIGINT", expected]);
});
