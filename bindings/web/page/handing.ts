// Hands a result over, as a file or through the clipboard.
import type { Bytes } from "../jobs";
import { button, element, fact, type Child } from "./dom";

export function actions(...children: Child[]): HTMLElement {
  return element("div", { class: "actions" }, ...children);
}

export function saveButton(
  label: string,
  file: Bytes | string,
  name: string,
  then?: () => void,
): HTMLElement {
  const made = button(label, () => {
    // With any other type, a phone adds an extension of its own to the name.
    const blob = new Blob([file], { type: "application/octet-stream" });
    element("a", { href: URL.createObjectURL(blob), download: name }).click();
    then?.();
  });
  made.className = "primary";
  return made;
}

/** A browser may refuse the clipboard, as it does to a page that came without encryption. */
export function copyButton(label: string, file: Bytes | string, then?: () => void): HTMLElement {
  const said = element("span", { role: "status" });
  const copy = async (): Promise<void> => {
    const text = typeof file === "string" ? file : new TextDecoder().decode(file);
    try {
      await navigator.clipboard.writeText(text);
      said.textContent = "Copied.";
    } catch {
      const field = element("textarea", { readonly: "", "aria-label": "Text to copy" }, text);
      said.replaceChildren("It is selected: copy it by hand.", field);
      field.select();
    }
    then?.();
  };
  return actions(
    button(label, () => void copy()),
    said,
  );
}

export function copyable(name: string, text: string): HTMLElement {
  return element("div", {}, fact(name, text), copyButton(`Copy the ${name.toLowerCase()}`, text));
}
