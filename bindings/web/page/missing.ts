// Says what each file is, and what keeps a check from running.
import type { Item, Signed } from "../jobs";
import { card, inWords, missingCard, paragraph } from "./cards";
import { code, counted, list, namesOf, sentence, type Child } from "./dom";
import { isDamaged, isGroup, isSingleKey, partsOf, withoutMessage, type Sorted } from "./sorting";

function partOf(item: Item, { signatures }: Sorted): Child {
  const { outline, members, unread } = item;
  if (signatures.some(({ message }) => message?.sha256 === item.sha256)) return "The message";
  if (unread)
    return isDamaged(item) ? "Cannot be read" : "Not a file of oneof: perhaps the message";
  if (isSingleKey(item)) return "A public key";
  if (members && outline?.kind === "key_ring")
    return sentence`A list of ${counted(members.keys.length, "key")}`;
  if (members && outline?.kind === "published_ring")
    return sentence`The published ring ${outline.name ?? ""}`;
  return `A ${outline?.description ?? "file"}`;
}

export function describe(file: Item, sorted: Sorted): Child {
  const parts = partsOf(file);
  if (parts.length === 1 || partOf(file, sorted) === "The message") return partOf(file, sorted);
  return counted(parts.length, "block");
}

function signersWanted({ claims }: Signed): Node {
  const { ring, signer = "", group_id: group } = claims;
  if (claims.kind === "ssh_ring")
    return new Text("The list of SSH keys, from a source that you trust.");
  if (ring)
    return sentence`The list of those who could have signed, or its published id. The signature names one with ${counted(ring.members, "key")}.`;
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
  const unsigned = withoutMessage(sorted).filter(
    ({ item }) => item.outline && !item.outline.signature,
  );
  const hasSigners =
    signers.length > 0 ||
    (hasPublishedId && first?.claims.kind !== "ssh_ring" && first?.claims.ring);
  const wanted = [
    !first && "A signature. Its name often ends in .oneof.",
    ...unsigned
      .slice(0, sorted.letter ? 1 : undefined)
      .map(({ item }) => sentence`The message that ${item.name} signs.`),
    first && !hasSigners && signersWanted(first),
  ];
  const needsGroup = signers[0] && !isGroup(signers[0]) ? [...seals, ...openings] : [];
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
  if (wanted.some(Boolean)) return missingCard(wanted, surplus);
  return surplus && card("trouble", "usage", "These files do not make one check.", surplus);
}
