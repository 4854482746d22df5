import { defineConfig } from "vitest/config";

export default defineConfig({
  // Relative addresses let the site work from any sub-path.
  base: "./",
  worker: { format: "es" },
  test: { testTimeout: 60_000 },
  build: {
    // The first browsers with light-dark(), which the themes rest on.
    target: ["chrome123", "firefox120", "safari17.5"],
    license: { fileName: "licenses.md" },
    chunkSizeWarningLimit: 800,
  },
});
