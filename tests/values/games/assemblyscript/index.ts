// Has a value of each shape, and a function for each kind of scope. The tests know these values.
import { Pool } from "cartwheel/sdk";
import { shared, tick } from "./other";

enum Mood {
  Asleep,
  Flying = 5,
}

class Animal {
  static born: i32 = 0;
  mood: Mood = Mood.Flying;
  friend: Animal | null = null;

  constructor(public name: string) {
    Animal.born++;
  }

  @inline
  static twice(n: i32): i32 {
    const doubled = n * 2;
    return doubled; // inlined
  }
}

class Bat extends Animal {
  x: i16 = -3;

  fly(speed: i32): void {
    this.x += i16(speed); // method
  }
}

@unmanaged
class Spark {
  x: i32;
  heat: f32;
}

const GRAVITY: f32 = 0.1;
const BIG: u64 = u64.MAX_VALUE;
const bat = new Bat("Ada");
const animals: Animal[] = [bat, new Animal("Bo")];
const moods: Mood[] = [Mood.Asleep, Mood.Flying];
const heights: StaticArray<u8> = [4, 9, 200];
const wide = new Int16Array(300);
const buffer = new ArrayBuffer(2);
const ages = new Map<string, f64>();
const owners = new Map<Animal, u8>();
const seen = new Set<i64>();
const sparks = Pool.over<Spark>(memory.data(4 * offsetof<Spark>()), 4);
let title = "";
let mood = Mood.Asleep;
let count = 0;
// biome-ignore lint/correctness/noUnusedVariables: the optimiser is meant to remove it
let neverRead = 0;

export function start(): void {
  bat.friend = animals[1];
  animals[1].friend = bat;
  wide[299] = -7;
  ages.set("gone", 1).set("Ada", 2.5).set('say "hi"', 3).delete("gone");
  owners.set(bat, 9);
  seen.add(-1).add(1 << 40);
  const spark = sparks.add();
  spark.x = 12;
  spark.heat = GRAVITY;
  title = `caf\u00e9\n${heights[0]}`;
  mood = moods[1];
  // Reads what the optimiser would otherwise remove.
  store<u64>(0xf000, BIG + buffer.byteLength + title.length + mood + Animal.born);
}

function scopes(limit: i32, scale: f64): i32 {
  const step = 3; // first
  let total = 0;
  for (let i = 0; i < limit; i++) {
    const part: f64 = f64(i) * scale;
    total += i32(part); // first loop
  }
  for (let i: u8 = 200; i < 202; i++) {
    total += Animal.twice(i); // second loop
  }
  if (total > 0) {
    const limit: i64 = -i64(total);
    store<i64>(0xf008, limit); // hidden
  } else {
    const other = total - step;
    store<i32>(0xf008, other);
  }
  let left = 2;
  while (left > 0) left--;
  return max(
    total, // spread
    limit,
  );
}

export function update(): void {
  neverRead = bat.x;
  count += scopes(3 + count, 1.5);
  count = scopes(count & 1, 0.5) & 0;
  bat.fly(shared);
  tick();
  store<i32>(0xf010, title.length + mood + Animal.born + sparks.count + wide[0] + ages.size + owners.size + seen.size);
  store<i32>(0xf014, animals.length + moods.length + buffer.byteLength);
}
