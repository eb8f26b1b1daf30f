// Reads the files that a person gives the page.
import { Failure, MOST_BYTES, TOO_LARGE, type Bytes, type Item } from "../jobs";
import type { Engine } from "./engine";

export interface Given {
  /** With its path, if it came in a folder. */
  name: string;
  /** A folder that cannot be listed has none. */
  file: Blob | undefined;
}

const PIECE_BYTES = 4 << 20;

export async function bytesOf(file: Blob | undefined): Promise<Bytes> {
  if (file && file.size > MOST_BYTES) throw new Failure(TOO_LARGE);
  const buffer = await file?.arrayBuffer().catch(() => undefined);
  if (buffer) return new Uint8Array(buffer);
  const message = "a file or folder cannot be read, or has changed since it was chosen";
  throw new Failure({ code: "missing_input", message });
}

export async function itemOf(given: Given, engine: Engine, roster?: number): Promise<Item> {
  const { name, file } = given;
  engine.show({ step: "Reading" });
  if (!file || file.size <= MOST_BYTES)
    return engine.run("read", name, await bytesOf(file), roster);
  for (let at = 0; at < file.size; at += PIECE_BYTES) {
    await engine.run("hash", await bytesOf(file.slice(at, at + PIECE_BYTES)), at === 0);
    engine.show({ step: "Reading", done: at / file.size });
  }
  return engine.run("readLarge", name, await bytesOf(file.slice(0, PIECE_BYTES)));
}

// A browser refuses to read a file that has changed since it was chosen.
async function expectUnchanged({ name, file }: Given): Promise<void> {
  await bytesOf(file?.slice(0, 1)).catch(() => {
    const message = `the file “${name}” has changed or gone: remove it, and add it again`;
    throw new Failure({ code: "missing_input", message });
  });
}

/** What each file was found to be. */
export const known = new WeakMap<Given, Item>();

/** It reads no file twice, except a group for which another roster is now demanded. */
export async function itemsOf(files: Given[], engine: Engine, roster?: number): Promise<Item[]> {
  const mayBeGroup = ({ outline, unread }: Item): boolean =>
    outline ? outline.kind === "group_file" : unread?.code !== "not_found";
  const items: Item[] = [];
  for (const given of files) {
    let item = known.get(given);
    if (item) await expectUnchanged(given);
    if (!item || (item.demanded !== roster && mayBeGroup(item)))
      item = await itemOf(given, engine, roster);
    known.set(given, item);
    items.push(item);
  }
  return items;
}
