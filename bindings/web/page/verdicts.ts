// What a valid signature shows and does not show, in plain sentences.
import type { Check, Finding, Findings, Item } from "../jobs";
import { card, paragraph } from "./cards";
import { code, counted, element, list, saveButton, sentence, visible, type Child } from "./dom";
import { warningsOf } from "./members";
import { reasonFor } from "./refusals";
import type { Signed } from "./sorting";

const SHOWN_BYTES = 100_000;

export interface Checked {
  check: Check;
  signatures: Signed[];
  signers: Item | undefined;
  opening: Item | undefined;
  isIdPublished: boolean;
  findings: Findings;
}

function subjectOf({ message }: Signed): Node {
  return message ? sentence`${message.name}` : new Text("the message shown below");
}

function whoSigned({ claims }: Signed, { signers, opening }: Checked): Node {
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
  if (!check.settings.history) return older;
  return check.seal
    ? sentence`${older} The manager's seal lists it, or nobody in that roster has since been revoked.`
    : sentence`${older} Nobody in the older roster has since been revoked.`;
}

function shows(signed: Signed, checked: Checked): Child[] {
  const { kind, scope, tag = "", pen_name: penName } = signed.claims;
  return [
    rosterShows(signed, checked),
    checked.opening && "The group's manager has proven who signed.",
    scope !== undefined &&
      sentence`In the scope ${scope}, everything that this key signs has the tag ${code(tag)}.`,
    kind === "pen_signature" &&
      sentence`It has the pen name ${code(penName ?? "")}. Every valid message under that name has the same signer.`,
    kind === "claim" &&
      sentence`That key owns the pen name ${code(penName ?? "")}, and so signed what is valid under it.`,
    kind === "cosignature" &&
      "It is a co-signature. Add the others to count the members behind this message.",
  ];
}

function limits({ signatures, signers, opening, check, isIdPublished }: Checked): Child[] {
  const isGroup = check.signers.are === "group";
  const isKey = check.signers.are === "key";
  const isOlder = signatures.some(
    ({ claims }) => claims.roster?.number !== signers?.outline?.roster?.number,
  );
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
    isGroup &&
      (isOlder && !check.settings.history
        ? "That the signer is still a member. A revoked member can still sign under an older roster."
        : "That the signer is still a member, if there is a newer group file than this."),
    signatures.some(({ message }) => !message) &&
      "Anything about text that stood around the signature. Only the message shown here is signed.",
    "That the message is true, or when it was signed.",
  ];
}

async function extractedView({ extracted }: Finding): Promise<Child> {
  if (!extracted) return undefined;
  const isCut = extracted.size > SHOWN_BYTES;
  const start = await extracted.slice(0, SHOWN_BYTES).arrayBuffer();
  let shown: HTMLElement;
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(start, { stream: isCut });
    const safe = text.replaceAll("\r\n", "\n").replace(/[^\n\t]+/g, visible);
    shown = element(
      "pre",
      { dir: "auto", tabindex: "0", role: "group", "aria-label": "The signed message" },
      safe,
    );
  } catch {
    shown = paragraph("It is not text. Save it to open it.");
  }
  const save = element(
    "p",
    { class: "actions" },
    saveButton("Save the message", extracted, "message"),
    isCut && "Only its start is shown.",
  );
  return element("div", { class: "list" }, element("h4", {}, "The signed message"), shown, save);
}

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
      await extractedView(finding),
    );
  });
  return list("The signatures", await Promise.all(rows));
}

async function verdictOnSeveral(
  checked: Checked,
  first: Signed,
  remedy: Child,
): Promise<HTMLElement> {
  const { whole, each, cosigners, sharedTags } = checked.findings;
  const rows = await rowsOf(checked);
  const shared = list(
    "Made by one signer",
    sharedTags.map((tag) => sentence`The signatures with the tag ${code(tag)}`),
  );
  const valid = each.filter(({ status }) => status.code === "ok").length;
  const total = sentence`${valid} of ${counted(each.length, "signature")}`;
  const who = whoSigned(first, checked);
  if (whole.code === "not_same_signer")
    return card("bad", whole.code, "Not by one signer: the pen names differ.", rows);
  if (whole.code === "repeated_tag")
    return card(
      "bad",
      whole.code,
      sentence`${total} hold, but someone signed more than once.`,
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
  const howMany =
    checked.check.settings.scope === undefined ? undefined : "No key signed twice in this scope.";
  const caveat =
    !howMany &&
    checked.check.signers.are !== "key" &&
    paragraph("One member could have made all of these signatures.");
  return validCard(
    checked,
    sentence`Valid: all ${each.length} signatures hold.`,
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
