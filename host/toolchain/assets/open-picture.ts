// Opens a picture that another file names, such as a map's tileset.
import { flatten } from "./aseprite/flatten.js";
import { readAseprite } from "./aseprite/read.js";
import type { AssetFile } from "./files.js";
import { AssetError } from "./importer.js";
import type { Picture } from "./picture.js";
import { readPng } from "./png.js";

/** A PNG, or the first frame of an Aseprite file. Every error, now or about one of its pixels later, names `file`. */
export function openPicture(file: AssetFile): Picture {
  try {
    const picture = /\.ase(prite)?$/i.test(file.name) ? flatten(readAseprite(file.bytes), 0) : readPng(file.bytes);
    return { ...picture, file: file.name };
  } catch (error) {
    throw error instanceof AssetError ? file.error(error.message) : error;
  }
}
