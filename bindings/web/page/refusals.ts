// The library's refusals, in words.
import type { Outline, Status } from "../jobs";
import { inWords } from "./cards";
import { code, counted, sentence } from "./dom";

const USUAL: Record<string, string> = {
  invalid_proof: "The proof does not hold: the file is damaged or forged.",
  wrong_message:
    "The message differs from the one that was signed. Even changed line ends count, so use the original file.",
  wrong_signer: "Another key made this signature.",
  wrong_ring: "It was made for another list.",
  wrong_scope: "The signature has no scope.",
  wrong_group: "The signature is for another group.",
  wrong_opening: "The signature holds, but the proof of opening does not fit it.",
  wrong_suite: "It is not of the suite that is demanded.",
  not_compact: "It is not in the compact form that is demanded.",
  wrong_pen_name: "The signature has no pen name.",
  old_tag: "It has a weaker tag of release 0.2. Only “oneof poll count --old-tags” counts those.",
  wrong_poll: "The ballot is for another poll.",
  wrong_choice: "The ballot's marks are not ones that the poll allows.",
  wrong_box: "The box digest differs: these are not the same ballots.",
  ballot_absent: "No valid ballot here has that receipt.",
  ballot_void: "The ballot with that receipt is void: its key also signed other answers.",
};

function needs(claims: Outline): string {
  if (claims.group_id) return "its group's file";
  if (claims.ring) return "its list";
  return claims.pen_name
    ? "its signer's public key and its pen name"
    : "its signer's public key alone";
}

function particular(status: Status, claims: Outline): Node | undefined {
  const { ring, scope, pen_name: penName } = claims;
  const roster = claims.roster?.number ?? 0;
  switch (status.code) {
    case "wrong_kind":
      if (claims.kind === "scoped_signature")
        return new Text("It is a scoped signature, which needs its list and no “Old tags”.");
      return new Text(
        `It is a ${claims.description}, which is checked by itself with ${needs(claims)}.`,
      );
    case "wrong_ring":
      return (
        ring &&
        sentence`It was made for another list, with ${counted(ring.members, "key")} and the id ${code(ring.id)}.`
      );
    case "wrong_scope":
      return scope === undefined
        ? undefined
        : sentence`It was made for the scope ${scope}, and passes only if that is the one you expect.`;
    case "wrong_pen_name":
      return penName === undefined
        ? undefined
        : sentence`It has another pen name: ${code(penName)}.`;
    case "old_tag":
      return sentence`It has a weaker tag of release 0.2. To accept those, tick “Old tags” under “Demand more”.`;
    case "wrong_roster":
      if (!claims.group_id)
        return sentence`It was made for another roster of this list than the one demanded. A signature with a scope, or a co-signature, passes only for the newest, unless you name a roster under “Demand more”.`;
      return sentence`It was made under a roster ${roster} that is not the one demanded, or that this file lacks. The group's manager may have a newer file.`;
    case "since_revoked":
      if (!claims.group_id)
        return sentence`It was made for an older roster of this list. Someone has left since, and can still sign for that roster. To accept it all the same, name that roster under “Demand more”.`;
      return sentence`A member of roster ${roster} has since been revoked, and can still sign under it. It passes only with a seal from the group's manager that lists it.`;
    default:
      return undefined;
  }
}

export function reasonFor(status: Status, claims?: Outline): Node {
  return (claims && particular(status, claims)) ?? new Text(USUAL[status.code] ?? inWords(status));
}
