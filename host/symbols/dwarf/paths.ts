// The paths that debug information records, which may be of any system, and which of them are not the game's own code.

/** `/`, `C:/`, or a made-up scheme such as wasi-sdk's `wasisdk://`. */
const ROOT = /^(\/|[a-z][\w+.-]*:\/+)/i;

/** The project's copy of the console's bindings, in any language. */
const BINDINGS = /(^|\/)(wasm4|w4)(_sys|_bindings)?\.\w+$|(^|\/)wasm4\/mod\.rs$|(^|\/)w4\/\w+\.odin$/i;

const LIBRARIES = [
  // Rust: the standard library from rustup, from its sources and from Linux distributions; then crates.
  /^\/rustc\/|^\/rust\/deps\/|\/rustlib\/src\/|\/rustc-\d[^/]*\/(library|vendor|src)\/|^library\/(core|alloc|std)\//,
  /\/(registry\/src|git\/checkouts)\/[^/]+-[0-9a-f]{16}\/|\/\.?cargo\/(registry|git)\//,
  // Zig: its library wherever it was unpacked, and the code that it generates or fetches.
  /\/lib\/zig\/|\/lib\/(std|c|compiler_rt)\/.*\.zig$|\/lib\/(c|compiler_rt|ubsan_rt)\.zig$/,
  /\/\.?zig-cache\/|\/(\.cache|AppData\/Local)\/zig\//,
  // C and C++: the system's headers, the compiler's, and those of wasi-sdk and Emscripten.
  /^\/usr\/(local\/)?(include|lib|lib64)\/|\/lib\/clang\/|\/include\/c\+\+\//,
  /^wasisdk:|\/(wasi-sysroot|wasi-libc|libc-(top|bottom)-half|compiler-rt|libcxx|libcxxabi|emscripten)\//,
  // TinyGo.
  /\/(tinygo|go|libexec)\/src\/(runtime|internal|math|strconv|strings|sync|unicode)\/|\/pkg\/mod\//,
];

export const isBindings = (path: string): boolean => BINDINGS.test(path);

export const isLibrary = (path: string): boolean => isBindings(path) || LIBRARIES.some((pattern) => pattern.test(path));

/** Joins the parts from the last that is absolute. The result has `/` between its names, and no needless dots. */
export function resolvePath(...parts: string[]): string {
  let root = "";
  let names: string[] = [];
  for (const written of parts) {
    const part = written.replaceAll("\\", "/");
    const [start = ""] = ROOT.exec(part) ?? [];
    if (start) [root, names] = [start, []];
    for (const name of part.slice(start.length).split("/")) {
      if (name === ".." && names.length > 0 && names.at(-1) !== "..") names.pop();
      else if (name !== "." && name !== "") names.push(name);
    }
  }
  return root + names.join("/");
}

/** The innermost folder that holds both, with a `/` at its end. It is empty if they share no more than a root. */
export function sharedFolder(folder: string, file: string): string {
  let shared = `${folder}/`;
  while (shared && !file.startsWith(shared)) shared = shared.slice(0, shared.slice(0, -1).lastIndexOf("/") + 1);
  return shared.replace(ROOT, "") === "" ? "" : shared;
}

/** What people call a file that is outside the project, as in `core/src/option.rs` or `std/mem.zig`. */
export const libraryName = (path: string): string =>
  /(?:\/library|\/registry\/src\/[^/]+|\/rust\/deps|\/lib\/zig|\/lib(?=\/std\/)|\/include)\/(.+)$/.exec(path)?.[1] ??
  path;
