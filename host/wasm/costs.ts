// Works out where a module must pay fuel, and how much, so that no path runs for long without paying.
//
// Code that cannot repeat pays nothing as it runs: its longest path is added to the price of whatever repeats it.
// That leaves the head of each loop, the entry of a few functions, and bulk instructions of unknown length.
// A costly branch pays for itself, or a loop would be charged on every turn for what it seldom does.
import { Op } from "./format.js";
import { Instructions } from "./instructions.js";
import type { Body, Module, Span } from "./module.js";
import { CYCLES_PER_UNIT, importPrice, lengthExponent, pricesOf } from "./prices.js";

/** A function whose longest path costs more pays at its entry. That ends call trees that double at each level. */
const MAX_UNMETERED_COST = 1000;

/** The most that a path may cost beyond another that it joins, and still leave both to be charged alike. */
const MAX_OVERCHARGE = 128;

const UNREACHED = Number.NEGATIVE_INFINITY;
const ENDS_PATH = new Set<number>([Op.br, Op.brTable, Op.return, Op.unreachable]);
const LEAVES_FUNCTION = new Set<number>([Op.returnCall, Op.returnCallIndirect, Op.throw, Op.rethrow]);

/** The span is that of the `loop` instruction. */
export interface LoopCost extends Span {
  /** The longest path from its head back to its head. */
  cost: number;
  /** Whether nothing in it pays fuel but loops. */
  isLeaf: boolean;
  parent?: LoopCost;
}

export interface FuelPlan {
  body: Body;
  /** Its longest path, through each loop once. */
  cost: number;
  /** Whether it pays `cost` at its entry. Otherwise its callers pay. */
  isMetered: boolean;
  /** Whether calling it can change the fuel. */
  pays: boolean;
  loops: LoopCost[];
  /** What a branch pays for itself, before the instruction at `offset`. */
  branchPayments: { offset: number; cost: number; loop?: LoopCost }[];
  bulk: (Span & { exponent: number })[];
}

/** A block that is open at the current instruction. */
interface Block {
  op: number;
  /** The cost of the longest path to its start. */
  entry: number;
  /** The cost of the longest path that branches to its label. */
  arrival: number;
  /** The cheapest of those paths. */
  cheapest: number;
  /** How many blocks enclose the innermost loop around it, or itself if it is one. 0 outside any loop. */
  loopDepth: number;
  /** The cost of all instructions before its start, on any path. */
  totalBefore: number;
}

/** `entries` are the functions that the host calls. */
export function measureCosts(module: Module, entries: readonly number[]): Iterable<FuelPlan> {
  const { order, recursive } = calleesFirst(module);
  const prices = pricesOf(module);
  const costs = new Map<number, FuelPlan>();
  // An indirect call does not know its callee, so every function that a table can hold pays for itself.
  const metered = new Set([...entries, ...recursive, ...module.referenced]);
  for (const body of order) {
    const measured = new PathMeasure(module, prices, costs, body).run();
    measured.isMetered = metered.has(body.index) || measured.cost > MAX_UNMETERED_COST;
    measured.pays ||= measured.isMetered;
    costs.set(body.index, measured);
  }
  return costs.values();
}

/** Orders bodies depth first. Each cycle of calls has a member in `recursive`, which comes after its callers. */
function calleesFirst({ bodies, importedFunctions }: Module): { order: Body[]; recursive: Set<number> } {
  const order: Body[] = [];
  const recursive = new Set<number>();
  const isFinished = new Map<Body, boolean>();
  for (const root of bodies) {
    if (isFinished.has(root)) continue;
    isFinished.set(root, false);
    const path = [{ body: root, nextCall: 0 }];
    for (let top = path.at(-1); top; top = path.at(-1)) {
      if (top.nextCall === top.body.calls.length) {
        isFinished.set(top.body, true);
        order.push(top.body);
        path.pop();
        continue;
      }
      const callee: Body | undefined = bodies[top.body.calls[top.nextCall++] - importedFunctions];
      if (!callee || isFinished.get(callee)) continue;
      if (isFinished.has(callee)) recursive.add(callee.index);
      else path.push({ body: callee, nextCall: 0 });
      isFinished.set(callee, false);
    }
  }
  return { order, recursive };
}

/** Follows one function's structured control flow, keeping the cost of the longest path to the current instruction. */
class PathMeasure {
  readonly #module: Module;
  readonly #prices: Map<number, number>;
  readonly #callees: Map<number, FuelPlan>;
  readonly #result: FuelPlan;
  readonly #code: Instructions;
  readonly #blocks: Block[] = [];
  #loop?: LoopCost;
  #path = 0;
  #total = 0;
  /** The longest path that leaves the function other than by its end. */
  #exit = 0;

  constructor(module: Module, prices: Map<number, number>, callees: Map<number, FuelPlan>, body: Body) {
    this.#module = module;
    this.#prices = prices;
    this.#callees = callees;
    this.#result = { body, cost: 0, isMetered: false, pays: false, loops: [], branchPayments: [], bulk: [] };
    this.#code = new Instructions(module.bytes, body.code);
    this.#spend(body.localCount / 2 + body.signature.results.length);
    this.#open(Op.block);
  }

