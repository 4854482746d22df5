import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

/** The folders of web/src, from the bottom up. Each may import those before it, and no others. */
const LAYERS = [
  "base",
  ...["work", "embedding", "files", "sandbox", "engine", "graph", "session"].map((part) => `model/${part}`),
  "drawing",
  "views",
];
/** These may import any layer, but not each other. */
const ENTRIES = ["entries/site", "entries/embed", "entries/api"];

const oneWayImports = [...LAYERS, ...ENTRIES].map((folder, index) => {
  const above = [...LAYERS.slice(index + 1), ...ENTRIES.filter((entry) => entry !== folder)];
  // A relative path leaves out the parent that it shares.
  const spellings = above.flatMap((other) => [other, other.replace(/^(model|entries)\//, "")]);
  const pattern = `^(\\.\\.\\x2F)+(${spellings.join("|").replaceAll("/", "\\x2F")})\\x2F`;
  const message = `${folder} may not import this: see the layers in eslint.config.js.`;
  const selector = `:matches(ImportDeclaration, ImportExpression, ExportNamedDeclaration)[source.value=/${pattern}/]`;
  return { files: [`web/src/${folder}/**/*.ts`], rules: { "no-restricted-syntax": ["error", { selector, message }] } };
});

export default defineConfig(
  globalIgnores([
    "python/callscope/element.js",
    "target",
    ".tools",
    "dist",
    "web/dist",
    "web/public",
    "web/src/wasm",
    "web/src/generated",
  ]),
  js.configs.recommended,
  { files: ["**/*.ts"], extends: [typescript.configs.recommended] },
  {
    files: ["web/src/**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    // Lit calls a template's event listeners with the element as `this`.
    rules: { "@typescript-eslint/unbound-method": "off" },
  },
  oneWayImports,
  { files: ["**/*.js"], languageOptions: { globals: globals.node } },
  { files: ["web/src/*.js"], languageOptions: { globals: globals.worker } },
  // These pass functions to the page, to be run there.
  { files: ["tests/{browser,packaging}/**/*.js"], languageOptions: { globals: globals.browser } },
);
