// Reads the value of an attribute, and the abbreviations that say which attributes an entry has.
import { Form, WORD_SIZE } from "./codes.js";
import { Damage, littleEndian, type SectionReader, type Sections } from "./sections.js";

/** An attribute as it is written. For a text, `value` is its offset or index in whichever section its form names. */
export interface Attribute {
  form: number;
  value: number | bigint | Uint8Array;
}

export interface Abbreviation {
  tag: number;
  hasChildren: boolean;
  attributes: { name: number; form: number; constant?: bigint }[];
}

/** An attribute can take no bytes, so without a limit an entry of one byte could take any time. */
const MAX_ATTRIBUTES = 48;

export function readForm(reader: SectionReader, form: number): Attribute["value"] {
  switch (form) {
    case Form.flagPresent:
      return 1;
    case Form.data1:
    case Form.flag:
    case Form.ref1:
    case Form.strx1:
    case Form.addrx1:
      return reader.byte();
    case Form.data2:
    case Form.ref2:
    case Form.strx2:
    case Form.addrx2:
      return reader.fixed(2);
    case Form.strx3:
    case Form.addrx3:
      return reader.fixed(3);
    case Form.addr:
    case Form.data4:
    case Form.ref4:
    case Form.refAddr:
    case Form.strp:
    case Form.lineStrp:
    case Form.secOffset:
    case Form.strx4:
    case Form.addrx4:
      return reader.fixed(WORD_SIZE);
    case Form.data8:
    case Form.ref8:
    case Form.refSig8:
      return littleEndian(reader.block(8));
    case Form.data16:
      return reader.block(16);
    case Form.refUdata:
    case Form.strx:
    case Form.addrx:
    case Form.loclistx:
    case Form.rnglistx:
      return reader.number();
    case Form.udata:
    case Form.sdata:
      return reader.bigNumber(form === Form.sdata);
    case Form.block1:
      return reader.block(reader.byte());
    case Form.block2:
      return reader.block(reader.fixed(2));
    case Form.block4:
      return reader.block(reader.fixed(4));
    case Form.block:
    case Form.exprloc:
      return reader.block(reader.number());
    case Form.string: {
      const start = reader.position;
      reader.skipText();
      return start;
    }
    default:
      throw new Damage(`it uses the unknown form 0x${form.toString(16)}`);
  }
}

/** By code. */
export function readAbbreviations(sections: Sections, offset: number): Map<number, Abbreviation> {
  const table = new Map<number, Abbreviation>();
  const reader = sections.read("abbrev", offset);
  for (let code = reader.number(); code !== 0; code = reader.number()) {
    const abbreviation: Abbreviation = { tag: reader.number(), hasChildren: reader.byte() !== 0, attributes: [] };
    for (;;) {
      sections.charge(4);
      const [name, form] = [reader.number(), reader.number()];
      if (name === 0 && form === 0) break;
      const constant = form === Form.implicitConst ? reader.bigNumber(true) : undefined;
      if (abbreviation.attributes.push({ name, form, constant }) > MAX_ATTRIBUTES) {
        throw new Damage("an entry has too many attributes");
      }
    }
    table.set(code, abbreviation);
  }
  return table;
}
