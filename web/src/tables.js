// What `crate/tables` imports. The core asks in the middle of its work, so the module is fetched synchronously, as a
// worker may. This file is JavaScript because Node loads it too, with the wasm package.

import * as tables from "./wasm/tables.js";

let isLoaded = false;
/** @type {URL | undefined} */
let address;

/**
 * For a worker that was started from a Blob, and so has no address to go by.
 * @param {string} url
 */
export function locateTables(url) {
  address = new URL(url);
}

/**
 * Outside a worker, the module cannot be fetched on demand.
 * @param {BufferSource} bytes
 */
export async function loadTables(bytes) {
  await tables.default({ module_or_path: bytes });
  isLoaded = true;
}

function loaded() {
  if (!isLoaded) tables.initSync({ module: read(address ?? new URL("./wasm/tables_bg.wasm", import.meta.url)) });
  isLoaded = true;
  return tables;
}

/** @type {(url: URL) => BufferSource} */
function read(url) {
  if (url.protocol === "file:") return Reflect.get(globalThis, "process").getBuiltinModule("fs").readFileSync(url);
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  // Not a plain `Error`, which would pass for bad input: the interrupted instance must be replaced.
  const problem = "the tables that this code needs could not be downloaded.";
  try {
    request.send();
  } catch (cause) {
    throw new TypeError(problem, { cause });
  }
  if (request.status !== 200) throw new TypeError(problem);
  return request.response;
}

/** @type {typeof tables.character} */
export const character = (name) => loaded().character(name);
/** @type {typeof tables.identifier} */
export const identifier = (written) => loaded().identifier(written);
/** @type {typeof tables.encoding} */
export const encoding = (label) => loaded().encoding(label);
/** @type {typeof tables.decode} */
export const decode = (encoding, bytes) => loaded().decode(encoding, bytes);
/** @type {typeof tables.fits} */
export const fits = (encoding, bytes) => loaded().fits(encoding, bytes);
/** @type {typeof tables.stdlib_row} */
export const stdlib_row = (name) => loaded().stdlib_row(name);
