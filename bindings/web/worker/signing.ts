// All that touches a secret key. The key never leaves the library but under its passphrase.
import { Failure, statusOf, type Jobs, type LockedKey } from "../jobs";
import { fileOf, messageWith } from "./files";
import { bytesIn, callbacks, listOf, listOfBytes, make, makeText, NONE, raw } from "./library";
import { attempt, OK, using, type Handle } from "./library";
import { ringIn } from "./lists";
import { bundleOf, pollIn, withBundle } from "./polls";
import { report } from "./progress";
import { optionsOf } from "./settings";

function publicKeyText(key: Handle): string {
  return makeText("oneof_public_key_get_text", make("oneof_secret_key_get_public_key", key));
}

function secretIn({ file, passphrase }: LockedKey): Handle {
  const [status, secret = NONE] = attempt(1, "oneof_secret_key_decode", file, passphrase);
  if (status === OK) return secret;
  if (!["malformed", "wrong_kind"].includes(status.code)) throw new Failure(status);
  const message =
    "that is no key file, or a damaged one. Choose the file that you saved under “Make my key file”";
  throw new Failure({ ...status, message });
}

// A failure says which key it was, since people mix up their key files.
function withKey<Result>(key: LockedKey, step: string, use: (secret: Handle) => Result): Result {
  report("Opening the key file");
  return using(secretIn(key), (secret) => {
    report(step);
    try {
      return use(secret);
    } catch (error) {
      throw new Failure({ ...statusOf(error), publicKey: publicKeyText(secret) });
    }
  });
}

export const isVeryWeak: Jobs["isVeryWeak"] = (passphrase) =>
  make("oneof_is_very_weak_var", passphrase) !== 0;

export const makeKey: Jobs["makeKey"] = (name, passphrase) => {
  report("Making the key");
  return using(make("oneof_secret_key_generate"), (key) => ({
    file: using(make("oneof_secret_key_encode", key, name, passphrase), bytesIn),
    publicKey: publicKeyText(key),
  }));
};

export const publicKeyOf: Jobs["publicKeyOf"] = (key) => withKey(key, "Reading", publicKeyText);

export const sign: Jobs["sign"] = (key, list, sha256, settings, attached) => {
  report("Reading the list");
  const ring = ringIn(list).handle;
  const signature = withKey(key, "Signing", (secret) =>
    make("oneof_sign_for_ring", secret, ring, messageWith(sha256), optionsOf(settings)),
  );
  return fileOf(attached ? make("oneof_attach", signature, attached) : signature);
};

export const vote: Jobs["vote"] = (key, pollFile, answers) => {
  const poll = pollIn(pollFile);
  const marks = listOf(answers.map(listOfBytes));
  return withKey(key, "Making the ballot", (secret) => {
    const ballot = make("oneof_vote_on_paper", secret, poll, marks, NONE);
    const receipt = makeText("oneof_ballot_get_receipt", ballot);
    return { file: fileOf(ballot), receipt, voter: publicKeyText(secret) };
  });
};

export const makeTeller: Jobs["makeTeller"] = (key, name) =>
  withKey(key, "Making the teller's file", (secret) => ({
    file: fileOf(make("oneof_teller_create", secret, name, NONE)),
    publicKey: publicKeyText(secret),
  }));

export const unwrap: Jobs["unwrap"] = (key, pollFile, bundleFile, published, opened) => {
  const poll = pollIn(pollFile);
  callbacks.remember = (digest) => opened === undefined || opened === digest;
  const memory = raw("oneof_page_memory");
  return withBundle(bundleFile, (bundle) =>
    withKey(key, "Unwrapping", (secret) =>
      bundleOf(make("oneof_unwrap", secret, poll, bundle, published, memory, NONE, NONE)),
    ),
  );
};
