// Only these parts of the libraries are fetched, and only for a zip.

export { Uint8ArrayReader, ZipReader } from "@zip.js/zip.js/lib/zip-core-custom.js";
export { default as crc32 } from "crc-32";
