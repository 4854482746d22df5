// A project's paths as a tree of folders, and the rows of it that are on show.

export interface Branch {
  /** A folder's ends in a slash, so that it is no file's. */
  path: string;
  /** A folder that holds only a folder shares its row: `src/shop`. */
  name: string;
  /** Folders first. A file has none. */
  children?: Branch[];
}

export interface TreeRow extends Branch {
  parent: string | undefined;
  /** These three count from 1, as ARIA does. */
  level: number;
  position: number;
  siblings: number;
}

const { compare } = new Intl.Collator("en", { numeric: true });

/** `inside` is the folder that all the paths start with. */
export function treeOf(paths: string[], inside = ""): Branch[] {
  const byFolder = new Map<string, string[]>();
  for (const path of paths) {
    const folder = path.slice(0, path.indexOf("/", inside.length) + 1);
    if (!byFolder.get(folder)?.push(path)) byFolder.set(folder, [path]);
  }
  const files = (byFolder.get("") ?? []).map((path) => ({ path, name: path.slice(inside.length) }));
  byFolder.delete("");
  const folders = [...byFolder].map(([path, own]): Branch => {
    const [name, children] = [path.slice(inside.length, -1), treeOf(own, path)];
    const [only] = children;
    return children.length === 1 && only?.children
      ? { ...only, name: `${name}/${only.name}` }
      : { path, name, children };
  });
  return [folders, files].flatMap((kind) => kind.sort((a, b) => compare(a.name, b.name)));
}

/** The paths of all the folders that hold `path`. */
export function foldersAround(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1));
}

export function rowsOf(tree: Branch[], open: ReadonlySet<string>, parent?: TreeRow): TreeRow[] {
  return tree.flatMap((branch, index) => {
    const level = (parent?.level ?? 0) + 1;
    const row = { ...branch, parent: parent?.path, level, position: index + 1, siblings: tree.length };
    return [row, ...(branch.children && open.has(branch.path) ? rowsOf(branch.children, open, row) : [])];
  });
}

/** The first row from `start` on, and round again, whose name begins with what was typed. */
export function rowStartingWith(rows: TreeRow[], start: number, typed: string): TreeRow | undefined {
  const wanted = typed.toLowerCase();
  return [...rows.slice(start), ...rows.slice(0, start)].find(({ name }) => name.toLowerCase().startsWith(wanted));
}
