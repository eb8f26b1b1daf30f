// A field that answers as one types, and the comparison of an id with a published one.
import { element, labelled, type Child } from "./dom";
import { Engine } from "./engine";
import { searchField } from "./searching";

export const INCOMPLETE_ID = "That id is incomplete or mistyped: it needs 64 hexadecimal digits.";

// It gets no secret, so it stays for the next keystroke.
const engine = new Engine();

export function lookUp(label: string, ask: (text: string) => Promise<Child>): HTMLElement {
  const field = searchField();
  const answer = element("p", { role: "status", class: "answer" });
  field.addEventListener("input", () => {
    const asked = field.value;
    answer.replaceChildren();
    if (!asked) return;
    void ask(asked).then((reply) => {
      if (field.value !== asked) return;
      answer.replaceChildren(reply || "");
      answer.scrollIntoView({ block: "nearest" });
    });
  });
  return element("div", {}, labelled(label, field), answer);
}

/** `isRight` gets the id that was pasted, without its label, spaces or full stop. */
export function comparison(name: string, isRight: (id: string) => boolean): HTMLElement {
  return lookUp(`Compare with the published ${name}`, async (text) => {
    const id = await engine.run("idIn", text);
    if (!id) return INCOMPLETE_ID;
    return isRight(id) ? "✓ They are the same." : "✕ They differ.";
  });
}
