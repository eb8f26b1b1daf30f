// A form that ends in one job, and the fields for the key file that most such jobs need.
import { Failure, statusOf, type LockedKey, type Status } from "../jobs";
import { Activity } from "./activity";
import { card, paragraph } from "./cards";
import { byId, element, labelled, type Child } from "./dom";
import type { Engine } from "./engine";
import { bytesOf } from "./given";
import { copyable } from "./handing";

export function lacking(message: string): never {
  throw new Failure({ code: "missing_input", message });
}

/** The value of the radio button of that name that is marked. */
export function marked(name: string): string | undefined {
  return document.querySelector<HTMLInputElement>(`[name=${name}]:checked`)?.value;
}

export function unmark(name: string): void {
  for (const radio of document.querySelectorAll<HTMLInputElement>(`[name=${name}]`))
    radio.checked = false;
}

/**
 * A result stays until the form changes. A second tap only shows it again, since a second ballot
 * or poll would be another one.
 */
export function onSubmit(
  name: string,
  failed: string,
  work: (engine: Engine) => Promise<Child>,
): Activity {
  const form = byId(`${name}-form`, HTMLFormElement);
  const activity = new Activity(`${name}-activity`, failed);
  form.addEventListener("input", ({ target }) => {
    if (target instanceof Element && !target.matches("[form=''], .unlocks")) activity.show();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (activity.isUnderWayOrDone) activity.reveal();
    else activity.run(work);
  });
  return activity;
}

export class KeyFields {
  private readonly file: HTMLInputElement;
  private readonly passphrase: HTMLInputElement;

  /** They fill the element `NAME-key`. */
  constructor(name: string) {
    this.file = element("input", { type: "file", id: `${name}-key-file` });
    const manners = { class: "unlocks", autocomplete: "off" };
    this.passphrase = element("input", { type: "password", id: `${name}-passphrase`, ...manners });
    byId(`${name}-key`, HTMLElement).append(
      labelled("Your key file", this.file, "from “Make my key file”"),
      labelled("Its passphrase", this.passphrase),
    );
  }

  /** The passphrase does not stay on the page once it has served. */
  async use<Result>(work: (key: LockedKey) => Promise<Result>): Promise<Result> {
    const file = await bytesOf(this.file.files?.[0] ?? lacking("choose your key file first"));
    try {
      const result = await work({ file, passphrase: this.passphrase.value });
      this.passphrase.value = "";
      return result;
    } catch (error) {
      const { code, publicKey } = statusOf(error);
      if (code === "wrong_passphrase" && !this.passphrase.value)
        lacking("type your key file's passphrase first");
      if (publicKey) this.passphrase.value = "";
      throw error;
    }
  }
}

/** For a key that is not on the list, or not the next teller's. Any other error goes on its way. */
export function outsiderCard(error: unknown, headline: Child, advice: string): HTMLElement {
  const { code, publicKey }: Status = statusOf(error);
  if (!["not_a_member", "out_of_turn"].includes(code) || !publicKey) throw error;
  return card("trouble", code, headline, paragraph(advice), copyable("Public key", publicKey));
}
