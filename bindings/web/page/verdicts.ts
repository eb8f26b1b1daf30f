// The card that ends a check.
import type { Finding } from "../jobs";
import { card, paragraph } from "./cards";
import { code, counted, element, list, namesOf, sentence, type Child } from "./dom";
import { extractedView } from "./extracted";
import { cautions, limits, shows, subjectOf, whoSigned, type Checked } from "./meaning";
import { warningsOf } from "./members";
import { reasonFor } from "./refusals";
import { isGroup } from "./sorting";

function validCard(
  checked: Checked,
  headline: Node,
  shown: Child[],
  ...more: Child[]
): HTMLElement {
  const published = checked.isIdPublished && "The id is the published one that you gave.";
  return card(
    "good",
    "valid",
    headline,
    warningsOf(checked.signers?.members),
    list(
      "Take care",
      checked.each.flatMap(({ shown }) => (shown ? cautions(shown, checked) : [])),
    ),
    list("This shows", ["Not one byte has changed since the signing.", ...shown, published]),
    list("This does not show", limits(checked)),
    ...more,
  );
}

function verdictOnOne(checked: Checked, finding: Finding, remedy: Child): Child {
  const { status, shown, message } = finding;
  if (shown) {
    const headline = sentence`Valid: ${subjectOf(finding)} was signed by ${whoSigned(shown, checked)}.`;
    return validCard(checked, headline, shows(shown, checked), extractedView(finding));
  }
  const reason = paragraph(reasonFor(status, finding.claims));
  if (!status.isRefusal) return card("trouble", status.code, "This could not be checked.", reason);
  if (status.code === "wrong_message" && finding.item.outline?.signature && message) {
    const advice = "The signature has another message inside. Remove this file to check that one.";
    return card("bad", status.code, sentence`Not valid for ${message.name}.`, paragraph(advice));
  }
  return card("bad", status.code, "Not valid.", reason, remedy);
}

// The verdict comes first, so that no file name can fake it.
function rowOf(checked: Checked, finding: Finding): Child {
  const { item, status, shown, claims } = finding;
  if (!shown && checked.check.letter && status.code === "wrong_message")
    return sentence`✕ Not counted: ${item.name}. It signs another text.`;
  if (!shown && checked.check.letter)
    return sentence`✕ Not counted: ${item.name}. ${reasonFor(status, claims)}`;
  if (!shown) return sentence`✕ Not valid: ${item.name}. ${reasonFor(status, claims)}`;
  const verdict = sentence`✓ Valid: ${item.name} signs ${subjectOf(finding)}.`;
  if (checked.check.as === "cosigners") return verdict;
  const details = shows(shown, checked).flatMap((line) => (line ? [" ", line] : []));
  return element("div", {}, verdict, ...details, extractedView(finding));
}

function byPenName(each: Finding[]): Child {
  const rows = [...new Set(each.map(({ shown }) => shown?.pen_name))].map((name) => {
    const bearing = each.filter(({ shown }) => shown?.pen_name === name);
    const title = name ? sentence`Under ${code(name)}` : new Text("With no pen name");
    return sentence`${title}: ${namesOf(bearing.map(({ item }) => item))}`;
  });
  return list("By pen name", rows);
}

function verdictOnSeveral(checked: Checked, remedy: Child): Child {
  const { whole, each, cosigners, sharedTags, check } = checked;
  const rows = list(
    "The signatures",
    each.map((one) => rowOf(checked, one)),
  );
  const valid = each.filter(({ shown }) => shown);
  const total = sentence`${valid.length} of ${counted(each.length, "signature")}`;
  if (whole.code === "not_same_signer") {
    const headline = "Each signature holds, but they are not shown to be from one source.";
    const warning = paragraph("Only messages under one pen name are sure to have one signer.");
    return card("bad", whole.code, headline, warning, byPenName(each), rows);
  }
  if (whole.code === "repeated_tag") {
    const headline = sentence`${total} hold, but someone signed more than once, or one is a copy.`;
    const shared = sharedTags.map((tag) => sentence`The signatures with the tag ${code(tag)}`);
    return card("bad", whole.code, headline, list("Made by one signer", shared), rows);
  }
  const [first] = valid;
  if (whole.code !== "ok" || !first?.shown)
    return card("bad", whole.code, sentence`Not valid as a whole: ${total} hold.`, remedy, rows);
  if (check.as === "cosigners") {
    const headline = sentence`Valid: ${subjectOf(first)} was co-signed by ${cosigners} of the ${counted(first.shown.members, "member")} of the list.`;
    const once = "Each key is counted once, however often it signed.";
    const left = each.length - valid.length;
    const uncounted =
      left > 0 &&
      sentence` ${counted(left, "signature")} ${new Text(left === 1 ? "was" : "were")} not counted.`;
    const both = element("span", {}, headline, uncounted);
    return validCard(checked, both, [once], ...valid.map(extractedView), rows);
  }
  // Signatures may be under several rosters, each with its own number of members.
  const who =
    first.shown.roster === undefined
      ? whoSigned(first.shown, checked)
      : new Text(`a member of the ${isGroup(checked.signers) ? "group" : "list"}`);
  if (check.as === "same_signer") {
    const headline = sentence`Valid: all ${each.length} signatures have the same signer, ${who}.`;
    return validCard(checked, headline, [], rows);
  }
  const headline = sentence`Valid: each of ${each.length} signatures is by ${who}.`;
  if (first.shown.scope !== undefined)
    return validCard(checked, headline, ["No key signed twice in this scope."], rows);
  const caveat = paragraph("One member could have made all of these signatures.");
  return validCard(checked, headline, [], !first.shown.public_key && caveat, rows);
}

/** `remedy` is offered with a refusal. */
export function verdictOn(checked: Checked, remedy: Child): Child {
  const [only] = checked.each.length === 1 ? checked.each : [];
  return only ? verdictOnOne(checked, only, remedy) : verdictOnSeveral(checked, remedy);
}
