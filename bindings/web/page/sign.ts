// The screen that signs a message as one of a list.
import { Failure, type Item, type Members, type Settings } from "../jobs";
import { Activity } from "./activity";
import { card } from "./cards";
import { byId, counted, element, fact, list, sentence, type Child } from "./dom";
import type { Engine } from "./engine";
import { KeyFields, lacking, onSubmit, outsiderCard } from "./forms";
import { bytesOf, itemOf, itemsOf, type Given } from "./given";
import { actions, copyButton, saveButton } from "./handing";
import { comparison } from "./look_up";
import { idNameOf, membersView, rosterIdOf, warningsOf } from "./members";
import { Tray } from "./tray";

const VOLE = 2;
const FORMS: Record<string, Settings> = {
  standard: {},
  compact: { compact: true },
  vole: { suite: VOLE },
};

const key = new KeyFields("sign");

async function listIn(files: Given[], engine: Engine): Promise<Item & { members: Members }> {
  const [item = lacking("choose the list first")] = await itemsOf(files, engine);
  const { outline, members, unread } = item;
  if (unread) throw new Failure(unread);
  if (members && ["key_ring", "published_ring"].includes(outline?.kind ?? ""))
    return { ...item, members };
  const cause = members ? "which only the oneof command signs for" : "not a list of keys";
  throw new Failure({ code: "usage", message: `it is a ${outline?.description ?? ""}, ${cause}` });
}

function listView(item: Item & { members: Members }): HTMLElement {
  const { id, roster } = item.members;
  return element(
    "div",
    {},
    warningsOf(item.members),
    membersView(item.members, "member", idNameOf(item)),
    // Any other id of a published ring also fits a file with a later roster that only the signer got.
    comparison(roster ? "roster id" : "ring id", (pasted) => pasted === (roster?.id ?? id)),
  );
}

async function sign(files: Given[], engine: Engine): Promise<Child> {
  const { bytes, members } = await listIn(files, engine);
  const file = byId("message-file", HTMLInputElement).files?.[0];
  const text = byId("message-text", HTMLTextAreaElement).value;
  if (Boolean(file) === Boolean(text)) lacking("either write a message, or choose a file to sign");
  const message = { name: file?.name ?? "message", file: file ?? new Blob([text]) };
  const attach = !file || byId("attach", HTMLInputElement).checked;
  const attached = attach ? await bytesOf(message.file) : undefined;
  const { sha256 } = await itemOf(message, engine);
  const settings = FORMS[byId("form", HTMLSelectElement).value] ?? {};
  const size = counted(members.keys.length, "member");
  try {
    const signature = await key.use((locked) =>
      engine.run("sign", locked, bytes, sha256, settings, attached),
    );
    return card(
      "good",
      "signed",
      sentence`Signed as one of ${size}.`,
      actions(saveButton("Save the signature", signature, `${message.name}.oneof`)),
      !file && copyButton("Copy the signature", signature),
      list("Before you send it", [
        attach
          ? "The signature has the message in it. Readers need the list as well."
          : "Readers need the signature, the unchanged message and the list.",
        "You hide only among the real people who hold the other keys. Compare the id below with the published one.",
        "The signature does not name you, but your words, the file's metadata and the way you send it can.",
      ]),
      rosterIdOf(members) || fact("Ring id", members.id),
    );
  } catch (error) {
    return outsiderCard(
      error,
      sentence`Your key is not among this list's ${size}.`,
      "Try your other key files, and make sure that this is the right list. To be added, send your public key to whoever keeps it.",
    );
  }
}

export function setUpSign(): void {
  const view = new Activity("sign-view", "That list cannot be used.");
  const signing = onSubmit("sign", "Nothing was signed.", (engine) => sign(tray.files, engine));
  // A phone has no other way to take back the choice of a file.
  byId("message-text", HTMLTextAreaElement).addEventListener("input", () => {
    byId("message-file", HTMLInputElement).value = "";
  });
  const tray = new Tray("sign", (manner) => {
    signing.show();
    if (tray.files.length === 0) view.show();
    else view.run(async (engine) => listView(await listIn(tray.files, engine)), manner);
  });
}
