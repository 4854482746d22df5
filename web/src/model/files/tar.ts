import { Gunzip } from "fflate";
import { unpackTar } from "modern-tar";
import { MEGABYTE, PROJECT_LIMIT } from "../../base/limits.ts";
import { inside } from "./paths.ts";
import type { Listed } from "./read.ts";

/** Small enough that one chunk cannot inflate far past the limit. */
const CHUNK = 8192;

/** A `.tar.gz` has no directory, so all of it is unpacked. */
export async function listTar(packed: Uint8Array): Promise<Listed[]> {
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  const inflater = new Gunzip((chunk) => {
    size += chunk.length;
    if (size > PROJECT_LIMIT) throw new Error(`it unpacks to more than ${PROJECT_LIMIT / MEGABYTE} MB`);
    chunks.push(new Uint8Array(chunk));
  });
  for (let at = 0; at < packed.length; at += CHUNK)
    inflater.push(packed.subarray(at, at + CHUNK), at + CHUNK >= packed.length);
  const entries = await unpackTar(await new Blob(chunks).arrayBuffer());
  return entries
    .filter(({ header }) => header.type === "file")
    .map(({ header, data = new Uint8Array() }) => ({ path: inside(header.name), size: data.length, read: () => data }));
}
