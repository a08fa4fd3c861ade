// Tells an editor what the compiler gives every game: AssemblyScript's library, and the files that it can import.
/// <reference types="assemblyscript/std/assembly/index.d.ts" />

declare module "*.png" {
  const sprite: import("./sdk/art").Sprite;
  export default sprite;
}

declare module "*.mid" {
  const tune: import("./sdk/tune/tune").Tune;
  export default tune;
}

declare module "*.midi" {
  const tune: import("./sdk/tune/tune").Tune;
  export default tune;
}

declare module "*.tune" {
  const tune: import("./sdk/tune/tune").Tune;
  export default tune;
}

// A build declares the names in each of these under .cartwheel/. Until the first, an editor takes any name.
declare module "*.ase";
declare module "*.aseprite";
declare module "*.json";

/** The compiler defines this for a game whose text can hold an arrow, a curly quote or a dash. */
declare const CARTWHEEL_TYPOGRAPHY: bool;

// Until the first build has written a map's own names, the editor takes any.
declare module "*.tmx";
declare module "*.tmj";
declare module "*.world";
declare module "*.ldtk";
