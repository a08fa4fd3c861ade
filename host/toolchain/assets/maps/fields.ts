// Reads the parts of a parsed map file, and says where one is wrong. XML spells every value as text, so text may stand
// for a number or a truth value.
import type { AssetFile } from "../files.js";
import type { AssetError, AssetPosition } from "../importer.js";

/** The key under which an XML element keeps its line. */
export const LINE = Symbol("line");

/** No coordinate or size may pass this, so that sums of them fit a game's 32 bits. */
const LARGEST = 2 ** 24;

export type Raw = { [key: string]: unknown; [LINE]?: number };

/** A user's text for a message: short, on one line, and with no control characters. */
export function quote(value: unknown): string {
  const text = typeof value === "object" && value ? "{…}" : (JSON.stringify(value) ?? "nothing");
  const plain = text.replace(/\p{Cc}/gu, "?");
  return plain.length > 60 ? `${plain.slice(0, 58)}…"` : plain;
}

export const count = (value: number): string => value.toLocaleString("en");

export class Fields {
  readonly raw: Raw;

  /** `label` says which part of `file` this is, as in `layer "Ground"`. */
  constructor(
    raw: unknown,
    readonly file: AssetFile,
    readonly label = "",
  ) {
    const isRecord = typeof raw === "object" && raw !== null && !Array.isArray(raw);
    this.raw = isRecord ? (raw as Raw) : {};
    if (!isRecord) throw this.error(`${quote(raw)} stands where the editor saves a set of fields`);
  }

  get place(): AssetPosition {
    return { file: this.file.name, line: this.raw[LINE] };
  }

  /** The same fields, with a label of their own after any that they had. */
  called(label: string): Fields {
    return new Fields(this.raw, this.file, this.label ? `${this.label}, ${label}` : label);
  }

  say(message: string): string {
    return this.label ? `${this.label}: ${message}` : message;
  }

  error(message: string): AssetError {
    return this.file.error(this.say(message), this.place);
  }

  has(key: string): boolean {
    return this.raw[key] !== undefined && this.raw[key] !== null;
  }

  #get(key: string, fallback?: unknown): unknown {
    const value = this.raw[key] ?? fallback;
    if (value === undefined) throw this.error(`"${key}" is missing`);
    return value;
  }

  text(key: string, fallback?: string): string {
    const value = this.#get(key, fallback);
    if (typeof value === "object") throw this.error(`"${key}" should be text`);
    return `${value}`.normalize();
  }

  flag(key: string, fallback: boolean): boolean {
    const value = this.text(key, `${fallback}`);
    if (!/^(true|false|1|0)$/.test(value)) throw this.error(`"${key}" is ${quote(value)}, not true or false`);
    return value === "true" || value === "1";
  }

  number(key: string, fallback?: number, least = -LARGEST, most = LARGEST): number {
    const value = this.#get(key, fallback);
    const number = typeof value === "string" && value.trim() ? Number(value) : value;
    if (typeof number !== "number" || !(number >= least && number <= most)) {
      throw this.error(`"${key}" is ${quote(value)}, not a number from ${least} to ${most}`);
    }
    return number;
  }

  whole(key: string, fallback?: number, least?: number, most?: number): number {
    const number = this.number(key, fallback, least, most);
    if (!Number.isInteger(number)) throw this.error(`"${key}" is ${number}, not a whole number`);
    return number;
  }

  /** A missing list is an empty one. */
  array(key: string): unknown[] {
    const value = this.#get(key, []);
    if (!Array.isArray(value)) throw this.error(`"${key}" should be a list`);
    return value;
  }

  /** Two numbers, such as `[x, y]`. */
  pair(key: string): [number, number] {
    const [x, y] = this.array(key);
    return [this.of({ [key]: x }).number(key), this.of({ [key]: y }).number(key)];
  }

  child(key: string): Fields {
    return this.of(this.#get(key, {}));
  }

  children(key: string): Fields[] {
    return this.array(key).map((raw) => this.of(raw));
  }

  /** Other fields at the same place. */
  of(raw: unknown): Fields {
    return new Fields(raw, this.file, this.label);
  }
}
