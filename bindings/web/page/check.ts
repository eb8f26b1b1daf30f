// The part of the page that checks signatures.
import { Failure, type Check, type Item, type Settings, type Signers } from "../jobs";
import { Activity } from "./activity";
import { card, paragraph } from "./cards";
import { button, byId, code, sentence, type Child } from "./dom";
import type { Engine } from "./engine";
import { typedId } from "./look_up";
import { membersView } from "./members";
import { describe, obstacleIn } from "./missing";
import { isSingleKey, sort, type Signed } from "./sorting";
import { Tray } from "./tray";
import { verdictOn } from "./verdicts";

const fields = {
  id: byId("published-id", HTMLInputElement),
  scope: byId("scope", HTMLInputElement),
  penName: byId("pen-name", HTMLInputElement),
  suite: byId("suite", HTMLSelectElement),
  compact: byId("compact", HTMLInputElement),
  oldTags: byId("old-tags", HTMLInputElement),
  newest: byId("newest", HTMLInputElement),
  roster: byId("roster", HTMLInputElement),
};
const idAnswer = byId("id-answer", HTMLElement);
const roll = byId("check-roll", HTMLElement);
const activity = new Activity("check-activity", "This could not be checked.");
const tray = new Tray("check", start);
const known = new WeakMap<File, Item>();
let shownSigners: Item | undefined;

function settingsFor(signers: Signers): Settings {
  const roster = fields.roster.value ? fields.roster.valueAsNumber : undefined;
  return {
    scope: fields.scope.value || undefined,
    penName: fields.penName.value || undefined,
    suite: Number(fields.suite.value) || undefined,
    compactOnly: fields.compact.checked,
    history: signers.are !== "group" || !fields.newest.checked,
    oldTags: signers.are !== "group" && signers.are !== "key" && fields.oldTags.checked,
    roster,
  };
}

function signersIn(item: Item | undefined, publishedId: string): Signers {
  if (!item) return { are: "ring_id", text: publishedId };
  if (isSingleKey(item)) return { are: "key", text: item.members?.keys[0] ?? "" };
  return { are: item.outline?.kind === "roster" ? "group" : "ring", file: item.bytes };
}

function wayToCheck(signatures: Signed[]): Check["as"] {
  const kinds = new Set(signatures.map(({ claims }) => claims.kind));
  const messages = new Set(signatures.map(({ claims }) => claims.message_sha256));
  if (signatures.length === 1) return "alone";
  if (kinds.has("cosignature") && messages.size === 1) return "cosigners";
  return kinds.size === 1 && kinds.has("pen_signature") ? "same_signer" : "many";
}

// A scope or a claim passes only if it is expected, as with the command. That takes one click.
function remedyFor(signatures: Signed[]): Child {
  const expect = (label: string, field: HTMLInputElement, value: string): Child =>
    paragraph(
      button(label, () => {
        field.value = value;
        byId("demands", HTMLDetailsElement).open = true;
        field.focus();
        start();
      }),
    );
  const { scope, kind, pen_name: penName = "" } = signatures[0]?.claims ?? {};
  if (scope !== undefined && !fields.scope.value)
    return expect("That is the scope that I expect", fields.scope, scope);
  return (
    kind === "claim" &&
    !fields.penName.value &&
    expect("Check it as a claim to its pen name", fields.penName, penName)
  );
}

function showSigners(item: Item | undefined): void {
  if (item === shownSigners) return;
  shownSigners = item;
  const idName = item?.outline?.kind === "roster" ? "Group id" : "Ring id";
  roll.replaceChildren(
    item?.members && !isSingleKey(item) ? membersView(item.members, idName) : "",
  );
}

// A browser refuses to read a file that has changed since it was chosen.
async function expectUnchanged(file: File): Promise<void> {
  try {
    await file.slice(0, 1).arrayBuffer();
  } catch {
    const message = `the file “${file.name}” has changed or gone: remove it, and add it again`;
    throw new Failure({ code: "missing_input", message });
  }
}

async function checkFiles(engine: Engine): Promise<Child> {
  const items: Item[] = [];
  for (const file of tray.files) {
    if (known.has(file)) await expectUnchanged(file);
    const item = known.get(file) ?? (await engine.run("read", file));
    known.set(file, item);
    items.push(item);
  }
  const sorted = sort(items);
  const {
    signatures,
    signers: [signers],
    seals: [seal],
    openings: [opening],
  } = sorted;
  tray.show((file) => {
    const item = known.get(file);
    return item && describe(item, sorted);
  });
  showSigners(sorted.signers.length === 1 ? signers : undefined);

  const publishedId = typedId(fields.id.value);
  const id = signers?.members?.id;
  if (publishedId && id && publishedId !== id && sorted.signers.length === 1) {
    const refusal = signers.outline?.kind === "roster" ? "wrong_group" : "wrong_ring";
    return card(
      "bad",
      refusal,
      "Not the published id.",
      paragraph(sentence`${signers.name} has the id ${code(id)}.`),
    );
  }
  if (publishedId === id) idAnswer.textContent = "✓ It is the id of the file above.";
  const obstacle = obstacleIn(sorted, publishedId !== "");
  if (obstacle) return obstacle;
  if (!fields.roster.validity.valid)
    return card("trouble", "usage", "That is not the number of a roster.");

  const expected = signersIn(signers, publishedId);
  const check: Check = {
    signatures: signatures.map(({ item, claims, message }) => ({
      file: item.bytes,
      messageSha256: message?.sha256 ?? claims.message_sha256 ?? "",
      extract: !message,
    })),
    as: wayToCheck(signatures),
    signers: expected,
    seal: seal?.bytes,
    opening: opening?.bytes,
    settings: settingsFor(expected),
  };
  const findings = await engine.run("check", check);
  const checked = {
    check,
    signatures,
    signers,
    opening,
    isIdPublished: publishedId !== "",
    findings,
  };
  return verdictOn(checked, remedyFor(signatures));
}

function start(): void {
  idAnswer.textContent = "";
  if (!tray.files.some((file) => known.get(file) === shownSigners)) showSigners(undefined);
  if (tray.files.length > 0) activity.run(checkFiles);
  else activity.show();
}

export function setUpCheck(): void {
  for (const field of Object.values(fields)) field.addEventListener("input", start);
}
