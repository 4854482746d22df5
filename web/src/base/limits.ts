export const MEGABYTE = 1024 * 1024;
export const FILE_LIMIT = 10 * MEGABYTE;
/** Counted after unpacking an archive or a link. */
export const PROJECT_LIMIT = 100 * MEGABYTE;
/** A program is then interrupted, and keeps the calls that it has made. */
export const RUN_SECONDS = 10;
export const EVALUATION_SECONDS = 2;
/** In characters. Later output is dropped, and the program goes on. */
export const OUTPUT_LIMIT = 100_000;
