// The box in which a job ends. Its tone shows in a sign and in words, as well as in colour.
import type { Status } from "../jobs";
import { element, list, visible, type Child } from "./dom";

const SIGNS = { good: "✓", bad: "✕", trouble: "!", waiting: "…" };

/** `code` is the command's name for the outcome, where it has one. */
export function card(
  tone: keyof typeof SIGNS,
  code: string,
  headline: Child,
  ...body: Child[]
): HTMLElement {
  const sign = element("span", { class: "sign", "aria-hidden": "true" }, SIGNS[tone]);
  const heading = element("h3", {}, sign, element("span", {}, headline));
  return element("div", { class: `card ${tone}`, "data-code": code }, heading, ...body);
}

export function paragraph(...children: Child[]): HTMLElement {
  return element("p", {}, ...children);
}

/** The library's message as a sentence. It may repeat a piece of the input. */
export function inWords({ message }: Status): string {
  return `${visible(message.charAt(0).toUpperCase() + message.slice(1))}.`;
}

export function troubleCard(headline: string, status: Status): HTMLElement {
  return card("trouble", status.code, headline, paragraph(inWords(status)));
}

export function missingCard(wanted: Child[], ...more: Child[]): HTMLElement {
  return card("waiting", "missing", "Something is still missing.", list("Add", wanted), ...more);
}
