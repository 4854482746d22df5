import { plural } from "../../base/text.ts";
import { marksEnvironment } from "./paths.ts";
import type { Upload } from "./read.ts";

/** The name of the one file or folder that was chosen, or else a count. */
export function titleOf(uploads: Upload[], count = uploads.length): string {
  const [root, ...others] = new Set(uploads.map(({ path }) => path.split("/")[0]));
  return root && others.length === 0 ? root : plural(count, "file");
}

/** Takes what a file input holds, and empties it so that the same choice can be made again. */
export function uploadsOfInput({ target }: Event): Upload[] {
  const input = target as HTMLInputElement;
  const uploads = uploadsOfFiles(input.files ?? []);
  input.value = "";
  return uploads;
}

function uploadsOfFiles(files: Iterable<File>): Upload[] {
  return [...files].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
}

/** Must be called during the drop event: the browser empties `transfer` afterwards. */
export async function uploadsOfDrop(
  transfer: DataTransfer,
  enter: (folder: string) => Promise<boolean>,
): Promise<Upload[]> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return uploadsOfFiles(transfer.files);

  const uploads: Upload[] = [];
  for (let entry = entries.pop(); entry; entry = entries.pop()) {
    const path = entry.fullPath.replace(/^\//, "");
    if (entry.isFile) uploads.push({ path, file: await fileOf(entry as FileSystemFileEntry).catch(() => undefined) });
    else if (await enter(path)) {
      const children = await childrenOf(entry as FileSystemDirectoryEntry).catch(() => undefined);
      // An environment would be left out later too, but takes long to list.
      const isEnvironment = path.includes("/") && children?.some(({ name }) => marksEnvironment(name));
      if (!children) uploads.push({ path: `${path}/` });
      else if (!isEnvironment) for (const child of children) entries.push(child);
    }
  }
  return uploads;
}

function fileOf(entry: FileSystemFileEntry): Promise<File> {
  return new Promise((resolve, reject) => entry.file(resolve, reject));
}

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const children: FileSystemEntry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return children;
    children.push(...batch);
  }
}
