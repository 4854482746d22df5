import { strToU8, zipSync } from "fflate";

/** Stands for the core's rules, which the browser's tests use. */
export const rules = {
  decode: (bytes) => ({ text: new TextDecoder().decode(bytes) }),
  isPythonPath: (path) => /\.py$/.test(path),
  isSourcePath: (path) => /\.(py|ipynb)$/.test(path),
  readNotebook: (json) => JSON.parse(json).code,
  findRoot: () => "",
};

export const upload = (path, contents = "") => ({ path, file: new Blob([contents]) });

export const zip = (files, options = {}) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])), options);
