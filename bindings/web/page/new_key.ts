// Makes a key.
import { Activity } from "./activity";
import { card, paragraph } from "./cards";
import { byId, copyable, element, saveButton } from "./dom";

export function setUpNewKey(): void {
  const form = byId("new-key", HTMLFormElement);
  const name = byId("key-name", HTMLInputElement);
  const passphrase = byId("new-passphrase", HTMLInputElement);
  const repeated = byId("repeated-passphrase", HTMLInputElement);
  const activity = new Activity("new-key-activity", "No key was made.");

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (passphrase.value !== repeated.value) {
      activity.show(card("trouble", "usage", "The two passphrases differ."));
      return;
    }
    activity.run(async (engine) => {
      const fileName = `${name.value}.key`;
      const { file, publicKey } = await engine.run("makeKey", name.value, passphrase.value);
      form.reset();
      // Nobody should hand out a public key whose secret key was never saved.
      const next = element(
        "div",
        { hidden: "" },
        paragraph("Send the public key to whoever keeps the ring. Never send the key file."),
        copyable("Public key", publicKey),
      );
      return card(
        "good",
        "made",
        "Your key is ready. Save it now.",
        paragraph(
          "This page keeps no copy. Without both the file and its passphrase, the key is lost.",
        ),
        paragraph(saveButton("Save the key file", file, fileName, () => (next.hidden = false))),
        next,
      );
    });
  });
}
