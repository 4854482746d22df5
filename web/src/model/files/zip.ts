// zip.js reads the directory. Its streams take milliseconds for each file, so fflate unpacks them; fflate's own reader
// of zips believes the sizes that they state.

import { Uint8ArrayReader, ZipReader, type FileEntry } from "@zip.js/zip.js/lib/zip-core-custom.js";
import crc32 from "crc-32";
import { Inflate } from "fflate";
import { FILE_LIMIT, MEGABYTE, PROJECT_LIMIT } from "../../base/limits.ts";
import { inside } from "./paths.ts";
import { FalseSize, type Listed } from "./read.ts";

const [STORED, DEFLATED] = [0, 8];
/** The fixed part of a file's own header, which ends with the lengths of its name and its extra field. */
const HEADER = 30;
/** Small enough that one chunk cannot inflate far past the stated size. */
const CHUNK = 8192;

export async function listZip(zip: Uint8Array): Promise<Listed[]> {
  const entries = await new ZipReader(new Uint8ArrayReader(zip), { filenameValidation: "tolerant" }).getEntries();
  return entries.flatMap((entry) => {
    if (entry.directory || entry.symlink) return [];
    const read = (): Uint8Array => {
      const bytes = unpacked(zip, entry);
      if (crc32.buf(bytes) >>> 0 !== entry.signature) throw new Error("it is damaged");
      return bytes;
    };
    return { path: inside(entry.filename), size: entry.uncompressedSize, read };
  });
}

function unpacked(zip: Uint8Array, entry: FileEntry): Uint8Array {
  const { offset, compressionMethod, compressedSize, uncompressedSize } = entry;
  if (entry.encrypted) throw new Error("it needs a password");
  if (compressionMethod !== STORED && compressionMethod !== DEFLATED)
    throw new Error("it is compressed by another method than Deflate");
  const header = new DataView(zip.buffer, zip.byteOffset + offset, HEADER);
  const start = offset + HEADER + header.getUint16(HEADER - 4, true) + header.getUint16(HEADER - 2, true);
  const packed = zip.subarray(start, start + compressedSize);

  const bytes = new Uint8Array(uncompressedSize);
  let size = 0;
  const take = (chunk: Uint8Array): void => {
    if (size + chunk.length > bytes.length) {
      const limits = `${FILE_LIMIT / MEGABYTE} MB a file and ${PROJECT_LIMIT / MEGABYTE} MB in all`;
      throw new FalseSize(`it misstates the size of ${entry.filename}, and the limits are ${limits}`);
    }
    bytes.set(chunk, size);
    size += chunk.length;
  };
  if (compressionMethod === STORED) take(packed);
  else {
    const inflater = new Inflate(take);
    for (let at = 0; at < packed.length; at += CHUNK)
      inflater.push(packed.subarray(at, at + CHUNK), at + CHUNK >= packed.length);
  }
  return bytes;
}
