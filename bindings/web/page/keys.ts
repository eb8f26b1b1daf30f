// Makes a key file, or shows the public key of one.
import { card, paragraph } from "./cards";
import { button, byId, element, fact, type Child } from "./dom";
import type { Engine } from "./engine";
import { KeyFields, lacking, onSubmit } from "./forms";
import { copyable, copyButton, saveButton } from "./handing";

const name = byId("key-name", HTMLInputElement);
const passphrase = byId("new-passphrase", HTMLInputElement);
const repeated = byId("repeated-passphrase", HTMLInputElement);

async function makeKey(engine: Engine): Promise<Child> {
  const owner = name.value.trim();
  const { file, publicKey } = await engine.run("makeKey", owner, passphrase.value);
  passphrase.value = repeated.value = "";
  // Nobody should hand out a public key whose key file was never saved.
  const next = element(
    "div",
    { hidden: "" },
    paragraph("Now send your public key to whoever keeps the list. Never send the key file."),
    fact("Public key", publicKey),
    copyButton("Copy it with my name", `${publicKey} ${owner}\n`),
  );
  return card(
    "good",
    "made",
    "Your key file is ready. Save it now.",
    paragraph(
      "This page keeps no copy. Without both the file and its passphrase, the key is lost.",
    ),
    paragraph(saveButton("Save the key file", file, `${owner}.key`, () => (next.hidden = false))),
    next,
  );
}

export function setUpKeys(): void {
  const making = onSubmit("new-key", "No key was made.", async (engine) => {
    if (!name.value.trim()) lacking("type your name first");
    if (!passphrase.value) lacking("choose a passphrase first");
    if (passphrase.value !== repeated.value)
      return card("trouble", "usage", "The two passphrases differ.");
    if (!(await engine.run("isVeryWeak", passphrase.value))) return makeKey(engine);
    const insist = button("Use it anyway", () => {
      making.run(makeKey);
    });
    return card(
      "trouble",
      "weak_passphrase",
      "That passphrase is very weak.",
      paragraph("Whoever gets your key file could guess it, and then vote and sign as you."),
      paragraph("Type four or more random words above instead."),
      paragraph(insist),
    );
  });

  const key = new KeyFields("show-key");
  onSubmit("show-key", "The key file was not opened.", async (engine) => {
    const publicKey = await key.use((locked) => engine.run("publicKeyOf", locked));
    return card("good", "opened", "The key file opens.", copyable("Public key", publicKey));
  });
}
