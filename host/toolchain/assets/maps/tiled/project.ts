// What the maps of one import share: their tilesets and templates, and the queue of maps that are still to be read.
import type { AssetFile } from "../../files.js";
import type { Fields } from "../fields.js";
import { Project } from "../project.js";

export class TiledProject extends Project {
  /** By file name. Reading one may add more. */
  readonly maps = new Map<string, AssetFile>();
  /** The external tilesets and the templates, by file name. */
  readonly documents = new Map<string, Fields>();

  /** Gives the key of its level. */
  addMap(file: AssetFile): string {
    if (!this.maps.has(file.name)) this.maps.set(file.name, file);
    return file.name;
  }
}
