// Finds out what a file is.
import { Failure, statusOf, type Item, type Members, type Outline, type Poll } from "../jobs";
import { bytesOf, isTooLarge, messageOf, type Source } from "./files";
import { attempt, bytesIn, itemsOf, make, makeText, NONE, OK, textIn, using } from "./library";
import type { Handle, Name } from "./library";
import { report } from "./progress";

export function outlineOf(file: Source): Outline {
  const outline = JSON.parse(makeText("oneof_inspect", bytesOf(file))) as Outline;
  // The page treats the old and the new kind of group file alike.
  return outline.kind === "group_file" ? { ...outline, kind: "roster" } : outline;
}

export function ringIn(file: Blob): { ring: Handle; warnings: string[] } {
  report("Reading the ring");
  const bytes = bytesOf(file);
  const [status, ring = NONE, warnings = NONE] = attempt(2, "oneof_ring_decode", bytes, NONE);
  if (status !== OK) throw new Failure(status);
  return { ring, warnings: itemsOf(warnings, textIn) };
}

// Decoding a group verifies its manager's signature, which once for each job is enough.
const groups = new Map<string, Handle>();

export function groupIn({ bytes, sha256 }: Item): Handle {
  report("Checking the group file");
  const group = groups.get(sha256) ?? make("oneof_group_decode", bytesOf(bytes), NONE);
  groups.set(sha256, group);
  return group;
}

function membersOf(handle: Handle, getId: Name, getKeys: Name): Members {
  const keys = itemsOf(make(getKeys, handle), (key) => makeText("oneof_public_key_get_text", key));
  return { id: makeText(getId, handle), keys, names: [], warnings: [] };
}

function membersOfRing(ring: Handle): Members {
  return membersOf(ring, "oneof_ring_get_id", "oneof_ring_get_keys");
}

export function readRing(file: Blob): Members {
  const { ring, warnings } = ringIn(file);
  const names = itemsOf(make("oneof_member_names", bytesOf(file)), textIn);
  return { ...using(ring, membersOfRing), names, warnings };
}

export function pollIn(file: Source): Handle {
  return make("oneof_poll_decode", bytesOf(file));
}

export function describePoll(poll: Handle): Poll {
  return {
    id: makeText("oneof_poll_get_id", poll),
    question: makeText("oneof_poll_get_question", poll),
    choices: itemsOf(make("oneof_poll_get_choices", poll), textIn),
    voters: membersOfRing(make("oneof_poll_get_ring", poll)),
  };
}

const OTHER = { code: "not_found", message: "it is not a oneof file" };

function isPlainlyOther(file: Blob): boolean {
  return attempt(1, "oneof_inspect", bytesOf(file))[0].code === OTHER.code;
}

function itemOf(name: string, bytes: Blob): Item {
  const digest = using(make("oneof_message_get_sha256", messageOf(bytes)), bytesIn);
  const sha256 = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const item = { name, bytes, sha256 };
  try {
    if (isTooLarge(bytes) && isPlainlyOther(bytes.slice(0, 1 << 20)))
      return { ...item, unread: OTHER };
    const outline = outlineOf(bytes);
    if (outline.kind === "key_ring") return { ...item, outline, members: readRing(bytes) };
    if (outline.kind !== "roster") return { ...item, outline };
    const members = membersOf(groupIn(item), "oneof_group_get_id", "oneof_group_get_members");
    return { ...item, outline, members };
  } catch (error) {
    return { ...item, unread: statusOf(error) };
  }
}

/**
 * The blocks of a file that has several, such as a pasted signature and its ring; or else the file.
 * A mail or an archive gives a last one that cannot be read, since this page does not unpack them.
 */
export function blocksIn(file: File): { name: string; bytes: Source }[] {
  try {
    const blocks = itemsOf(make("oneof_split_blocks", bytesOf(file)), bytesIn);
    if (blocks.length > 1)
      return blocks.map((bytes, i) => ({ name: `${file.name} (block ${String(i + 1)})`, bytes }));
  } catch {
    // Whoever reads the file next meets the same error, and reports it under the file's name.
  }
  return [{ name: file.name, bytes: file }];
}

export function read(file: File): Item {
  const item = itemOf(file.name, file);
  // A mail that shows one co-signature may have others attached.
  if (item.unread?.code !== "malformed" && item.outline?.kind !== "cosignature") return item;
  const parts = blocksIn(file);
  if (parts.length === 1) return item;
  const blocks = parts.map(({ name, bytes }) => itemOf(name, new Blob([bytes])));
  // A block that is not ours, such as junk straight after JSON, is damage to the whole file.
  return blocks.some(({ unread }) => unread?.code === OTHER.code) ? item : { ...item, blocks };
}
