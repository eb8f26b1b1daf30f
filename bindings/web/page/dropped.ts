// The files of a drop, with those in its folders.
import type { Given } from "./given";

// Chromium lists a folder by its entry only for a page from a host, and alone has handles.
interface Dropped extends DataTransferItem {
  getAsFileSystemHandle?(): Promise<FileSystemDirectoryHandle>;
}

// An entry that cannot be read is rejected alone, under its name.
function orUnreadable(name: string, files: Promise<Given[]>): Promise<Given[]> {
  return files.catch(() => [{ name, file: undefined }]);
}

async function filesUnder(
  entry: FileSystemFileHandle | FileSystemDirectoryHandle,
  name: string,
): Promise<Given[]> {
  if (entry.kind === "file") return [{ name, file: await entry.getFile() }];
  const files: Given[][] = [];
  for await (const one of entry.values()) {
    const path = `${name}/${one.name}`;
    files.push(await orUnreadable(path, filesUnder(one, path)));
  }
  return files.flat();
}

async function filesAt(entry: FileSystemEntry, name: string): Promise<Given[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((entry as FileSystemFileEntry).file.bind(entry));
    return [{ name, file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: Given[][] = [];
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader));
    if (entries.length === 0) return files.flat();
    for (const one of entries) {
      const path = `${name}/${one.name}`;
      files.push(await orUnreadable(path, filesAt(one, path)));
    }
  }
}

export async function filesIn(transfer: DataTransfer): Promise<Given[]> {
  const found = [...transfer.items].map(async (item: Dropped) => {
    const [file, entry] = [item.getAsFile(), item.webkitGetAsEntry()];
    if (!entry?.isDirectory) return file ? [{ name: file.name, file }] : [];
    const { name } = entry;
    const inside = item.getAsFileSystemHandle?.().then((handle) => filesUnder(handle, name));
    return orUnreadable(name, inside ?? filesAt(entry, name));
  });
  return (await Promise.all(found)).flat();
}
