// The part of the page that checks signatures.
import { Failure, type Check, type Item, type Settings, type Signed, type Signers } from "../jobs";
import { Activity } from "./activity";
import { card, paragraph } from "./cards";
import { button, byId, code, sentence, type Child } from "./dom";
import type { Engine } from "./engine";
import { idIn, INCOMPLETE_ID } from "./look_up";
import { membersView } from "./members";
import { describe, obstacleIn } from "./missing";
import { isSingleKey, sort } from "./sorting";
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

// The library refuses a demand that cannot apply.
function settingsFor(signers: Signers): Settings {
  return {
    scope: fields.scope.value || undefined,
    penName: fields.penName.value || undefined,
    suite: Number(fields.suite.value) || undefined,
    compactOnly: fields.compact.checked,
    oldTags: fields.oldTags.checked,
    history: signers.are === "group" && fields.newest.checked ? false : undefined,
    roster: fields.roster.value ? fields.roster.valueAsNumber : undefined,
  };
}

function signersIn(item: Item | undefined, publishedId: string): Signers {
  if (!item) return { are: "ring_id", text: publishedId };
  if (isSingleKey(item)) return { are: "key", text: item.members?.keys[0] ?? "" };
  const file = { ...item, members: undefined };
  return { are: item.outline?.kind === "roster" ? "group" : "ring", file };
}

// Which question to ask the library. It alone gives the answer.
function wayToCheck(signatures: Signed[]): Check["as"] {
  const kinds = new Set(signatures.map(({ claims }) => claims.kind));
  const messages = new Set(signatures.map(({ claims }) => claims.message_sha256));
  if (signatures.length === 1) return "many";
  if (kinds.has("cosignature") && messages.size === 1) return "cosigners";
  return kinds.has("pen_signature") ? "same_signer" : "many";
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
  const { signatures, seals, openings } = sorted;
  const [signers] = sorted.signers;
  tray.show((file) => {
    const item = known.get(file);
    return item && describe(item, sorted);
  });
  showSigners(sorted.signers.length === 1 ? signers : undefined);

  const publishedId = fields.id.value.trim();
  const id = sorted.signers.length === 1 ? signers?.members?.id : undefined;
  if (publishedId && signers && id) {
    if (!idIn(publishedId)) return card("trouble", "usage", INCOMPLETE_ID);
    const refusal = signers.outline?.kind === "roster" ? "wrong_group" : "wrong_ring";
    const actual = paragraph(sentence`${signers.name} has the id ${code(id)}.`);
    if (idIn(publishedId) !== id) return card("bad", refusal, "Not the published id.", actual);
    idAnswer.textContent = "✓ It is the id of the file above.";
  }
  const isIdPublished = publishedId !== "";
  const obstacle = obstacleIn(sorted, isIdPublished);
  if (obstacle) return obstacle;
  if (!fields.roster.validity.valid)
    return card("trouble", "usage", "That is not the number of a roster.");

  const expected = signersIn(signers, publishedId);
  const check: Check = {
    signatures,
    as: wayToCheck(signatures),
    signers: expected,
    seal: seals[0]?.bytes,
    opening: openings[0]?.bytes,
    settings: settingsFor(expected),
  };
  const findings = await engine.run("check", check);
  return verdictOn({ ...findings, check, signers, isIdPublished }, remedyFor(signatures));
}

function start(): void {
  idAnswer.textContent = "";
  if (!tray.files.some((file) => known.get(file) === shownSigners)) showSigners(undefined);
  if (tray.files.length > 0) activity.run(checkFiles);
  else activity.show();
}

export function setUpCheck(): void {
  // These two say which roster is demanded, so each takes the other's place.
  fields.newest.addEventListener("input", () => (fields.roster.value = ""));
  fields.roster.addEventListener("input", () => (fields.newest.checked = false));
  for (const field of Object.values(fields)) field.addEventListener("input", start);
}
