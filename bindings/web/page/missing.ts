// Says what each file is, and what keeps a check from running.
import type { Item, Signed } from "../jobs";
import { card, inWords, paragraph } from "./cards";
import { code, counted, list, namesOf, sentence, type Child } from "./dom";
import { isDamaged, isSingleKey, partsOf, type Sorted } from "./sorting";

function partOf(item: Item, { signatures }: Sorted): Child {
  const { outline, members, unread } = item;
  if (signatures.some(({ message }) => message?.sha256 === item.sha256)) return "The message";
  if (unread)
    return isDamaged(item) ? "Cannot be read" : "Not a file of oneof: perhaps the message";
  if (isSingleKey(item)) return "A public key";
  const size = members ? sentence` with ${counted(members.keys.length, "member")}` : new Text();
  return sentence`A ${new Text(outline?.description)}${size}`;
}

export function describe(file: Item, sorted: Sorted): Child {
  const parts = partsOf(file);
  if (parts.length === 1 || partOf(file, sorted) === "The message") return partOf(file, sorted);
  return counted(parts.length, "block");
}

function signersWanted({ claims }: Signed): Node {
  const { ring, signer = "", group_id: group } = claims;
  if (ring)
    return sentence`The ring: its list of public keys, or its published id. The signature names one with ${counted(ring.members, "member")}.`;
  if (group)
    return sentence`The group's file, from its manager. The signature names the group ${code(group)}.`;
  return sentence`The signer's public key, from its owner. The signature names ${code(signer)}.`;
}

function strayIn({ name, outline }: Item): Node {
  if (!outline)
    return sentence`${name} is not what was signed. If it is a mail or an archive, add the files inside it instead.`;
  return sentence`${name} is a ${new Text(outline.description)}, which has no part in this.`;
}

/** Nothing, if the files make one whole check. */
export function obstacleIn(sorted: Sorted, hasPublishedId: boolean): Child {
  const { signatures, signers, seals, openings, strays } = sorted;
  const [first] = signatures;
  const damaged = strays.find(isDamaged);
  if (damaged?.unread) {
    const advice = paragraph(
      "Remove it, and try a fresh copy. If it is the message itself, add its signature.",
    );
    return card(
      "trouble",
      damaged.unread.code,
      sentence`${damaged.name} cannot be read.`,
      paragraph(inWords(damaged.unread)),
      advice,
    );
  }
  const unsigned = signatures.filter(
    ({ item, message }) => !message && item.outline && !item.outline.signature,
  );
  const missing = list("Add", [
    !first && "A signature. Its name often ends in .oneof.",
    ...unsigned.map(({ item }) => sentence`The message that ${item.name} signs.`),
    first && signers.length === 0 && !(hasPublishedId && first.claims.ring) && signersWanted(first),
  ]);
  const needsGroup =
    signers[0] && signers[0].outline?.kind !== "roster" ? [...seals, ...openings] : [];
  const surplus = list("Remove", [
    ...(first ? strays.map(strayIn) : []),
    ...[signers, seals, openings].map(
      (items) => items.length > 1 && sentence`All but one of ${namesOf(items)}.`,
    ),
    needsGroup.length > 0 && sentence`${namesOf(needsGroup)}, which goes only with a group.`,
    openings.length > 0 &&
      signatures.length > 1 &&
      "All signatures but the one that the proof of opening is for.",
  ]);
  if (missing) return card("waiting", "missing", "Something is still missing.", missing, surplus);
  return surplus && card("trouble", "usage", "These files do not make one check.", surplus);
}
