// Verifies signatures.
import { Failure, type Bytes, type Check, type Finding, type Findings } from "../jobs";
import type { Shown, Signed, Signers } from "../jobs";
import { listOfFiles, messageWith } from "./files";
import { attempt, bytesIn, call, itemsOf, listOf, make, makeText, NONE, OK } from "./library";
import { statusFrom, textIn, using, type Handle } from "./library";
import { listIn } from "./lists";
import { optionsOf } from "./settings";

function signersOf(signers: Signers): Handle {
  switch (signers.are) {
    case "key":
      return make("oneof_public_key_parse", signers.text);
    case "ring_id":
      return make("oneof_ring_id_parse", signers.text);
    case "listed":
      return listIn(signers.file)?.handle ?? NONE;
  }
}

function signatureIn({ item }: Signed): Handle {
  return make("oneof_signature_decode", item.bytes);
}

function messageFor({ message, claims }: Signed): Handle {
  return messageWith(message?.sha256 ?? claims.message_sha256 ?? "");
}

function extract(signed: Signed, signers: Handle, options: Handle): Bytes {
  return using(signatureIn(signed), (signature) =>
    using(make("oneof_extract", signature, signers, options), bytesIn),
  );
}

function opened(
  valid: Finding,
  shown: Shown,
  file: Bytes,
  group: Handle,
  options: Handle,
): Finding {
  const opening = make("oneof_opening_decode", file);
  const signed = [signatureIn(valid), group, messageFor(valid)];
  const [status] = attempt(0, "oneof_verify_opening", opening, ...signed, options);
  if (status !== OK) return { ...valid, status };
  const signer = makeText("oneof_public_key_get_text", make("oneof_opening_get_signer", opening));
  return { ...valid, shown: { ...shown, public_key: signer } };
}

export function check({ signatures, as, letter, seal, opening, ...given }: Check): Findings {
  const signers = signersOf(given.signers);
  const options = optionsOf(given.settings);
  if (seal) {
    const decoded = make("oneof_seal_decode", seal, signers, NONE);
    call("oneof_options_set_seal", options, decoded);
  }
  const files = listOfFiles(
    "Verifying",
    signatures.map(({ item }) => item.bytes),
  );
  const verifyAll = as === "many" ? "oneof_verify_many" : "oneof_verify_same_signer";
  const [whole, results = NONE] = letter
    ? attempt(1, "oneof_verify_cosigned", files, signers, messageFor(letter), 1, options)
    : attempt(1, verifyAll, files, signers, listOf(signatures.map(messageFor)), options);
  if (results === NONE) throw new Failure(whole);

  const each = signatures.map((signed, i): Finding => {
    const status = signed.item.unread ?? statusFrom("oneof_batch_check_signature", results, i);
    const finding = { ...signed, status };
    if (finding.status !== OK) return finding;
    const shown = JSON.parse(makeText("oneof_batch_get_shown", results, i)) as Shown;
    return opening ? opened(finding, shown, opening, signers, options) : { ...finding, shown };
  });
  // Extracting verifies again, so the one message of co-signers is extracted only once.
  const attached = each.filter(({ shown, message }) => shown && !message);
  for (const finding of as === "cosigners" ? attached.slice(0, 1) : attached)
    finding.extracted = extract(finding, signers, options);
  return {
    whole,
    each,
    cosigners: make("oneof_batch_get_signers", results),
    sharedTags: itemsOf(make("oneof_batch_get_shared_tags", results), textIn),
  };
}
