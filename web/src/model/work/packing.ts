import { deflateSync, Inflate, strFromU8, strToU8 } from "fflate";
import * as v from "valibot";
import { MEGABYTE, PROJECT_LIMIT } from "../../base/limits.ts";
import { fingerprint, WorkSchema, type Work } from "./work.ts";

/** Small enough that one chunk cannot inflate far past the limit. */
const CHUNK = 8192;

/** These work off the main thread: a big project would hold the page up for a second. */
export type Pack = (work: Work) => Promise<string>;
export type Unpack = (packed: string) => Promise<Work>;

/** Version 1: JSON, deflated, in base64url, then a dot and a check of the JSON. */
export function pack(work: Work): string {
  const json = JSON.stringify(work);
  const base64 = btoa(strFromU8(deflateSync(strToU8(json), { level: json.length > MEGABYTE ? 1 : 9 }), true));
  return `${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}.${fingerprint(json)}`;
}

/** Throws an error whose message completes "The link could not be opened: …". */
export function unpackWork(packed: string, limit = PROJECT_LIMIT): Work {
  const [base64 = "", check] = packed.split(".");
  let json = "";
  let size = 0;
  try {
    const bytes = strToU8(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), true);
    const decoder = new TextDecoder();
    const inflater = new Inflate((chunk, last) => {
      size += chunk.length;
      json += decoder.decode(chunk, { stream: !last });
    });
    for (let at = 0; at < bytes.length && size <= limit; at += CHUNK) {
      inflater.push(bytes.subarray(at, at + CHUNK), at + CHUNK >= bytes.length);
    }
    if (size <= limit && fingerprint(json) === check) return v.parse(WorkSchema, JSON.parse(json));
  } catch {
    // Whichever step failed, the cause that the user can act on is the same.
  }
  throw new Error(size > limit ? `it holds more than ${limit / MEGABYTE} MB.` : "it is damaged or cut short.");
}
