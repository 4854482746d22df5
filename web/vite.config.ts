import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let the site work from any sub-path.
  base: "./",
  worker: { format: "es" },
  build: {
    // The first browsers with light-dark(), which the themes rest on.
    target: ["chrome123", "firefox120", "safari17.5"],
    license: { fileName: "licenses.md" },
    chunkSizeWarningLimit: 800,
  },
});
