// Finds a name or a path however a keyboard spells it.
import { element } from "./dom";

/** It is no part of any form that it stands in. */
export function searchField(): HTMLInputElement {
  return element("input", { type: "search", form: "", autocomplete: "off", spellcheck: "false" });
}

/** Keyboards differ in accents, spaces and apostrophes. By way of capitals, ı becomes i. */
export function plain(text: string): string {
  return text
    .normalize("NFKD")
    .toUpperCase()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** A test of plain texts. The words may come in any order, as in "Smith, Dan". */
export function hasWordsOf(typed: string): (text: string) => boolean {
  const words = typed.split(/[\s,]+/).map(plain);
  return (text) => words.every((word) => text.includes(word));
}
