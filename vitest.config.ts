import { defineConfig } from "vitest/config";

export default defineConfig({
  // tests/tsconfig.json points the package's public names at its source.
  resolve: { tsconfigPaths: true },
  test: {
    include: ["tests/**/*.test.ts"],
    maxWorkers: 2,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
