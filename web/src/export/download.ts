import { strToU8, zipSync } from "fflate";
import type { Work } from "../state/work.ts";

export function download(name: string, blob: Blob): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The sources and the truth, in the layout of a benchmark case. */
export function caseZip({ files, truth }: Work): Blob {
  const entries = truth ? [...files, { path: "callgraph.json", text: truth.text }] : files;
  return new Blob([zipSync(Object.fromEntries(entries.map(({ path, text }) => [`case/${path}`, strToU8(text)])))]);
}
