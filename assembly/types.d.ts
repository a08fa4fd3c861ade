// Tells an editor what the compiler gives every game: AssemblyScript's library, and PNG files as sprites.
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
