import { strToU8, zipSync } from "fflate";
import { inside } from "../../model/files/paths.ts";
import type { Work } from "../../model/work/work.ts";

export function download(name: string, blob: Blob): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The sources and the truth, in the layout of a benchmark case. */
export function caseZip({ files, truth }: Work): Blob {
  const sources = files.map(({ path, text }) => ({ path: asPythonFile(inside(path)), text }));
  const entries = new Map<string, Uint8Array>();
  for (const { path, text } of truth ? [...sources, { path: "callgraph.json", text: truth.text }] : sources) {
    let free = path;
    while (entries.has(`case/${free}`)) free = free.replace(/\.\w+$/, "_$&");
    entries.set(`case/${free}`, strToU8(text));
  }
  return new Blob([zipSync(Object.fromEntries(entries))]);
}

/** The page holds only a notebook's code, and the search of a folder passes over a script with no extension. */
function asPythonFile(path: string): string {
  return /\.pyw?$/i.test(path) ? path : `${path.replace(/\.ipynb$/i, "")}.py`;
}
