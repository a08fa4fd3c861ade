// Notes what the compiler knows while it compiles, and then forgets: which statement each piece of code belongs to,
// which function it was inlined from, and which locals are in scope.
//
// The compiler has no hook for that, so four of its methods are wrapped. It gives each expression a line, which
// Binaryen carries through every optimisation. In place of the line we give it the index of a `Mark`.
import {
  type Function as AsFunction,
  BlockStatement,
  Compiler,
  DoStatement,
  type Flow,
  ForStatement,
  type Local,
  type Node,
  type Program,
  type Range,
  type VariableDeclaration,
  VariableStatement,
  WhileStatement,
} from "assemblyscript";
import { Flags } from "./compiler-enums.js";

/** The compiling of one function of the source. One with `@inline` is compiled again for each call. */
export interface Expansion {
  source: AsFunction;
  /** The wasm function that it is compiled into. */
  target: AsFunction;
  /** Its outermost scope, which has its arguments. */
  flow: Flow;
  call?: Mark;
  locals: Map<VariableDeclaration, { local: Local; block: Range }>;
}

export interface Mark {
  expansion: Expansion;
  range: Range;
  /** The code of a loop or a block itself belongs to no statement. */
  statement?: Node;
}

/** Its file's index, its line and its column, all from 0 as a source map has them. */
export function placeOf({ source, start }: Pick<Range, "source" | "start">): [number, number, number] {
  return [source.debugInfoIndex, source.lineAt(start) - 1, source.columnAt() - 1];
}

const CONTAINERS = [BlockStatement, ForStatement, WhileStatement, DoStatement];

const lineOf = ({ range }: Node): number => placeOf(range)[1];

/** A debugger stops at a loop's condition on each round, and at its step too if that has a line of its own. */
function isPartOfLoop(expression: Node, loop: Node): boolean {
  if (!(loop instanceof ForStatement || loop instanceof WhileStatement || loop instanceof DoStatement)) return false;
  if (expression === loop.condition) return true;
  const isStep = loop instanceof ForStatement && expression === loop.incrementor;
  return isStep && (!loop.condition || lineOf(loop.condition) !== lineOf(expression));
}

/** The compiler does not visit the braces of a branch, a loop or a case as a statement. */
function blockAround(inner: Range, parent: Node): Range {
  const {
    ifTrue,
    ifFalse,
    body,
    cases = [],
  } = parent as Partial<Record<"ifTrue" | "ifFalse" | "body", Node>> & { cases?: Node[] };
  const holds = (part?: Node) => part && part.range.start <= inner.start && inner.end <= part.range.end;
  return ([ifTrue, ifFalse, body, ...cases].find(holds) ?? parent).range;
}

export class Journal {
  readonly program: Program;
  readonly marks: Mark[] = [];
  /** By wasm function, the direct calls that it makes. */
  readonly calls = new Map<AsFunction, Map<Range, { mark: Mark; callee: AsFunction }[]>>();
  readonly #expansions = new Map<AsFunction | string, Expansion>();
  readonly #markOfCode = new Map<number, Mark>();
  /** The nodes that are being compiled, outermost first. They span functions, since a call compiles its callee. */
  readonly #open: (Mark & { node: Node })[] = [];

  constructor(program: Program) {
    this.program = program;
    journals.set(program, this);
  }

  /** Runs `compile` for a statement or an expression. */
  visit(compiler: Compiler, node: Node, isStatement: boolean, compile: () => number): number {
    const expansion = this.#expansionOf(compiler.currentFlow);
    const parent = this.#open.at(-1)?.expansion === expansion ? this.#open.at(-1) : undefined;
    // An arrow function's body and a global's first value are statements too.
    const isWhole = () =>
      expansion.source.prototype.arrowKind || expansion.source === expansion.source.file.startFunction;
    const begins = isStatement
      ? !CONTAINERS.some((kind) => node instanceof kind)
      : parent
        ? isPartOfLoop(node, parent.node)
        : isWhole();
    const statement = begins ? node : isStatement ? undefined : parent?.statement;
    this.#open.push({ expansion, range: node.range, statement, node });
    const code = compile();
    this.#open.pop();
    if (node instanceof VariableStatement) this.#noteLocals(node, compiler.currentFlow, expansion, parent?.node);
    return code;
  }

