// What a valid signature shows and does not show, in plain sentences.
import type { Check, Findings, Item, Shown, Signed } from "../jobs";
import { code, counted, sentence, type Child } from "./dom";

export interface Checked extends Findings {
  check: Check;
  signers: Item | undefined;
  isIdPublished: boolean;
}

export function subjectOf({ message }: Signed): Node {
  return message ? sentence`${message.name}` : new Text("the message shown below");
}

export function whoSigned({ public_key: key, roster, members }: Shown, { signers }: Checked): Node {
  if (key) return sentence`the holder of the key ${code(key)}`;
  if (roster === undefined) return sentence`one of the ${counted(members, "member")} of the ring`;
  return sentence`one of ${counted(members, "member")} of the group ${signers?.outline?.name ?? ""}`;
}

function rosterShows({ roster }: Shown, { signers, check }: Checked): Child {
  const newest = signers?.outline?.roster?.number;
  if (roster === undefined || newest === undefined) return undefined;
  if (roster === newest)
    return sentence`It was made under roster ${roster}, the newest in this group file.`;
  const older = sentence`It was made under roster ${roster}, and this group file ends at roster ${newest}.`;
  if (check.settings.roster !== undefined) return older;
  return sentence`${older} The manager's seal lists it, or nobody in that roster has since been revoked.`;
}

export function shows(shown: Shown, checked: Checked): Child[] {
  const { kind, scope, tag = "", pen_name: penName } = shown;
  return [
    rosterShows(shown, checked),
    checked.check.opening && "The group's manager has proven who signed.",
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

export function limits({ each, signers, check, isIdPublished }: Checked): Child[] {
  const isGroup = check.signers.are === "group";
  const isKey = check.signers.are === "key";
  const isOlder = each.some(({ shown }) => shown?.roster !== signers?.outline?.roster?.number);
  let doubt = ", if there is a newer group file than this.";
  if (isOlder) doubt += " A seal also covers members since revoked.";
  if (isOlder && check.settings.roster !== undefined)
    doubt = ". A revoked member can still sign under an older roster.";
  return [
    !isKey &&
      !check.opening &&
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
