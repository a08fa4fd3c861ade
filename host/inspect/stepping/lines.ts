// Says where a line begins, which is where a step ends and a breakpoint is hit.
//
// The lines of a wasm function form a tree: the function, its lines, the functions inlined into each, their lines, and
// so on. Each statement belongs to one node. A probed function keeps the number of the node that it was last in, and a
// node begins when a statement at or below it follows one that was not. So a line of many statements begins once, and
// does not begin again when a call returns to it, whether or not that call was inlined.
import { lastWhere } from "../../arrays.js";
import type { DebugInfo } from "../../symbols/debug-info.js";
import type { Scope } from "../../symbols/program.js";
import type { Site } from "../../symbols/site.js";
import { Op } from "../../wasm/format.js";
import { Instructions } from "../../wasm/instructions.js";
import type { Body } from "../../wasm/module.js";
import { BEFORE, isCall } from "../probes/clock.js";

export interface LineNode {
  kind: "function" | "line";
  /** It and those below it have the numbers from `number` up to `end`. None has 0. */
  number: number;
  end: number;
  parent?: LineNode;
  /** How many of its tree's functions it is inlined into. */
  level: number;
  /** Its first statement. */
  site: Site;
  children: Map<string, LineNode>;
}

export interface LineTree {
  /** That of its wasm function. */
  index: number;
  /** By the offset of each statement. */
  statements: Map<number, LineNode>;
  /** By the offset of each loop that lies on one line: a node outside that line, so that each turn begins it anew. */
  loops: Map<number, LineNode>;
}

export const holds = (node: LineNode, number: number): boolean => number >= node.number && number < node.end;

export const isOwn = ({ site }: { site: Site }): boolean => site.source?.library === false;

/** These do nothing when they run, and a branch may land just past them. */
const STRUCTURAL = new Set<number>([Op.nop, Op.block, Op.loop, Op.else, Op.try, Op.catch, Op.catchAll, Op.end]);

/**
 * Where a function's statements are probed: each at its first instruction that does something. The head of a loop is
 * one too. A compiler marks only where the line changes in the order of the file, and so misses a turn that returns there.
 */
export function statementOffsets({ module, program }: DebugInfo, body: Body): number[] {
  const statements = program.statements();
  const offsets: number[] = [];
  let next = lastWhere(statements, ({ offset }) => offset < body.start) + 1;
  if (!(statements[next]?.offset < body.end)) return offsets;
  let isLoopHead = false;
  for (const code = new Instructions(module.bytes, body.code); code.position < body.end; ) {
    const opcode = code.next();
    isLoopHead ||= opcode === Op.loop;
    const isIdle = STRUCTURAL.has(opcode) && code.position < body.end;
    if (isIdle || !(isLoopHead || statements[next]?.offset <= code.start)) continue;
    offsets.push(code.start);
    isLoopHead = false;
    while (statements[next]?.offset <= code.start) next++;
  }
  return offsets;
}

/** With no lines, a function's beginning and each of its calls stand for them. */
function callOffsets({ module }: DebugInfo, body: Body): number[] {
  const offsets = new Set([body.code]);
  for (const code = new Instructions(module.bytes, body.code); code.position < body.end; ) {
    if (isCall(code.next())) offsets.add(code.start);
  }
  return [...offsets];
}

/** The functions that have a statement in a file that passes `test`, which takes its index. */
export function bodiesIn({ module: { bodies }, program }: DebugInfo, test: (file: number) => boolean): Body[] {
  const found = new Set<Body>();
  for (const { offset, file } of program.statements()) {
    const body = test(file) && bodies[lastWhere(bodies, ({ start }) => start <= offset)];
    if (body && offset < body.end) found.add(body);
  }
  return [...found];
}

/** Grows trees whose nodes share one numbering. */
export class Lines {
  /** By number. */
  readonly nodes: (LineNode | undefined)[] = [undefined];
  /** By the index of the function. */
  readonly trees = new Map<number, LineTree>();
  readonly #debugInfo: DebugInfo;

  /**
   * The game's own lines pass over library code. A breakpoint in a library needs the other kind, which has
   * every line, whoever wrote it.
   */
  constructor(
    debugInfo: DebugInfo,
    readonly kind: "own" | "any",
  ) {
    this.#debugInfo = debugInfo;
  }

