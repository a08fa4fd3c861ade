// The globals, arguments and locals that symbols list, as `Variable`s.
import type { DataType, Storage, Variable } from "../program.js";
import { bytesOfNumber } from "../values/numbers.js";
import type { ArgumentSymbol, RoutineSymbol, Symbols } from "./symbols.js";
import type { SymbolTypes } from "./types.js";

const REMOVED: Storage = { removed: true };
const UNSET: Storage = { removed: true, isUnset: true };

type Finder = Pick<Variable, "locals" | "find">;

const fixed = (storage: Storage): Finder => ({ locals: [], find: () => storage });

function finder(held: ArgumentSymbol[2], type: DataType): Finder {
  if (typeof held === "number") return { locals: [held], find: (stopped) => ({ bytes: stopped.local(held) ?? [] }) };
  if (typeof held !== "string") return fixed(REMOVED);
  const isFloat = type.kind === "number" && type.encoding === "float";
  if (!isFloat && !/^-?\d{1,40}$/.test(held)) return fixed(REMOVED);
  return fixed({ bytes: bytesOfNumber(isFloat ? Number(held) : BigInt(held), type.size, isFloat) });
}

export function globalsOf({ variables, folded, importers }: Symbols, types: SymbolTypes): Variable[] {
  const declare = (dotted: string, file: string, type: string) => {
    const path = dotted.split(".");
    return {
      name: path.pop() as string,
      path,
      file,
      importedBy: importers[`${file}:${dotted}`],
      type: types.named(type),
    };
  };
  const placed = variables.map(({ name, file, type, global, address }): Variable => {
    const declared = declare(name, file, type);
    if (typeof global !== "number") return { ...declared, ...finder(`${address}`, declared.type) };
    return { ...declared, global, locals: [], find: (stopped) => ({ bytes: stopped.global(global) ?? [], global }) };
  });
  const rest = Object.entries(folded).flatMap(([file, list]) =>
    list.map(([name, type, value, isMutable]): Variable => {
      const declared = declare(name, file, type);
      return { ...declared, isConstant: !isMutable, ...finder(value, declared.type) };
    }),
  );
  return [...placed, ...rest];
}

/** Those that are in scope at an instruction, which is at `position` in the routine's file. */
export function variablesOf(routine: RoutineSymbol, offset: number, position: number, types: SymbolTypes): Variable[] {
  const [, , parameters, locals] = routine;
  const variables = parameters.map(([name, key, held, until]): Variable => {
    const type = types.named(key);
    return { name, type, isArgument: true, ...finder(offset > (until ?? offset) ? null : held, type) };
  });
  // An inner block begins later than those around it, so its names come last and hide theirs.
  const inScope = locals.filter(([, , , start, , end]) => start <= position && position < end);
  for (const [name, key, held, , set] of inScope.sort((a, b) => a[3] - b[3])) {
    const type = types.named(key);
    variables.push({ name, type, ...(position < set ? fixed(UNSET) : finder(held, type)) });
  }
  return variables;
}
