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

export function typedId(text: string): string {
  return text.replace(/\s/g, "").toLowerCase();
}

export function comparison(name: string, id: string): HTMLElement {
  return lookUp(`Compare with the published ${name}`, (text) =>
    typedId(text) === id ? "✓ They are the same." : "✕ They differ.",
  );
}
