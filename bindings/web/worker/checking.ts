// Verifies signatures.
import { Failure, type Check, type Finding, type Findings, type Signers } from "../jobs";
import { Batch, bytesOf, fileIn } from "./files";
import {
  attempt,
  call,
  itemsOf,
  listOf,
  make,
  NONE,
  OK,
  statusFrom,
  textIn,
  using,
} from "./library";
import type { Handle } from "./library";
import { report } from "./progress";
import { groupIn, ringIn } from "./reading";
import { optionsOf } from "./settings";

type Signed = Check["signatures"][number];

function signersOf(signers: Signers): Handle {
  switch (signers.are) {
    case "key":
      return make("oneof_public_key_parse", signers.text);
    case "ring_id":
      return make("oneof_ring_id_parse", signers.text);
    case "ring":
      return ringIn(signers.file).ring;
    case "group":
      return groupIn(signers.file);
  }
}

function signatureIn(signed: Signed): Handle {
  return make("oneof_signature_decode", bytesOf(signed.file));
}

function messageFor(signed: Signed): Handle {
  const pairs = signed.messageSha256.match(/../g) ?? [];
  return make(
    "oneof_message_from_sha256",
    Uint8Array.from(pairs, (pair) => parseInt(pair, 16)),
  );
}

function extract(signed: Signed, signers: Handle, options: Handle): Finding {
  const [status, message = NONE] = using(signatureIn(signed), (signature) =>
    attempt(1, "oneof_extract", signature, signers, options),
  );
  return status === OK ? { status, extracted: using(message, fileIn) } : { status };
}

function checkAlone(
  signed: Signed,
  opening: Blob | undefined,
  signers: Handle,
  options: Handle,
): Finding {
  if (signed.extract && !opening) return extract(signed, signers, options);
  const rest = [signatureIn(signed), signers, messageFor(signed), options];
  const status = opening
    ? statusFrom("oneof_verify_opening", make("oneof_opening_decode", bytesOf(opening)), ...rest)
    : statusFrom("oneof_verify", ...rest);
  return status === OK && signed.extract ? extract(signed, signers, options) : { status };
}

function checkSeveral({ signatures, as }: Check, signers: Handle, options: Handle): Findings {
  const batch = new Batch(
    "Verifying",
    signatures.map(({ file }) => file),
  );
  const messages = signatures.map(messageFor);
  const verifyAll = as === "many" ? "oneof_verify_many" : "oneof_verify_same_signer";
  const [whole, results = NONE] =
    as === "cosigners"
      ? attempt(1, "oneof_verify_cosigned", batch.list, signers, messages[0] ?? NONE, 1, options)
      : attempt(1, verifyAll, batch.list, signers, listOf(messages), options);
  if (results === NONE) throw new Failure(whole);
  const each = signatures.map((_, i) => batch.statusAt(i, "oneof_batch_check_signature", results));
  // Co-signers have one message, and extracting verifies again.
  const first = signatures.findIndex((signed, i) => signed.extract && each[i] === OK);
  return {
    whole,
    each: each.map((status, i) => {
      const signed = signatures[i];
      const isWanted = signed?.extract && status === OK && (as !== "cosigners" || i === first);
      return isWanted ? extract(signed, signers, options) : { status };
    }),
    cosigners: make("oneof_batch_get_signers", results),
    sharedTags: itemsOf(make("oneof_batch_get_shared_tags", results), textIn),
    penNames: itemsOf(make("oneof_batch_get_pen_names", results), textIn),
  };
}

export function check(request: Check): Findings {
  const signers = signersOf(request.signers);
  const options = optionsOf(request.settings);
  if (request.seal) {
    call(
      "oneof_options_set_seal",
      options,
      make("oneof_seal_decode", bytesOf(request.seal), signers, NONE),
    );
  }
  report("Verifying");
  const [first] = request.signatures;
  if (request.as !== "alone" || !first) return checkSeveral(request, signers, options);
  const finding = checkAlone(first, request.opening, signers, options);
  return { whole: finding.status, each: [finding], cosigners: 0, sharedTags: [], penNames: [] };
}
