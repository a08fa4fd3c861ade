// Turns Tiled's XML (.tmx, .tsx and .tx) into the shape of its JSON, so that one reader serves both.
import { XMLParser, XMLValidator } from "fast-xml-parser";
import type { AssetFile } from "../../files.js";
import { count, LINE, type Raw } from "../fields.js";

/** Parsing takes time for each. A map that fills a cartridge with an element for each cell has half as many. */
const MOST_MARKS = 250_000;

const LAYER_TYPES = new Map([
  ["layer", "tilelayer"],
  ["objectgroup", "objectgroup"],
  ["imagelayer", "imagelayer"],
  ["group", "group"],
]);
/** The elements that JSON keeps in a list of another name. */
const LISTS = new Map([
  ["tile", "tiles"],
  ["object", "objects"],
  ["chunk", "chunks"],
  ["tileset", "tilesets"],
  ["item", "items"],
]);

interface Element {
  tag: string;
  attributes: Raw;
  text: string;
  children: Element[];
}

const parser = new XMLParser({
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: "",
  parseTagValue: false,
  trimValues: false,
  htmlEntities: true,
  ignoreDeclaration: true,
  ignorePiTags: true,
  captureMetaData: true,
});
const METADATA = XMLParser.getMetaDataSymbol() as symbol;

type Parsed = Record<string | symbol, unknown>;

function parse(file: AssetFile): Element | undefined {
  const text = file.text();
  if (text.includes("<!ENTITY")) throw file.error("it defines XML entities, which Tiled never does");
  // Base64 ends in "=", and each attribute has one.
  if (text.split(/[<=&]/, MOST_MARKS + 1).length > MOST_MARKS) {
    throw file.error(`the map is too large: it has over ${count(MOST_MARKS)} XML elements and attributes`);
  }
  const verdict = XMLValidator.validate(text);
  if (verdict !== true) {
    const reason = verdict.err.msg.replace(/[\s\p{Cc}]+/gu, " ").slice(0, 200);
    throw file.error(`not valid XML: ${reason}`, { line: verdict.err.line, column: verdict.err.col });
  }

  // Elements come in the order of the text, so one pass counts their lines.
  let [line, counted] = [1, 0];
  const elementsOf = (nodes: Parsed[]): Element[] =>
    nodes.flatMap((node) => {
      const tag = Object.keys(node).find((key) => key !== ":@") as string;
      if (tag === "#text") return [];
      for (const { startIndex } = node[METADATA] as { startIndex: number }; counted < startIndex; counted++) {
        if (text[counted] === "\n") line++;
      }
      const inner = node[tag] as Parsed[];
      const attributes = { ...(node[":@"] as Raw), [LINE]: line };
      return { tag, attributes, text: inner.map((part) => part["#text"] ?? "").join(""), children: elementsOf(inner) };
    });
  return elementsOf(parser.parse(text))[0];
}

const pointsOf = (text: unknown) =>
  `${text}`.match(/\S+/g)?.map((pair) => ({ x: pair.split(",")[0], y: pair.split(",")[1] })) ?? [];

function convert({ tag, attributes, text, children }: Element): Raw {
  const result = attributes;
  const lists: Record<string, Raw[]> = {};
  const add = (key: string, item: Raw) => {
    lists[key] ??= [];
    lists[key].push(item);
  };
  for (const child of children) {
    const inner = convert(child);
    const [layerType, list] = [LAYER_TYPES.get(child.tag), LISTS.get(child.tag)];
    if (layerType) add("layers", { ...inner, type: layerType });
    else if (list) add(list, inner);
    else if (child.tag === "properties" || child.tag === "animation") result[child.tag] = inner.entries ?? [];
    else if (child.tag === "property" || child.tag === "frame") add("entries", inner);
    else if (child.tag === "image") Object.assign(result, { image: inner.source, transparentcolor: inner.trans });
    else if (child.tag === "data") Object.assign(result, inner, { [LINE]: result[LINE] });
    else if (child.tag === "polygon" || child.tag === "polyline") result[child.tag] = pointsOf(inner.points);
    else if (child.tag === "text") result.text = { text: child.text };
    else if (child.tag === "tileoffset") result.tileoffset = inner;
  }
  // A text of several lines is the element's content.
  if (tag === "property" || tag === "item") result.value ??= text;
  if (tag === "data" || tag === "chunk") result.data = lists.tiles?.map((tile) => tile.gid ?? 0) ?? text;
  return Object.assign(result, lists);
}

/** The root's fields, with its tag as `type`. */
export function readXml(file: AssetFile): Raw {
  const root = parse(file);
  return root ? { ...convert(root), type: root.tag } : {};
}
