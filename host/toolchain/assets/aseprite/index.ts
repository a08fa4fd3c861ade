// Imports Aseprite's art as a `Sheet`, from its own files or from the PNG and JSON that it exports. Both give the same
// module. Frames, durations and tags are kept, and layers are flattened. Slices and user data are left out.
import type { Importer } from "../importer.js";
import { sheetModule } from "../sheet.js";
import { checkSize } from "../sprite.js";
import { readExport } from "./exported.js";
import { flatten } from "./flatten.js";
import { readAseprite } from "./read.js";

export const importAseprite: Importer = (file, { palette }) => {
  const document = readAseprite(file.bytes);
  const { width, height, frames, tags } = document;
  checkSize(width, height, frames.length);
  const cells = frames.map(({ milliseconds }, index) => ({ picture: flatten(document, index), milliseconds }));
  return sheetModule(cells, tags, palette);
};

export const importAsepriteExport: Importer = (file, context) => {
  const { cells, tags } = readExport(file, context);
  return sheetModule(cells, tags, context.palette);
};
