// A field that answers as one types, and the comparison of an id with a published one.
import { element, type Child } from "./dom";

/** It is no part of any form that it stands in. */
export function searchField(): HTMLInputElement {
  return element("input", { type: "search", form: "", autocomplete: "off", spellcheck: "false" });
}

export function lookUp(label: string, ask: (text: string) => Child | Promise<Child>): HTMLElement {
  const field = searchField();
  const answer = element("p", { role: "status", class: "answer" });
  field.addEventListener("input", () => {
    const asked = field.value;
    answer.replaceChildren();
    if (!asked) return;
    void Promise.resolve(ask(asked)).then((reply) => {
      if (field.value === asked) answer.replaceChildren(reply || "");
    });
  });
  return element("div", {}, element("label", {}, label, field), answer);
}

export const INCOMPLETE_ID = "That id is incomplete or mistyped: it needs 64 hexadecimal digits.";

/** An id may be pasted with its label, a full stop or spaces. */
export function idIn(text: string): string | undefined {
  const digits = (text.toLowerCase().match(/\b[0-9a-f]+\b/g) ?? []).join("");
  return digits.length === 64 ? digits : undefined;
}

export function comparison(name: string, id: string): HTMLElement {
  return lookUp(`Compare with the published ${name}`, (text) => {
    if (!idIn(text)) return INCOMPLETE_ID;
    return idIn(text) === id ? "✓ They are the same." : "✕ They differ.";
  });
}
