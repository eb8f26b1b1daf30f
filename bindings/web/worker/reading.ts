// Finds out what a file is.
import { statusOf, TOO_LARGE, type Bytes, type Item, type Outline } from "../jobs";
import { finishHash, NO_BYTES, sha256Of } from "./files";
import { bytesIn, itemsOf, make, makeText } from "./library";
import { listIn } from "./lists";

export const OTHER = { code: "not_found", message: "it is not a oneof file" };

// The page treats the old and the new kind of these files alike.
const NEWER_KINDS: Partial<Record<string, string>> = { roster: "group_file", paper_poll: "poll" };

export function outlineOf(file: Bytes): Outline {
  const outline = JSON.parse(makeText("oneof_inspect", file)) as Outline;
  return { ...outline, kind: NEWER_KINDS[outline.kind] ?? outline.kind };
}

export function packagingOf(file: Bytes): string {
  return makeText("oneof_packaging_name", file);
}

function itemOf(name: string, bytes: Bytes, demanded?: number, sha256 = sha256Of(bytes)): Item {
  const item = { name, bytes, sha256, demanded };
  try {
    const outline = outlineOf(bytes);
    return { ...item, outline, members: listIn({ ...item, outline })?.members };
  } catch (error) {
    // A PDF or another document is not ours, even if it mentions us.
    const isOther = statusOf(error).code === OTHER.code || packagingOf(bytes) === "opaque";
    return isOther
      ? { ...item, bytes: NO_BYTES, unread: OTHER }
      : { ...item, unread: statusOf(error) };
  }
}

export function readLarge(name: string, start: Bytes): Item {
  const { sha256, unread } = itemOf(name, start, undefined, finishHash());
  return { name, bytes: NO_BYTES, sha256, unread: unread === OTHER ? OTHER : TOO_LARGE };
}

/**
 * The blocks of a file that has several, such as a pasted signature and its list; or else the file.
 * A mail or an archive that was not unpacked gives a last one that cannot be read.
 */
export function blocksIn(name: string, file: Bytes): { name: string; bytes: Bytes }[] {
  try {
    const blocks = itemsOf(make("oneof_split_blocks", file), bytesIn);
    if (blocks.length > 1)
      return blocks.map((bytes, i) => ({ name: `${name} (block ${String(i + 1)})`, bytes }));
  } catch {
    // Whoever reads the file next meets the same error, and reports it under the file's name.
  }
  return [{ name, bytes: file }];
}

export function read(name: string, file: Bytes, demanded?: number): Item {
  const item = itemOf(name, file, demanded);
  // A mail that shows one co-signature may have others attached.
  if (item.unread?.code !== "malformed" && item.outline?.kind !== "cosignature") return item;
  const parts = blocksIn(name, file);
  if (parts.length === 1) return item;
  const blocks = parts.map((part) => itemOf(part.name, part.bytes, demanded));
  // A block that is not ours, such as junk straight after JSON, is damage to the whole file.
  return blocks.some(({ unread }) => unread === OTHER) ? item : { ...item, blocks };
}
