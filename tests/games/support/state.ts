// A compiled game's variables by name, to read and to set. The source map says where each one lives.
import { readGlobals } from "../../../host/machine/instantiate.js";
import { readSnapshot } from "../../../host/machine/snapshot.js";

const ACCESSORS = { bool: "Uint8", u8: "Uint8", i8: "Int8", u16: "Uint16", i16: "Int16", u32: "Uint32" };
const viewOf = (bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
const read = (view, at, type) => (ACCESSORS[type] ? view[`get${ACCESSORS[type]}`](at, true) : view.getInt32(at, true));
const write = (view, at, type, value) => view[`set${ACCESSORS[type] ?? "Int32"}`](at, value, true);

/**
 * `state.score` is a number, and `state.firstSnake` an object with live fields and an `address`. A pool also has
 * `all()`, an array of its objects. A variable that the optimiser removed is an error, not `undefined`.
 */
export function stateOf(machine, prepared, { variables, classes }) {
  const memory = viewOf(machine.memory);
  const prototypes = {};

  function prototypeOf(type) {
    const prototype = {};
    for (const field of classes[type].fields) {
      Object.defineProperty(prototype, field.name, {
        get() {
          return decode(field.type, read(memory, this.address + field.offset, field.type));
        },
        set(value) {
          write(memory, this.address + field.offset, field.type, value);
        },
      });
    }
    const item = /^Pool<(.*)>$/.exec(type)?.[1];
    if (item) {
      prototype.all = function () {
        const first = this.first.address;
        return Array.from({ length: this.count }, (_, index) => decode(item, first + index * classes[item].size));
      };
    }
    return prototype;
  }

  function decode(type, value) {
    if (type === "bool") return value !== 0;
    if (!classes[type]) return value;
    prototypes[type] ??= prototypeOf(type);
    return Object.preventExtensions(Object.assign(Object.create(prototypes[type]), { address: value }));
  }

  const missing = (_, name) => {
    throw new Error(`the compiled game has no variable "${String(name)}"`);
  };
  const state = Object.create(new Proxy({}, { get: missing, set: missing }));
  for (const { name, type, global, address } of variables) {
    const offset = prepared.globals.find(({ index }) => index === global)?.offset;
    Object.defineProperty(state, name, {
      get: () => decode(type, address ?? read(viewOf(readGlobals(machine)), offset, type)),
      set(value) {
        const snapshot = machine.snapshot();
        write(viewOf(readSnapshot(prepared, snapshot).globals), offset, type, value);
        machine.restore(snapshot);
      },
    });
  }
  return state;
}
