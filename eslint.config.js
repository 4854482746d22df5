import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  globalIgnores(["target", ".tools", "dist", "web/dist", "web/public", "web/src/wasm", "web/src/generated"]),
  js.configs.recommended,
  { files: ["**/*.ts"], extends: [typescript.configs.recommended] },
  {
    files: ["web/src/**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    // Lit calls a template's event listeners with the element as `this`.
    rules: { "@typescript-eslint/unbound-method": "off" },
  },
  { files: ["**/*.js"], languageOptions: { globals: globals.node } },
  { files: ["web/src/*.js"], languageOptions: { globals: globals.worker } },
  // These pass functions to the page, to be run there.
  { files: ["tests/{browser,packaging}/**/*.js"], languageOptions: { globals: globals.browser } },
);
