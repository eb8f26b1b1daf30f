// The files of a drop, with those in its folders.
import { UNREADABLE } from "../jobs";

// Chromium lists a folder by its entry only for a page from a host, and alone has handles.
interface Dropped extends DataTransferItem {
  getAsFileSystemHandle?(): Promise<FileSystemDirectoryHandle>;
}

// An entry that cannot be read is rejected alone, under its name.
function orUnreadable(name: string, files: Promise<File[]>): Promise<File[]> {
  return files.catch(() => [new File([], name, { type: UNREADABLE })]);
}

async function filesUnder(
  entry: FileSystemFileHandle | FileSystemDirectoryHandle,
): Promise<File[]> {
  if (entry.kind === "file") return [await entry.getFile()];
  const files: File[][] = [];
  for await (const one of entry.values()) files.push(await orUnreadable(one.name, filesUnder(one)));
  return files.flat();
}

async function filesAt(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile)
    return [await new Promise<File>((entry as FileSystemFileEntry).file.bind(entry))];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[][] = [];
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader));
    if (entries.length === 0) return files.flat();
    for (const one of entries) files.push(await orUnreadable(one.name, filesAt(one)));
  }
}

export async function filesIn(transfer: DataTransfer): Promise<File[]> {
  const found = [...transfer.items].map(async (item: Dropped) => {
    const [file, entry] = [item.getAsFile(), item.webkitGetAsEntry()];
    if (!entry?.isDirectory) return file ? [file] : [];
    const inside = item.getAsFileSystemHandle?.().then(filesUnder) ?? filesAt(entry);
    return orUnreadable(entry.name, inside);
  });
  return (await Promise.all(found)).flat();
}
