// The files of a drop, with those in its folders.

// Chromium lists a folder by its entry only for a page from a host, and alone has handles.
interface Dropped extends DataTransferItem {
  getAsFileSystemHandle?(): Promise<FileSystemDirectoryHandle>;
}

async function filesUnder(folder: FileSystemDirectoryHandle): Promise<File[]> {
  const files: File[][] = [];
  for await (const handle of folder.values()) {
    files.push(handle.kind === "file" ? [await handle.getFile()] : await filesUnder(handle));
  }
  return files.flat();
}

async function filesAt(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile)
    return [
      await new Promise<File>((...ends) => {
        (entry as FileSystemFileEntry).file(...ends);
      }),
    ];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[][] = [];
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((...ends) => {
      reader.readEntries(...ends);
    });
    if (entries.length === 0) return files.flat();
    files.push(...(await Promise.all(entries.map(filesAt))));
  }
}

export async function filesIn(transfer: DataTransfer): Promise<File[]> {
  const found = [...transfer.items].map(async (item: Dropped) => {
    const [file, entry] = [item.getAsFile(), item.webkitGetAsEntry()];
    const alone = file ? [file] : [];
    if (!entry?.isDirectory) return alone;
    // A folder that cannot be listed stays as one file, which is then said to be unreadable.
    return (item.getAsFileSystemHandle?.().then(filesUnder) ?? filesAt(entry)).catch(() => alone);
  });
  return (await Promise.all(found)).flat();
}
