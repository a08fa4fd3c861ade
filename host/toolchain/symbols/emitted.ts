// What a module is at one moment of its build, by the compiler's own names. Only the bytes give the final indices.
import type { Program } from "assemblyscript";
import binaryen from "assemblyscript/binaryen";
import { sameBytes } from "../../arrays.js";
import { Named, readLocalNames, readNames } from "../../symbols/names.js";
import { Op, Section } from "../../wasm/format.js";
import { Instructions } from "../../wasm/instructions.js";
import { type Body, type Module, readModule } from "../../wasm/module.js";

const codeOf = ({ bytes, sections }: Module): Uint8Array =>
  bytes.subarray(sections.get(Section.code)?.start ?? 0, sections.get(Section.code)?.end ?? 0);

function withNames(module: binaryen.Module): Module {
  const hadNames = binaryen.getDebugInfo();
  binaryen.setDebugInfo(true);
  const bytes = module.emitBinary();
  binaryen.setDebugInfo(hadNames);
  return readModule(bytes);
}

/** The bytes group a function's locals by type. Naming each after its index shows where it went. */
function nameLocalsByIndex(module: binaryen.Module, program: Program): void {
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const reference = module.getFunctionByIndex(index);
    const { body, params, vars } = binaryen.getFunctionInfo(reference);
    const count = body ? binaryen.expandType(params).length + vars.length : 0;
    for (let local = 0; local < count; local++) program.module.setLocalName(reference, local, `local ${local}`);
  }
}

/** The first value of each global that has a plain number for one, written as symbols write it. */
export function firstValues(module: binaryen.Module): Map<string, string> {
  const entries = Array.from({ length: module.getNumGlobals() }, (_, index) => {
    const { name, init } = binaryen.getGlobalInfo(module.getGlobalByIndex(index));
    if (!init || binaryen.getExpressionId(init) !== binaryen.ConstId) return [];
    const { value } = binaryen.getExpressionInfo(init) as binaryen.ConstInfo;
    return typeof value === "object" ? [] : [[name, `${value}`] as const];
  });
  return new Map(entries.flat());
}

export class Emitted {
  readonly module: Module;
  /** The value of each global that no code sets. */
  readonly constants: Map<string, string>;
  /** The index of every global. */
  readonly globals: Map<string, number>;
  /** Whether it has been optimised since `earlier`. */
  readonly isOptimised: boolean;
  readonly #functionNames: Map<number, string>;
  readonly #bodies: Map<string, Body>;
  readonly #localNames: Map<number, Map<number, string>>;

  constructor(module: binaryen.Module, program: Program, earlier?: Emitted) {
    this.module = withNames(module);
    this.isOptimised = !!earlier && !sameBytes(codeOf(earlier.module), codeOf(this.module));
    if (earlier && !this.isOptimised) {
      nameLocalsByIndex(module, program);
      this.module = withNames(module);
    }
    this.#functionNames = readNames(this.module, Named.functions);
    this.#localNames = readLocalNames(this.module);
    this.#bodies = new Map(this.module.bodies.map((body) => [this.functionName(body.index), body]));
    this.globals = new Map(Array.from(readNames(this.module, Named.globals), ([index, name]) => [name, index]));

    const set = new Set<number | undefined>();
    for (const body of this.module.bodies) {
      for (const code = new Instructions(this.module.bytes, body.code); code.position < body.end; )
        if (code.next() === Op.globalSet) set.add(code.index);
    }
    this.constants = new Map([...firstValues(module)].filter(([name]) => !set.has(this.globals.get(name))));
  }

  functionName(index: number): string {
    return this.#functionNames.get(index) ?? `${index}`;
  }

  body(name: string): Body | undefined {
    return this.#bodies.get(name);
  }

  /** The index in the bytes of what the compiler numbered `local`. Only an unoptimised module knows. */
  localIndex(body: Body, local: number): number | undefined {
    return [...(this.#localNames.get(body.index) ?? [])].find(([, name]) => name === `local ${local}`)?.[0];
  }
}
