// A heap for 58 KiB: a row of blocks, with a mark-and-sweep collector. AssemblyScript's own spends 1.5 KiB on tables,
// rounds large blocks up, and can run out while garbage remains. assembly/asconfig.json gives each export its standard name.
import { MEMORY_SIZE } from "../abi";

/** The 12 bytes before each allocation. The last two fields lie where the standard library looks for them. */
@unmanaged
class Block {
  /** In bytes, with this header: a multiple of 4. Its low bits hold the block's kind. A free block needs no more. */
  sizeAndKind: u16 = 0;
  /** While collecting, the next of the objects found alive. At all other times, 0. */
  nextAlive: u16 = 0;
  classId: u32 = 0;
  length: u32 = 0;
}

const HEADER: usize = offsetof<Block>();
const STATIC_HEADER: usize = 20;
const KIND: usize = 3;
const FREE: usize = 0;
const OBJECT: usize = 1;
/** Freed by its owner, never by the collector. */
const MANUAL: usize = 2;
const END: usize = MEMORY_SIZE;
/** Collecting long before memory is full keeps what lives near the start, and so leaves room for a large array. */
const MIN_ALLOWANCE = 4096;

/** Where the search for room goes on from. */
let rover: usize = END;
/** The bytes that may be allocated before the next collection. */
let allowance = 0;
let lastAlive: usize = 0;

function at(address: usize): Block {
  return changetype<Block>(address);
}

/** Memory starts as zeros, so a size of 0 is the part that has never been used. */
function sizeOf(block: usize): usize {
  const size = at(block).sizeAndKind & ~KIND;
  return size ? size : END - block;
}

/** Takes the first run of free blocks from the rover on that is long enough. Returns 0 if there is none. */
function take(size: usize): usize {
  let start = rover;
  for (let end = start; end < END; ) {
    const isFree = (at(end).sizeAndKind & KIND) === FREE;
    end += sizeOf(end);
    if (!isFree) start = end;
    else if (end - start >= size) {
      rover = start + size;
      if (rover < end) at(rover).sizeAndKind = u16(end - rover);
      return start;
    }
  }
  return 0;
}

function allocateBlock(length: usize, kind: usize): usize {
  const size = (min(length, END) + HEADER + 3) & ~3;
  allowance -= i32(size);
  let block: usize = allowance < 0 ? 0 : take(size);
  if (!block) {
    collect();
    block = take(size);
    if (!block) throw new Error("Out of memory");
  }
  memory.fill(block, 0, size);
  at(block).sizeAndKind = u16(size | kind);
  at(block).length = u32(length);
  return block + HEADER;
}

function copyInto(target: usize, source: usize): usize {
  memory.copy(target, source, min(at(target - HEADER).length, at(source - HEADER).length));
  return target;
}

export function allocate(length: usize): usize {
  return allocateBlock(length, MANUAL);
}

export function release(pointer: usize): void {
  if (pointer >= __heap_base) at(pointer - HEADER).sizeAndKind &= ~u16(KIND);
}

export function reallocate(pointer: usize, length: usize): usize {
  const moved = copyInto(allocate(length), pointer);
  release(pointer);
  return moved;
}

export function newObject(length: usize, classId: u32): usize {
  const object = allocateBlock(length, OBJECT);
  at(object - HEADER).classId = classId;
  return object;
}

export function resizeObject(object: usize, length: usize): usize {
  return copyInto(newObject(length, at(object - HEADER).classId), object);
}

/** The compiler reports each stored reference, which a collector that finishes in one go has no use for. */
export function link(_parent: usize, _child: usize, _expectMultiple: bool): void {}

/**
 * A game may pass off plain static bytes as a string, as the SDK's `withNumber` does. A real static object begins
 * with the size of its block, which is from 16 to 31 more than its length, and then a word of zeros. Text that follows a
 * size has no such word.
 */
function isObject(pointer: usize): bool {
  if (pointer >= __heap_base) return true;
  if (pointer === 0) return false;
  const header = pointer - STATIC_HEADER;
  return load<u32>(header) - at(pointer - HEADER).length - 16 < 16 && load<u32>(header, 4) === 0;
}

/** Queues an object, static ones too, the first time that it is seen. The queue's last entry points at itself. */
export function visit(object: usize, _cookie: u32): void {
  const block = object - HEADER;
  if (!isObject(object) || at(block).nextAlive) return;
  at(block).nextAlive = u16(block);
  at(lastAlive).nextAlive = u16(block);
  lastAlive = block;
}

export function collect(): void {
  const queue = memory.data(4, 4);
  lastAlive = queue;
  __visit_globals(0);
  for (let slot = __stack_pointer; slot < __heap_base; slot += 4) visit(load<usize>(slot), 0);
  for (let block = queue; block !== lastAlive; ) {
    block = at(block).nextAlive;
    __visit_members(block + HEADER, 0);
  }

  for (let block = __heap_base; block < END; block += sizeOf(block)) {
    if (at(block).sizeAndKind & OBJECT && !at(block).nextAlive) release(block + HEADER);
  }

  // The more objects live, the more a collection costs, so the longer the next one waits.
  allowance = MIN_ALLOWANCE;
  for (let block = queue; block; allowance += 16) {
    const next: usize = at(block).nextAlive;
    at(block).nextAlive = 0;
    block = next;
  }
  rover = __heap_base;
}