  /** Returns what the compiler takes for a range, and whose line is the index of a new mark. */
  mark(compiler: Compiler, code: number, range: Range): Range {
    const [here, earlier] = [this.#here(compiler, range), this.#markOfCode.get(code)];
    // A block of one statement has no code but that statement's.
    const mark = {
      ...here,
      statement: here.statement ?? (earlier?.expansion === here.expansion ? earlier.statement : undefined),
    };
    this.#markOfCode.set(code, mark);
    const line = this.marks.push(mark);
    const { debugInfoIndex } = range.source;
    return { start: 0, source: { debugInfoIndex, lineAt: () => line, columnAt: () => 1 } } as unknown as Range;
  }

  noteCall(compiler: Compiler, callee: AsFunction, range: Range): void {
    const mark = this.#here(compiler, range);
    const calls = this.calls.get(mark.expansion.target) ?? new Map();
    this.calls.set(mark.expansion.target, calls);
    // The compiler may compile a loop again, and then only the last time counts.
    const others = calls.get(range)?.filter((call: { callee: AsFunction }) => call.callee !== callee) ?? [];
    calls.set(range, [...others, { mark, callee }]);
  }

  #here({ currentFlow }: Compiler, range: Range): Mark {
    const [expansion, innermost] = [this.#expansionOf(currentFlow), this.#open.at(-1)];
    return { expansion, range, statement: innermost?.expansion === expansion ? innermost.statement : undefined };
  }

  #expansionOf(inner: Flow): Expansion {
    const key = inner.inlineReturnLabel ?? inner.targetFunction;
    let expansion = this.#expansions.get(key);
    if (!expansion) {
      let flow = inner;
      while (flow.parent) flow = flow.parent;
      const caller = this.#open.at(-1);
      const call = flow.isInline && caller?.expansion.target === flow.targetFunction ? caller : undefined;
      expansion = { source: flow.sourceFunction, target: flow.targetFunction, flow, call, locals: new Map() };
      this.#expansions.set(key, expansion);
    }
    return expansion;
  }

  #noteLocals(statement: VariableStatement, flow: Flow, expansion: Expansion, parent?: Node): void {
    const whole = expansion.source.prototype.bodyNode?.range ?? statement.range;
    for (const declaration of statement.declarations) {
      const local = flow.lookupLocal(declaration.name.text);
      const isOfBlock = declaration.isAny(Flags.Let | Flags.Const) && parent;
      if (local)
        expansion.locals.set(declaration, { local, block: isOfBlock ? blockAround(statement.range, parent) : whole });
    }
  }
}

const journals = new WeakMap<Program, Journal>();

const { prototype } = Compiler;
const { compileStatement, compileExpression, addDebugLocation, makeCallDirect } = prototype;

prototype.compileStatement = function (statement) {
  const compile = () => compileStatement.call(this, statement);
  return journals.get(this.program)?.visit(this, statement, true, compile) ?? compile();
};
prototype.compileExpression = function (expression, ...details) {
  const compile = () => compileExpression.call(this, expression, ...details);
  return journals.get(this.program)?.visit(this, expression, false, compile) ?? compile();
};
prototype.addDebugLocation = function (code, range) {
  // The first call gives the file its index.
  addDebugLocation.call(this, code, range);
  const marked = journals.get(this.program)?.mark(this, code, range);
  if (marked) addDebugLocation.call(this, code, marked);
};
prototype.makeCallDirect = function (callee, operands, node, ...details) {
  journals.get(this.program)?.noteCall(this, callee, node.range);
  return makeCallDirect.call(this, callee, operands, node, ...details);
};
