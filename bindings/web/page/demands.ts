// What a reader demands of a signature beyond the default.
import type { Item, Settings, Signed } from "../jobs";
import { card, paragraph } from "./cards";
import { button, byId, type Child } from "./dom";

const form = byId("demands-form", HTMLFormElement);
const fields = {
  id: byId("published-id", HTMLInputElement),
  scope: byId("scope", HTMLInputElement),
  penName: byId("pen-name", HTMLInputElement),
  suite: byId("suite", HTMLSelectElement),
  compact: byId("compact", HTMLInputElement),
  oldTags: byId("old-tags", HTMLInputElement),
  subset: byId("subset", HTMLInputElement),
  newest: byId("newest", HTMLInputElement),
  roster: byId("roster", HTMLInputElement),
};

// The fields that one click filled in, each with the digest of the signature that it was for.
const accepted = new Map<HTMLInputElement, string>();

export function publishedId(): string {
  return fields.id.value.trim();
}

function isRosterMistyped(): boolean {
  return !fields.roster.validity.valid;
}

export function demandedRoster(): number | undefined {
  return fields.roster.value && !isRosterMistyped() ? fields.roster.valueAsNumber : undefined;
}

/** Nothing, unless the demand for a roster cannot be put to the library. */
export function faultOfDemands(signers: Item | undefined): Child {
  if (isRosterMistyped()) return card("trouble", "usage", "That is not the number of a roster.");
  if (!fields.newest.checked || signers?.members?.roster) return undefined;
  const advice = paragraph("Untick “The newest roster” under “Demand more”.");
  return card("trouble", "usage", "Only a group or a published ring has rosters.", advice);
}

/** The library refuses a demand that cannot apply. */
export function demandedSettings(): Settings {
  return {
    scope: fields.scope.value || undefined,
    penName: fields.penName.value || undefined,
    suite: Number(fields.suite.value) || undefined,
    compactOnly: fields.compact.checked,
    oldTags: fields.oldTags.checked,
    subset: fields.subset.checked,
    history: fields.newest.checked ? false : undefined,
    roster: demandedRoster(),
  };
}

/** A scope or a claim passes only if it is expected, as with the command. That takes one click. */
export function remedyFor([first]: Signed[], again: () => void): Child {
  if (!first) return undefined;
  const expect = (label: string, field: HTMLInputElement, value: string): Child =>
    paragraph(
      button(label, () => {
        field.value = value;
        accepted.set(field, first.item.sha256);
        byId("demands", HTMLDetailsElement).open = true;
        again();
      }),
    );
  const { scope, kind, pen_name: penName = "" } = first.claims;
  if (scope !== undefined && !fields.scope.value)
    return expect("That is the scope that I expect", fields.scope, scope);
  return (
    kind === "claim" &&
    !fields.penName.value &&
    expect("Check it as a claim to its pen name", fields.penName, penName)
  );
}

/** What was accepted for a signature goes with it. */
export function keepDemandsOf(signatures: Signed[]): void {
  for (const [field, sha256] of accepted) {
    if (signatures.some(({ item }) => item.sha256 === sha256)) continue;
    field.value = "";
    accepted.delete(field);
  }
}

export function dropDemands(): void {
  form.reset();
  accepted.clear();
}

export function onDemand(changed: () => void): void {
  // These two say which roster is demanded, so each takes the other's place.
  fields.newest.addEventListener("input", () => (fields.roster.value = ""));
  fields.roster.addEventListener("input", () => (fields.newest.checked = false));
  form.addEventListener("input", ({ target }) => {
    if (target instanceof HTMLInputElement) accepted.delete(target);
    changed();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
  });
}
