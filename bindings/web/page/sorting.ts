// Works out the part that each file plays in a check. It judges nothing: the library does that.
import type { Item, Outline, Signed } from "../jobs";
import { isLitter } from "../litter";

const LISTS = ["key_ring", "published_ring", "group_file", "ssh_list"];
const PARTS = [...LISTS, "seal", "opening"];

export interface Sorted {
  signatures: Signed[];
  /** If co-signers are to be counted: a signature of the message that they are counted for. */
  letter: Signed | undefined;
  /** Lists, groups and single keys. */
  signers: Item[];
  seals: Item[];
  openings: Item[];
  /** Whatever has no part. While there is any, there is no verdict that it could hide behind. */
  strays: Item[];
}

function claimsOf({ outline }: Item): Outline | undefined {
  const claims = outline?.signature ?? outline;
  return claims?.message_sha256 ? claims : undefined;
}

/** It looks like a file of oneof, but cannot be read as one. */
export function isDamaged({ unread }: Item): boolean {
  return unread !== undefined && unread.code !== "not_found";
}

export function isSingleKey(item: Item): boolean {
  return item.outline?.kind === "key_ring" && item.members?.keys.length === 1;
}

// Only co-signatures share a file. With other signatures, one block could pass for the other.
// A block that has no part in a check, such as a quoted poll, does no harm.
export function partsOf(item: Item): Item[] {
  const blocks = (item.blocks ?? []).filter(
    (block) => !block.outline || claimsOf(block) || PARTS.includes(block.outline.kind),
  );
  const signatures = blocks
    .map(claimsOf)
    .filter((claims) => claims && claims.kind !== "cosignature");
  return blocks.length > 0 && signatures.length < 2 ? blocks : [item];
}

export function isGroup(item: Item | undefined): boolean {
  return item?.outline?.kind === "group_file";
}

// The letter is the message that most have co-signed, and one that is at hand comes first.
function letterAmong(signatures: Signed[]): Signed | undefined {
  const cosigned = signatures.filter(({ claims }) => claims.kind === "cosignature");
  const support = new Map<string | undefined, number>();
  for (const { claims } of cosigned)
    support.set(claims.message_sha256, (support.get(claims.message_sha256) ?? 0) + 1);
  const isAtHand = ({ item, message }: Signed): number =>
    Number(!!(message ?? item.outline?.signature));
  const supportOf = ({ claims }: Signed): number => support.get(claims.message_sha256) ?? 0;
  const [letter] = cosigned.sort(
    (a, b) => isAtHand(b) - isAtHand(a) || supportOf(b) - supportOf(a),
  );
  // Signatures that each have a message of their own are no letter.
  const messages = new Set(signatures.map(({ claims }) => claims.message_sha256));
  return messages.size === signatures.length && signatures.every(isAtHand) ? undefined : letter;
}

/** Those that cannot be judged without their message. Of co-signatures, only the letter's. */
export function withoutMessage({ signatures, letter }: Sorted): Signed[] {
  const digest = letter?.claims.message_sha256;
  return signatures.filter(
    ({ message, claims }) => !message && (!letter || claims.message_sha256 === digest),
  );
}

// One file is left over, and one message is lacking: it was meant as that, and the library says no.
function takeStrayAsMessage(sorted: Sorted): void {
  const lacking = withoutMessage(sorted);
  const [only, second] = sorted.strays;
  if (!only?.unread || second) return;
  if (new Set(lacking.map(({ claims }) => claims.message_sha256)).size !== 1) return;
  // A signature with its message inside needs no other, so a damaged file beside it is just that.
  if (isDamaged(only) && lacking.some(({ item }) => item.outline?.signature)) return;
  for (const signature of lacking) signature.message = only;
  sorted.strays = [];
}

export function sort(files: Item[], hasPublishedId: boolean): Sorted {
  // A signed file is a message, whatever it looks like.
  const signed = new Set(files.flatMap(partsOf).map((item) => claimsOf(item)?.message_sha256));
  const isMessage = (item: Item): boolean => signed.has(item.sha256);
  const bySha256 = new Map<string, Item>();
  for (const file of files) {
    const parts = isMessage(file) ? [file] : isLitter(file.name) ? [] : partsOf(file);
    for (const part of parts) if (!bySha256.has(part.sha256)) bySha256.set(part.sha256, part);
  }
  const items = [...bySha256.values()];
  const others = items.filter((item) => !isMessage(item));
  const ofKind = (from: Item[], ...kinds: string[]): Item[] =>
    from.filter((item) => kinds.includes(item.outline?.kind ?? ""));

  const signatures = others.flatMap((item): Signed[] => {
    const claims = claimsOf(item);
    const message = bySha256.get(claims?.message_sha256 ?? "");
    return claims ? [{ item, claims, message }] : [];
  });
  const lists = ofKind(others, ...LISTS);
  // A ring may have been signed by one of its own members.
  const isNamed = ({ members }: Item): boolean =>
    signatures.some(({ claims }) => members?.id === (claims.ring?.id ?? claims.group_id));
  const signers = lists.length > 0 ? lists : ofKind(items, ...LISTS).filter(isNamed);
  const [seals, openings] = [ofKind(others, "seal"), ofKind(others, "opening")];
  // Among co-signatures, the library rejects an unreadable file alone, and counts the rest.
  const cosigned = signatures.find(({ claims }) => claims.kind === "cosignature");
  if (cosigned && signers.length > 0)
    for (const item of others.filter(isDamaged)) signatures.push({ ...cosigned, item });
  const signedParts = signatures.flatMap(({ item, message }) => [item, message]);
  const used = new Set([...signedParts, ...signers, ...seals, ...openings]);
  const strays = items.filter((item) => !used.has(item));

  const letter = signatures.length > 1 ? letterAmong(signatures) : undefined;
  const sorted = { signatures, letter, signers, seals, openings, strays };
  if (signers.length > 0 || hasPublishedId) takeStrayAsMessage(sorted);
  return sorted;
}
