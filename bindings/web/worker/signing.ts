// All that touches a secret key. The key never leaves the library but under its passphrase.
import type { Ballot, LockedKey, Settings } from "../jobs";
import { bytesOf, fileIn, fileOf, messageOf } from "./files";
import { make, makeText, NONE, using, type Handle } from "./library";
import { report } from "./progress";
import { pollIn, ringIn } from "./reading";
import { optionsOf } from "./settings";

function unlocked({ file, passphrase }: LockedKey): Handle {
  report("Opening the key");
  return make("oneof_secret_key_decode", bytesOf(file), passphrase);
}

function publicKeyText(key: Handle): string {
  return makeText("oneof_public_key_get_text", make("oneof_secret_key_get_public_key", key));
}

export function makeKey(name: string, passphrase: string): { file: Blob; publicKey: string } {
  report("Making the key");
  return using(make("oneof_secret_key_generate"), (key) => ({
    file: using(make("oneof_secret_key_encode", key, name, passphrase), fileIn),
    publicKey: publicKeyText(key),
  }));
}

export function publicKeyOf(key: LockedKey): string {
  return using(unlocked(key), publicKeyText);
}

export function vote(key: LockedKey, pollFile: Blob, choice: string): Ballot {
  const poll = pollIn(pollFile);
  return using(unlocked(key), (secret) => {
    report("Signing the ballot");
    const ballot = make("oneof_vote", secret, poll, choice, NONE);
    const receipt = makeText("oneof_ballot_get_receipt", ballot);
    return { file: fileOf(ballot), receipt, voter: publicKeyText(secret) };
  });
}

export function sign(
  key: LockedKey,
  ringFile: Blob,
  file: Blob,
  attach: boolean,
  settings: Settings,
): Blob {
  const attachment = attach ? bytesOf(file) : undefined;
  const { ring } = ringIn(ringFile);
  const signature = using(unlocked(key), (secret) => {
    const message = messageOf(file);
    report("Signing");
    return make("oneof_sign_for_ring", secret, ring, message, optionsOf(settings));
  });
  return fileOf(attachment ? make("oneof_attach", signature, attachment) : signature);
}