  run(): FuelPlan {
    const code = this.#code;
    while (this.#blocks.length > 0) {
      const previous = code.op === Op.i32Const ? code.index : undefined;
      const op = code.next();
      const price = this.#prices.get(op) ?? 0;
      // A branch costs its price on both of its paths. The head of a loop or handler costs it on each arrival.
      const isHead = op === Op.loop || op === Op.catch || op === Op.catchAll;
      if (!isHead) this.#spend(price);
      if (op <= Op.catchAll) this.#control(op);
      else if (op >= Op.memoryInit) this.#bulk(op, previous);
      if (isHead) this.#spend(price);
    }
    this.#result.cost = Math.max(this.#path, this.#exit);
    return this.#result;
  }

  #spend(cost: number): void {
    this.#path += cost;
    this.#total += cost;
  }

  #control(op: number): void {
    const code = this.#code;
    const block = this.#blocks[this.#blocks.length - 1];
    if (op === Op.block || op === Op.loop || op === Op.if || op === Op.try) this.#open(op);
    else if (op === Op.end || op === Op.delegate) this.#close(block);
    else if (op === Op.br || op === Op.brIf) this.#branch(code.index);
    else if (op === Op.brTable) for (const label of code.labels) this.#branch(label);
    else if (op === Op.return) this.#branch(this.#blocks.length - 1);
    else if (op === Op.call || op === Op.returnCall) this.#call(code.index);
    else if (op === Op.callIndirect || op === Op.returnCallIndirect) this.#notePayment();
    else if (op === Op.else || op === Op.catch || op === Op.catchAll) {
      this.#branch(0);
      // A handler can be reached from anywhere in its `try`.
      this.#path = block.entry + (op === Op.else ? 0 : this.#total - block.totalBefore);
      block.op = op;
    }
    if (LEAVES_FUNCTION.has(op)) this.#exit = Math.max(this.#exit, this.#path);
    if (LEAVES_FUNCTION.has(op) || ENDS_PATH.has(op)) this.#path = UNREACHED;
  }

  #open(op: number): void {
    const blocks = this.#blocks;
    const path = this.#path;
    const total = this.#total;
    const loopDepth = op === Op.loop ? blocks.length : (blocks.at(-1)?.loopDepth ?? 0);
    const cheapest = op === Op.if ? path : Number.POSITIVE_INFINITY;
    blocks.push({ op, entry: path, arrival: UNREACHED, cheapest, loopDepth, totalBefore: total });
    if (op !== Op.loop) return;
    this.#loop = { start: this.#code.start, end: this.#code.position, cost: 0, isLeaf: true, parent: this.#loop };
    this.#result.loops.push(this.#loop);
  }

  #close(block: Block): void {
    if (block.op === Op.loop && this.#loop) {
      this.#loop.cost = block.arrival > block.entry ? block.arrival - block.entry : 0;
      this.#result.pays ||= this.#loop.cost > 0;
      if (this.#loop.parent && !this.#loop.isLeaf) this.#loop.parent.isLeaf = false;
      this.#loop = this.#loop.parent;
    } else {
      this.#branch(0);
      this.#path = Math.max(block.arrival, block.op === Op.if ? block.entry : UNREACHED);
    }
    this.#blocks.pop();
  }

  #branch(label: number): void {
    if (this.#path === UNREACHED) return;
    const depth = this.#blocks.length - 1 - label;
    const [target, innermost] = [this.#blocks[depth], this.#blocks[depth + label]];
    // A payment on the way out of a loop would be paid on every turn, so such a path is charged as it is.
    const staysInLoop = depth >= innermost.loopDepth;
    // An unconditional branch ends an arm whose rivals may be yet to come. At best they cost nothing.
    const endsArm = this.#code.op === Op.br || this.#code.op === Op.return;
    if (staysInLoop) this.#payDownTo(endsArm ? Math.min(target.cheapest, innermost.entry) : target.cheapest);
    target.arrival = Math.max(target.arrival, this.#path);
    target.cheapest = Math.min(target.cheapest, this.#path);
  }

  #payDownTo(rival: number): void {
    if (!(this.#path - rival > MAX_OVERCHARGE)) return;
    this.#result.branchPayments.push({ offset: this.#code.start, cost: this.#path - rival, loop: this.#loop });
    this.#result.pays = true;
    this.#path = rival;
  }

  #call(index: number): void {
    if (index < this.#module.importedFunctions) {
      this.#spend(importPrice(this.#module.functionImports[index].name));
      return;
    }
    const callee = this.#callees.get(index); // missing only when it is recursive, and so metered
    if (callee && !callee.isMetered) this.#spend(callee.cost);
    if (!callee || callee.pays) this.#notePayment();
  }

  #bulk(op: number, constantLength?: number): void {
    const exponent = lengthExponent(op);
    if (exponent === undefined) return;
    if (constantLength !== undefined && constantLength <= 65536) {
      this.#spend(constantLength * 2 ** exponent * CYCLES_PER_UNIT);
    } else {
      this.#result.bulk.push({ start: this.#code.start, end: this.#code.position, exponent });
      this.#notePayment();
    }
  }

  #notePayment(): void {
    this.#result.pays = true;
    if (this.#loop) this.#loop.isLeaf = false;
  }
}
