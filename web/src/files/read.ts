import { unzipSync } from "fflate";
import { FILE_LIMIT, MEGABYTE, PROJECT_LIMIT } from "../limits.ts";
import { messageOf } from "../text.ts";

export interface Upload {
  path: string;
  file: Blob;
}

export interface Entry {
  path: string;
  bytes: Uint8Array;
}

export interface Contents {
  archives: { name: string; entries: Entry[] }[];
  loose: Entry[];
  warnings: string[];
}

/** Reads the wanted files, within the page's limits, and opens zips and wheels. Throws a message for the user. */
export async function readUploads(
  uploads: Upload[],
  isWanted: (path: string, isInArchive: boolean) => boolean,
): Promise<Contents> {
  const contents: Contents = { archives: [], loose: [], warnings: [] };
  let total = 0;
  const admit = (path: string, size: number): boolean => {
    if (size > FILE_LIMIT) {
      contents.warnings.push(`${path} was skipped: the limit is ${FILE_LIMIT / MEGABYTE} MB a file.`);
      return false;
    }
    total += size;
    if (total > PROJECT_LIMIT) throw new Error(`The page takes at most ${PROJECT_LIMIT / MEGABYTE} MB of source.`);
    return true;
  };

  for (const { path, file } of uploads) {
    try {
      if (/^[^/]*\.(zip|whl)$/i.test(path)) {
        const unzipped = unzipSync(await bytesOf(file), {
          filter: ({ name, originalSize }) => isWanted(inside(name), true) && admit(name, originalSize),
        });
        const entries = Object.entries(unzipped).map(([name, bytes]) => ({ path: inside(name), bytes }));
        contents.archives.push({ name: path, entries });
      } else if (isWanted(path, false) && admit(path, file.size)) {
        contents.loose.push({ path, bytes: await bytesOf(file) });
      }
    } catch (error) {
      if (total > PROJECT_LIMIT) throw error;
      contents.warnings.push(`${path} could not be read: ${messageOf(error)}.`);
    }
  }
  return contents;
}

async function bytesOf(file: Blob): Promise<Uint8Array> {
  return new Uint8Array(await file.arrayBuffer());
}

/** An archive's path, with nothing that could lead out of it. */
function inside(path: string): string {
  return path
    .split(/[\\/]/)
    .filter((part) => !["", ".", ".."].includes(part))
    .join("/");
}
