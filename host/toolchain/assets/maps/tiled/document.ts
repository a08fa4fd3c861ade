// Opens any of Tiled's files, in either of its formats.
import type { AssetFile } from "../../files.js";
import { Fields, quote } from "../fields.js";
import type { Project } from "../project.js";
import { readXml } from "./xml.js";

/** The content tells the format, since Tiled also saves as `.xml` and `.json`. */
export function readDocument(
  file: AssetFile,
  type: "map" | "tileset" | "template" | "world",
  project: Project,
): Fields {
  project.spendText(file);
  const first = /\S/.exec(file.text())?.[0];
  if (first !== "<" && first !== "{") {
    throw file.error(`not a Tiled ${type}: ${first ? "it is neither XML nor JSON" : "it is empty"}`);
  }
  const root = new Fields(first === "<" ? readXml(file) : file.json(), file);
  if (root.text("type", type) !== type) throw root.error(`not a Tiled ${type}, but a ${quote(root.text("type"))}`);
  return root;
}
