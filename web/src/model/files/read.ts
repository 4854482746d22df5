import { FILE_LIMIT, MEGABYTE, PROJECT_LIMIT } from "../../base/limits.ts";
import { messageOf } from "../../base/text.ts";

export interface Upload {
  /** Ends in a slash if it is a folder that could not be listed. */
  path: string;
  /** Absent if it could not be opened. */
  file?: Blob;
}

export interface Entry {
  path: string;
  bytes: Uint8Array;
}

/** A file that has not been read yet. */
export interface Listed {
  path: string;
  size: number;
  read(): Uint8Array | Promise<Uint8Array>;
}

export interface Contents {
  archives: { name: string; entries: Entry[] }[];
  loose: Entry[];
  warnings: string[];
}

/** A zip holds more than it states. Nothing more is read from it: each of its files might cost as much to refuse. */
export class FalseSize extends Error {}

/** Picks from the files of one archive, or from the loose ones. */
export type Choice = (files: Listed[], archive: string | undefined) => Listed[] | Promise<Listed[]>;

export function byPath(isWanted: (path: string) => boolean): Choice {
  return (files) => files.filter(({ path }) => isWanted(path));
}

/** Reads the chosen files, within the page's limits, and opens archives. Throws a message for the user. */
export async function readUploads(uploads: Upload[], choose: Choice): Promise<Contents> {
  const warnings: string[] = [];
  const unreadable = (path: string, error: unknown): void =>
    void warnings.push(`${path} could not be read: ${messageOf(error).replace(/\.$/, "")}.`);
  let total = 0;

  const readAll = async (files: Listed[]): Promise<Entry[]> => {
    const admitted = files.filter(({ path, size }) => {
      if (size > FILE_LIMIT) warnings.push(`${path} was skipped: the limit is ${FILE_LIMIT / MEGABYTE} MB a file.`);
      return size <= FILE_LIMIT;
    });
    total += admitted.reduce((sum, { size }) => sum + size, 0);
    if (total > PROJECT_LIMIT) throw new Error(`The page takes at most ${PROJECT_LIMIT / MEGABYTE} MB of source.`);
    const entries: Entry[] = [];
    for (const file of admitted) {
      try {
        entries.push({ path: file.path, bytes: await file.read() });
      } catch (error) {
        if (error instanceof FalseSize) throw error;
        unreadable(file.path, error);
      }
    }
    return entries;
  };

  const archives: Contents["archives"] = [];
  const loose: Listed[] = [];
  for (const { path, file } of uploads) {
    const list = await listerOf(path);
    try {
      if (list) {
        const files = await list(await bytesOf(opened(file)));
        archives.push({ name: path, entries: await readAll(await choose(files, path)) });
      } else if (path.endsWith("/")) opened(file);
      else loose.push({ path, size: file?.size ?? 0, read: async () => bytesOf(opened(file)) });
    } catch (error) {
      if (total > PROJECT_LIMIT) throw error;
      unreadable(path, error);
    }
  }
  return { archives, loose: await readAll(await choose(loose, undefined)), warnings };
}

async function listerOf(path: string): Promise<((archive: Uint8Array) => Promise<Listed[]>) | undefined> {
  if (/^[^/]*\.(zip|whl)$/i.test(path)) return (await import("./zip.ts")).listZip;
  return /^[^/]*\.(tar\.gz|tgz)$/i.test(path) ? (await import("./tar.ts")).listTar : undefined;
}

/** For a file that is only looked at. One that is too big, or cannot be read, has nothing to show. */
export async function glanceAt(file: Listed): Promise<Uint8Array> {
  try {
    return file.size <= FILE_LIMIT ? await file.read() : new Uint8Array();
  } catch (error) {
    if (error instanceof FalseSize) throw error;
    return new Uint8Array();
  }
}

function opened(file: Blob | undefined): Blob {
  if (!file) throw new Error("it is locked, gone or a broken link");
  return file;
}

async function bytesOf(file: Blob): Promise<Uint8Array> {
  return new Uint8Array(await file.arrayBuffer());
}
