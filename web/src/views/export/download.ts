import { strToU8, zipSync } from "fflate";
import type { Report } from "../../model/engine/report.ts";
import { writeCase } from "../../model/files/case.ts";
import { formatTruth, type Work } from "../../model/work/work.ts";

export function download(name: string, blob: Blob): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The command line takes only full names, which `report` has for a truth with short ones. */
export function caseZip(work: Work, { resolved }: Report): Blob {
  const isShort = resolved?.hasShortNames && resolved.text === work.truth?.text;
  const files = writeCase(work, isShort ? formatTruth(resolved.edges) : undefined);
  return new Blob([zipSync(Object.fromEntries(files.map(({ path, text }) => [`case/${path}`, strToU8(text)])))]);
}
