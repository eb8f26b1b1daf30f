// Shows the message from inside a valid signature.
import type { Finding } from "../jobs";
import { paragraph } from "./cards";
import { element, saveButton, visible, type Child } from "./dom";

const SHOWN_BYTES = 100_000;

export async function extractedView({ extracted }: Finding): Promise<Child> {
  if (!extracted) return undefined;
  const isCut = extracted.size > SHOWN_BYTES;
  const start = await extracted.slice(0, SHOWN_BYTES).arrayBuffer();
  let shown: HTMLElement;
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(start, { stream: isCut });
    const safe = text.replaceAll("\r\n", "\n").replace(/[^\n\t]+/g, visible);
    shown = element(
      "pre",
      { dir: "auto", tabindex: "0", role: "group", "aria-label": "The signed message" },
      safe,
    );
  } catch {
    shown = paragraph("It is not text. Save it to open it.");
  }
  const save = element(
    "p",
    { class: "actions" },
    saveButton("Save the message", extracted, "message"),
    isCut && "Only its start is shown.",
  );
  return element("div", { class: "list" }, element("h4", {}, "The signed message"), shown, save);
}
