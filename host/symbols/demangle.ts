// Turns a linker's name for a Rust or C++ function back into the source's.
//
// The work is done by the Firefox Profiler's build of the `rustc-demangle` and `cpp_demangle` crates. Its package
// expects a bundler to load its wasm, so our build packs that as `#demangler`, and it is started here when first needed.
import { base64 } from "@scure/base";
import { inflateSync } from "fflate";
import * as glue from "gecko-profiler-demangle/index_bg.js";
import packed from "#demangler";

const MANGLED = /^_(Z|R[A-Z])[\w$.]{1,1000}$/;
/** Some linkers take Rust's older scheme for C++, and leave its escapes and its hash. */
const HALF_DEMANGLED = /^[\w$.:]{1,1000}::h[0-9a-f]{16}$/;
const RUST = /^_R|17h[0-9a-f]{16}E/;
/** A C++ name can refer to its own earlier parts, and double in length each time: 220 bytes can become 80 MB. */
const BACK_REFERENCE = /[ST][0-9A-Z]*_/g;
const MAX_BACK_REFERENCES = 16;

let isStarted = false;

function start(): void {
  const module = new WebAssembly.Module(inflateSync(base64.decode(packed)));
  const { exports } = new WebAssembly.Instance(module, { "./index_bg.js": glue });
  glue.__wbg_set_wasm(exports);
  (exports.__wbindgen_start as () => void)();
  isStarted = true;
}

const remangle = (name: string): string => `_ZN${name.replace(/([^:]+)(::)?/g, (_, part) => part.length + part)}E`;

/** Any other name comes back as it is. */
export function demangle(name: string): string {
  const mangled = HALF_DEMANGLED.test(name) ? remangle(name) : name;
  if (!MANGLED.test(mangled)) return name;
  if (mangled[1] === "Z" && (mangled.match(BACK_REFERENCE)?.length ?? 0) > MAX_BACK_REFERENCES) return name;
  try {
    if (!isStarted) start();
    const plain = glue.demangle_any(mangled).slice(0, 1000);
    // It answers a name that it cannot read with the same name, less the underscore.
    if (mangled.startsWith(`_${plain}`)) return name;
    // Rust's newer scheme writes `<Bat>::fly` where the older, like the source, has `Bat::fly`.
    return RUST.test(mangled) ? plain.replace(/^<([\w:]+)>::/, "$1::") : plain;
  } catch (error) {
    if (!(error instanceof WebAssembly.RuntimeError || error instanceof RangeError)) throw error;
    // A name that overflows the demangler's stack leaves it in no state to go on.
    isStarted = false;
    return name;
  }
}
