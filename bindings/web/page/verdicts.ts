// The card that ends a check.
import type { Finding } from "../jobs";
import { card, paragraph } from "./cards";
import { code, counted, element, list, sentence, type Child } from "./dom";
import { extractedView } from "./extracted";
import { limits, shows, subjectOf, whoSigned, type Checked } from "./meaning";
import { warningsOf } from "./members";
import { reasonFor } from "./refusals";
import type { Signed } from "./sorting";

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
    list("This shows", ["Not one byte has changed since the signing.", ...shown, published]),
    list("This does not show", limits(checked)),
    ...more,
  );
}

async function verdictOnOne(
  checked: Checked,
  signed: Signed,
  finding: Finding,
  remedy: Child,
): Promise<HTMLElement> {
  const { status } = finding;
  if (status.code !== "ok") {
    const reason = paragraph(reasonFor(status, signed.claims));
    if (!status.isRefusal)
      return card("trouble", status.code, "This could not be checked.", reason);
    if (status.code === "wrong_message" && signed.isAttached && signed.message) {
      const advice =
        "The signature has another message inside. Remove this file to check that one.";
      return card(
        "bad",
        status.code,
        sentence`Not valid for ${signed.message.name}.`,
        paragraph(advice),
      );
    }
    return card("bad", status.code, "Not valid.", reason, remedy);
  }
  const headline = sentence`Valid: ${subjectOf(signed)} was signed by ${whoSigned(signed, checked)}.`;
  return validCard(checked, headline, shows(signed, checked), await extractedView(finding));
}

async function rowsOf(checked: Checked): Promise<Child> {
  const rows = checked.signatures.map(async (signed, i) => {
    const finding = checked.findings.each[i];
    if (!finding) return undefined;
    // The verdict comes first, so that no file name can fake it.
    if (finding.status.code !== "ok")
      return sentence`✕ Not valid: ${signed.item.name}. ${reasonFor(finding.status, signed.claims)}`;
    const details =
      checked.check.as === "cosigners"
        ? []
        : shows(signed, checked).flatMap((line) => (line ? [" ", line] : []));
    return element(
      "div",
      {},
      sentence`✓ Valid: ${signed.item.name} signs ${subjectOf(signed)}.`,
      ...details,
      checked.check.as !== "cosigners" && (await extractedView(finding)),
    );
  });
  return list("The signatures", await Promise.all(rows));
}

function byPenName({ signatures, findings }: Checked): Child {
  const rows = [...findings.penNames, undefined].map((name) => {
    const bearing = signatures.filter(({ claims }) => claims.pen_name === name);
    const subjects = bearing.flatMap((signed, i) => [i > 0 && ", ", subjectOf(signed)]);
    const title = name ? sentence`Under ${code(name)}: ` : "With no pen name: ";
    return bearing.length > 0 && element("span", {}, title, ...subjects);
  });
  return list("By pen name", rows);
}

async function verdictOnSeveral(
  checked: Checked,
  first: Signed,
  remedy: Child,
): Promise<HTMLElement> {
  const { whole, each, cosigners, sharedTags, penNames } = checked.findings;
  const rows = await rowsOf(checked);
  const shared = list(
    "Made by one signer",
    sharedTags.map((tag) => sentence`The signatures with the tag ${code(tag)}`),
  );
  const valid = each.filter(({ status }) => status.code === "ok").length;
  const total = sentence`${valid} of ${counted(each.length, "signature")}`;
  const who = whoSigned(first, checked);
  if (whole.code === "not_same_signer")
    return card("bad", whole.code, "Not shown to be from one source: the pen names differ.", byPenName(checked), rows);
  if (whole.code === "repeated_tag")
    return card(
      "bad",
      whole.code,
      sentence`${total} hold, but someone signed more than once, or one is a copy.`,
      shared,
      rows,
    );
  if (whole.code !== "ok")
    return card("bad", whole.code, sentence`Not valid as a whole: ${total} hold.`, remedy, rows);
  if (checked.check.as === "cosigners") {
    const members = counted(
      checked.signatures.find((_, i) => each[i]?.status.code === "ok")?.claims.ring?.members ?? 0,
      "member",
    );
    const headline = sentence`Valid: ${subjectOf(first)} was co-signed by ${cosigners} of the ${members} of the ring.`;
    return validCard(
      checked,
      headline,
      ["Each key is counted once, however often it signed."],
      await extractedView(each.find(({ extracted }) => extracted) ?? { status: whole }),
      rows,
    );
  }
  if (checked.check.as === "same_signer")
    return validCard(
      checked,
      sentence`Valid: all ${each.length} signatures have the same signer, ${who}.`,
      [],
      rows,
    );
  if (penNames.length > 0 && checked.check.signers.are !== "key")
    return card(
      "trouble",
      "not_same_signer",
      "Each signature holds, but they are not shown to be from one source.",
      byPenName(checked),
      rows,
    );
  const howMany =
    checked.check.settings.scope === undefined ? undefined : "No key signed twice in this scope.";
  const caveat =
    !howMany &&
    checked.check.signers.are !== "key" &&
    paragraph("One member could have made all of these signatures.");
  return validCard(
    checked,
    sentence`Valid: each of ${each.length} signatures is by ${checked.check.signers.are === "group" ? new Text("a member of the group") : who}.`,
    [howMany],
    caveat,
    rows,
  );
}

/** `remedy` is offered with a refusal. */
export async function verdictOn(checked: Checked, remedy: Child): Promise<Child> {
  const [[first], [finding]] = [checked.signatures, checked.findings.each];
  if (!first || !finding) return undefined;
  return checked.check.as === "alone"
    ? verdictOnOne(checked, first, finding, remedy)
    : verdictOnSeveral(checked, first, remedy);
}
