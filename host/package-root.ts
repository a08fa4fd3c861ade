// Where this package is installed. Node resolves the package's own name, from the source and from dist/ alike.
import { createRequire } from "node:module";
import { dirname } from "node:path";

export const PACKAGE_ROOT = dirname(createRequire(import.meta.url).resolve("cartwheel/package.json"));
