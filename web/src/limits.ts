export const MEGABYTE = 1024 * 1024;
export const FILE_LIMIT = 10 * MEGABYTE;
/** Counted after unpacking an archive or a link. */
export const PROJECT_LIMIT = 100 * MEGABYTE;
