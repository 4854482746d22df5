/** A path with nothing that could lead out of the folder that it is unpacked in. */
export function inside(path: string): string {
  return path
    .split(/[\\/]/)
    .filter((part) => !["", ".", ".."].includes(part))
    .join("/");
}

/** With its last slash, or empty. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Whether a folder that holds this is a virtual or a conda environment. */
export function marksEnvironment(name: string): boolean {
  return name === "pyvenv.cfg" || name === "conda-meta";
}
