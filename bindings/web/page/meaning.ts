// What a valid signature shows and does not show, in plain sentences.
import type { Check, Findings, Item } from "../jobs";
import { code, counted, sentence, type Child } from "./dom";
import type { Signed } from "./sorting";

export interface Checked {
  check: Check;
  signatures: Signed[];
  signers: Item | undefined;
  opening: Item | undefined;
  isIdPublished: boolean;
  findings: Findings;
}

export function subjectOf({ message }: Signed): Node {
  return message ? sentence`${message.name}` : new Text("the message shown below");
}

export function whoSigned({ claims }: Signed, { signers, opening }: Checked): Node {
  const named = opening?.outline?.entry?.member ?? claims.signer;
  if (named) return sentence`the holder of the key ${code(named)}`;
  if (claims.ring)
    return sentence`one of the ${counted(claims.ring.members, "member")} of the ring`;
  return sentence`one of ${counted(claims.roster?.members ?? 0, "member")} of the group ${signers?.outline?.name ?? ""}`;
}

function rosterShows({ claims }: Signed, { signers, check }: Checked): Child {
  const [number, newest] = [claims.roster?.number, signers?.outline?.roster?.number];
  if (number === undefined || newest === undefined) return undefined;
  if (number === newest)
    return sentence`It was made under roster ${number}, the newest in this group file.`;
  const older = sentence`It was made under roster ${number}, and this group file ends at roster ${newest}.`;
  if (check.settings.roster !== undefined) return older;
  return check.seal
    ? sentence`${older} The manager's seal lists it, or nobody in that roster has since been revoked.`
    : sentence`${older} Nobody in the older roster has since been revoked.`;
}

export function shows(signed: Signed, checked: Checked): Child[] {
  const { kind, scope, tag = "", pen_name: penName } = signed.claims;
  return [
    rosterShows(signed, checked),
    checked.opening && "The group's manager has proven who signed.",
    scope !== undefined &&
      sentence`In the scope ${scope} of this ring, everything that this key signs has the tag ${code(tag)}.`,
    kind === "pen_signature" &&
      sentence`It has the pen name ${code(penName ?? "")}. Every valid message under that name has the same signer.`,
    kind === "claim" &&
      sentence`That key owns the pen name ${code(penName ?? "")}, and so signed what is valid under it.`,
    kind === "cosignature" &&
      "It is a co-signature. Add the others to count the members behind this message.",
  ];
}

export function limits({ signatures, signers, opening, check, isIdPublished }: Checked): Child[] {
  const isGroup = check.signers.are === "group";
  const isKey = check.signers.are === "key";
  const isOlder = signatures.some(
    ({ claims }) => claims.roster?.number !== signers?.outline?.roster?.number,
  );
  let doubt = ", if there is a newer group file than this.";
  if (isOlder && check.seal) doubt = ". A seal also covers members since revoked.";
  if (isOlder && check.settings.roster !== undefined)
    doubt = ". A revoked member can still sign under an older roster.";
  return [
    !isKey &&
      !opening &&
      (isGroup
        ? "Which member signed. Only the group's manager can tell."
        : "Which member signed."),
    isKey && "Whose key that is. Compare it with one that you got from its owner.",
    !isKey &&
      !isIdPublished &&
      `That this is the real ${isGroup ? "group" : "ring"}. Anyone can make one, so compare its id with a published id.`,
    isGroup && `That the signer is still a member${doubt}`,
    "Anything about other text, such as a letter around the signature.",
    "That the message is true, or when it was signed.",
  ];
}
