// What a valid signature shows and does not show, in plain sentences.
import type { Check, Findings, Item, Shown, Signed } from "../jobs";
import { code, counted, element, sentence, type Child } from "./dom";
import { isGroup } from "./sorting";

export interface Checked extends Findings {
  check: Check;
  signers: Item | undefined;
  isIdPublished: boolean;
}

export function subjectOf({ message }: Signed): Node {
  return message ? sentence`${message.name}` : new Text("the message shown below");
}

export function whoSigned(shown: Shown, { signers }: Checked): Node {
  const { public_key: key, kind, roster, members } = shown;
  if (key) return sentence`the holder of the key ${code(key)}`;
  // People have several SSH keys, so those are not counted as members.
  if (kind === "ssh_ring") return sentence`one of ${counted(members, "SSH key")} on the list`;
  if (roster === undefined) return sentence`one of the ${counted(members, "member")} of the list`;
  const sort = new Text(isGroup(signers) ? "group" : "list");
  return sentence`one of ${counted(members, "member")} of the ${sort} ${signers?.outline?.name ?? ""}`;
}

function dated(roster: number, date: string | undefined): Node {
  return sentence`roster ${roster}${new Text(date ? ` of ${date}` : "")}`;
}

function rosterShows(shown: Shown, { signers, check }: Checked): Child {
  const { roster, newest_roster: newest } = shown;
  if (roster === undefined || newest === undefined) return undefined;
  const made = sentence`It was made under ${dated(roster, shown.date)}`;
  if (roster === newest) return sentence`${made}, the newest in this file.`;
  const older = sentence`${made}, and this file ends at ${dated(newest, shown.newest_date)}.`;
  if (check.settings.roster !== undefined) return older;
  return isGroup(signers)
    ? sentence`${older} The manager's seal lists it, or nobody in that roster has since been revoked.`
    : sentence`${older} Nobody in that roster has since left.`;
}

/** What a reader must not overlook about a signature by SSH keys. */
export function cautions({ caution, missing_keys: missing }: Shown, checked: Checked): Child[] {
  const { keys = [], names = [] } = checked.signers?.members ?? {};
  const named = (key: string): Node =>
    element("div", {}, sentence`${code(key)} ${names[keys.indexOf(key)] || "no name"}`);
  return [
    caution && `${caution}.`,
    missing &&
      element(
        "div",
        {},
        sentence`The signer left out ${counted(missing.length, "key")} of your list:`,
        ...missing.map(named),
      ),
  ];
}

export function shows(shown: Shown, checked: Checked): Child[] {
  const { kind, scope, tag = "", pen_name: penName } = shown;
  return [
    rosterShows(shown, checked),
    checked.check.opening && "The group's manager has proven who signed.",
    scope !== undefined &&
      sentence`In the scope ${scope} of this list, everything that this key signs has the tag ${code(tag)}.`,
    kind === "pen_signature" &&
      sentence`It has the pen name ${code(penName ?? "")}. Every valid message under that name has the same signer.`,
    kind === "claim" &&
      sentence`That key owns the pen name ${code(penName ?? "")}, and so signed what is valid under it.`,
    kind === "cosignature" &&
      "It is a co-signature. Add the others to count the members behind this message.",
  ];
}

function membershipLimit({ each, signers, check }: Checked): Child {
  if (!signers?.members?.roster) return undefined;
  const isOlder = each.some(({ shown }) => shown && shown.roster !== shown.newest_roster);
  const limit = "That the signer is still a member";
  if (isOlder && check.settings.roster !== undefined)
    return `${limit}. A former member can still sign under an older roster.`;
  const sealed = isOlder && isGroup(signers) ? " A seal also covers members since revoked." : "";
  return `${limit}, if there is a newer file than this.${sealed}`;
}

export function limits(checked: Checked): Child[] {
  const { signers, check, isIdPublished } = checked;
  const isKey = check.signers.are === "key";
  const sort = isGroup(signers) ? "group" : "list";
  const id = signers?.members?.roster ? "its newest roster's id" : "its id";
  return [
    !isKey &&
      !check.opening &&
      `Which member signed.${isGroup(signers) ? " Only the group's manager can tell." : ""}`,
    isKey && "Whose key that is. Compare it with one that you got from its owner.",
    !isKey &&
      !isIdPublished &&
      `That this is the real ${sort}. Anyone can make one, so compare ${id} with a published id.`,
    membershipLimit(checked),
    "Anything about other text, such as a letter around the signature.",
    "That the message is true, or when it was signed.",
  ];
}
