// Shows the message from inside a valid signature.
import type { Bytes, Finding } from "../jobs";
import { paragraph } from "./cards";
import { element, visible, type Child } from "./dom";
import { nameFor } from "./file_names";
import { actions, saveButton } from "./handing";

const SHOWN_BYTES = 100_000;

function textAtStartOf(message: Bytes): string | undefined {
  try {
    const decoder = new TextDecoder("utf-8", { fatal: true });
    const stream = message.length > SHOWN_BYTES;
    return decoder.decode(message.subarray(0, SHOWN_BYTES), { stream });
  } catch {
    return undefined;
  }
}

export function extractedView({ extracted, item }: Finding): Child {
  if (!extracted) return undefined;
  const text = textAtStartOf(extracted);
  const shown =
    text === undefined
      ? paragraph("It is not text. Save it to open it.")
      : element(
          "pre",
          { dir: "auto", tabindex: "0", role: "group", "aria-label": "The signed message" },
          text.replaceAll("\r\n", "\n").replace(/[^\n\t]+/g, visible),
        );
  const save = actions(
    saveButton("Save the message", extracted, nameFor(extracted, item.name, text !== undefined)),
    text !== undefined && extracted.length > SHOWN_BYTES && "Only its start is shown.",
  );
  return element("div", { class: "list" }, element("h4", {}, "The signed message"), shown, save);
}