  /** All the game's own lines or, where it has none, those that stand for them. */
  static ofGame(debugInfo: DebugInfo): Lines {
    const lines = new Lines(debugInfo, "own");
    const bodies = bodiesIn(debugInfo, (file) => debugInfo.program.files[file]?.library === false);
    for (const body of bodies) lines.treeOf(body);
    if (bodies.length > 0) return lines;
    for (const body of debugInfo.module.bodies) {
      lines.#grow(body, callOffsets(debugInfo, body), (scopes) => scopes.slice(-1));
    }
    return lines;
  }

  treeOf(body: Body): LineTree {
    const known = this.trees.get(body.index);
    if (known) return known;
    const offsets = statementOffsets(this.#debugInfo, body);
    return this.#grow(body, offsets.length > 0 ? offsets : [body.code], (scopes) => this.#ofKind(scopes));
  }

  /** The scope in which a condition on `node` is worked out at one of its statements. */
  scopeAt(offset: number, node: LineNode): Scope {
    const scopes = this.#debugInfo.scopesAt(offset);
    return this.#ofKind(scopes).at(-1 - node.level) ?? scopes[0];
  }

  #ofKind(scopes: Scope[]): Scope[] {
    return this.kind === "own" ? scopes.filter(isOwn) : scopes;
  }

  #grow(body: Body, offsets: number[], choose: (scopes: Scope[]) => Scope[]): LineTree {
    const roots = new Map<string, LineNode>();
    const statements = new Map<number, LineNode>();
    /** The statements that are not of library code that was inlined. */
    const direct = new Set<number>();
    for (const offset of offsets) {
      const scopes = this.#debugInfo.scopesAt(offset);
      const chosen = choose(scopes);
      let parent: LineNode | undefined;
      for (const [level, { site }] of chosen.toReversed().slice(0, BEFORE).entries()) {
        const line = site.source ? `${site.source.line} ${site.source.file}` : `${offset}`;
        for (const [kind, key] of [["function", site.function] as const, ["line", line] as const]) {
          const siblings = parent?.children ?? roots;
          parent = siblings.get(key) ?? { kind, number: 0, end: 0, parent, level, site, children: new Map() };
          siblings.set(key, parent);
        }
      }
      if (parent) statements.set(offset, parent);
      if (chosen[0] === scopes[0]) direct.add(offset);
    }
    for (const root of roots.values()) this.#number(root);
    const tree = { index: body.index, statements, loops: this.#loopsOnOneLine(body, statements, direct) };
    this.trees.set(body.index, tree);
    return tree;
  }

  #number(node: LineNode): void {
    node.number = this.nodes.push(node) - 1;
    for (const child of node.children.values()) this.#number(child);
    node.end = this.nodes.length;
  }

  #loopsOnOneLine(body: Body, statements: Map<number, LineNode>, direct: Set<number>): Map<number, LineNode> {
    const loops = new Map<number, LineNode>();
    /** For each open block: the lowest and highest node within it, and the lowest with a direct statement. */
    const open: { loop?: number; low: number; high: number; lowestDirect: number }[] = [];
    const include = (low: number, high: number, lowestDirect: number): void => {
      const block = open.at(-1);
      if (!block) return;
      block.low = Math.min(block.low, low);
      block.high = Math.max(block.high, high);
      block.lowestDirect = Math.min(block.lowestDirect, lowestDirect);
    };
    for (const code = new Instructions(this.#debugInfo.module.bytes, body.code); code.position < body.end; ) {
      const opcode = code.next();
      const number = statements.get(code.start)?.number;
      if (number) include(number, number, direct.has(code.start) ? number : Infinity);
      if (opensBlock(opcode)) {
        open.push({
          loop: opcode === Op.loop ? code.start : undefined,
          low: Infinity,
          high: 0,
          lowestDirect: Infinity,
        });
      }
      const closed = closesBlock(opcode) && open.pop();
      if (!closed) continue;
      const { loop, low, high, lowestDirect } = closed;
      const line = low === lowestDirect ? this.nodes[low] : undefined;
      if (loop !== undefined && line?.parent && holds(line, high)) loops.set(loop, line.parent);
      include(low, high, lowestDirect);
    }
    return loops;
  }
}

export const opensBlock = (opcode: number): boolean => (opcode >= Op.block && opcode <= Op.if) || opcode === Op.try;
export const closesBlock = (opcode: number): boolean => opcode === Op.end || opcode === Op.delegate;
