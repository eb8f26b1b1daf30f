#include "cli/checker.hpp"

#include "cli/lookup.hpp"
#include "core/base/encoding.hpp"
#include "core/base/text.hpp"

namespace oneof::cli {
namespace {

Outcome refusal(Verdict verdict, const std::string& message = "") {
  return {.summary = {}, .failure = failure_of(verdict, message)};
}

// A well-formed signature of another kind is not valid; any other file is malformed.
template <class Signature>
Checker checker_for(std::function<Outcome(const Signature&, const Digest&, const Compute&)> check) {
  return
      [check = std::move(check)](ByteView binary, const Digest& message, const Compute& compute) {
        const Kind kind = storage::kind_of(binary);
        const std::string what = "it is a " + std::string(description_of(kind));
        if (!is_signature(kind)) throw_malformed(what + ", not a signature");
        const storage::Document document = storage::decode_document(binary);
        const auto* signature = std::get_if<Signature>(&document);
        if (signature == nullptr) {
          const char* option = kind == Kind::kPlain   ? "--signer"
                               : kind == Kind::kGroup ? "--group"
                                                      : "--ring";
          return refusal(Verdict::kWrongKind, what + "; check it with " + option);
        }
        Outcome outcome = check(*signature, message, compute);
        if (!outcome.failure) outcome.fields["kind"] = name_of(kind);
        return outcome;
      };
}

Outcome ring_outcome(Verdict verdict, const ring::Signature& signature, const ring::RingId& id) {
  const std::string claimed = to_hex(ring::ring_id(signature.ring));
  const std::string members = counted(signature.ring.members, "member");
  if (verdict == Verdict::kWrongRing) {
    return refusal(verdict, fmt::format("the signature is for another ring: {} with {}, not {}",
                                        claimed, members, to_hex(id)));
  }
  if (verdict == Verdict::kWrongScope) {
    return refusal(verdict, signature.scope
                                ? "the signature is for the scope '" + *signature.scope +
                                      "', and passes only with that --scope"
                                : "the signature has no scope");
  }
  if (verdict != Verdict::kValid) return refusal(verdict);
  Outcome outcome;
  outcome.fields["ring_id"] = claimed;
  outcome.fields["members"] = signature.ring.members;
  outcome.summary = fmt::format("signed by one of {} of the ring {}", members, claimed);
  if (signature.scope) {
    outcome.fields["scope"] = *signature.scope;
    outcome.fields["tag"] = to_hex(signature.tag);
    outcome.summary += ", with the tag " + to_hex(signature.tag);
  }
  return outcome;
}

std::string roster_mismatch(std::uint32_t signed_under, std::uint32_t checked,
                            std::uint32_t newest) {
  const std::string fact =
      fmt::format("the signature was made under roster {}, not roster {}; ", signed_under, checked);
  if (signed_under > newest) return fact + "get the newer group file from the manager";
  return fact + fmt::format("accept it with --roster {}{}", signed_under,
                            signed_under < newest
                                ? ", knowing that its signer may since have been revoked"
                                : "");
}

void warn_of_revocation(Session& session, const NamedGroup& group, std::uint32_t number) {
  std::uint32_t newest = group.history.newest();
  if (group.is_file) {
    session.consult_wallet([&](storage::Wallet& wallet) {
      if (const auto name = storage::name_of_group(wallet, group.history.manager)) {
        newest = std::max(newest, storage::load_group(wallet, *name).history.newest());
      }
    });
  }
  if (number < newest) {
    session.report.warn(
        fmt::format("roster {} is older than roster {}: a signature under it may come from a "
                    "member since revoked",
                    number, newest));
  } else if (group.is_file) {
    session.report.warn(
        fmt::format("this file ends at roster {}; if there is a newer one, the signer may be a "
                    "member since revoked",
                    number));
  }
}

}  // namespace

Checker ring_checker(Session& session) {
  const std::string& word = session.arguments["--ring"];
  const ring::Scope scope = session.arguments.optional("--scope");
  if (scope) check_text(*scope, ring::kMaxScopeBytes, "a scope");
  ring::RingId id;
  std::shared_ptr<const ring::Ring> ring;
  if (!from_hex(word, id)) {
    ring = std::make_shared<const ring::Ring>(ring_named(session, word));
    id = ring->id();
    report_known_keys(session, *ring);
  }
  return checker_for<ring::Signature>(
      [=](const auto& signature, const Digest& message, const Compute& compute) {
        return ring_outcome(ring ? ring::verify(signature, message, *ring, scope, compute)
                                 : ring::verify(signature, message, id, scope, compute),
                            signature, id);
      });
}

Checker group_checker(Session& session) {
  const auto wanted = session.arguments.number("--roster", 0, group::kMaxRosters - 1);
  const NamedGroup group = group_named(session, session.arguments["--group"]);
  const std::uint32_t newest = group.history.newest();
  const std::uint32_t number = wanted.value_or(newest);
  session.terminal.working_on("Building the roster's tree");
  const auto roster =
      std::make_shared<const group::Roster>(group.history.roster(number, session.compute));
  warn_of_revocation(session, group, number);
  std::optional<group::OpeningProof> opening;
  if (const auto path = session.arguments.optional("--opening"))
    opening = session.read<group::OpeningProof>(*path);

  const Json fields = group_fields(group.history, number);
  return checker_for<group::Signature>([=](const auto& signature, const Digest& message,
                                           const Compute& compute) {
    const Verdict verdict = opening ? group::verify(*opening, signature, message, *roster, compute)
                                    : group::verify(signature, message, *roster, compute);
    if (verdict == Verdict::kWrongRoster && signature.roster.number != number) {
      return refusal(verdict, roster_mismatch(signature.roster.number, number, newest));
    }
    if (verdict != Verdict::kValid) return refusal(verdict);
    Outcome outcome;
    outcome.fields = fields;
    outcome.fields["tag"] = to_hex(signature.tag);
    outcome.summary = fmt::format("signed by one of {} in roster {} of the group {}",
                                  counted(roster->entries().size(), "member"), number,
                                  to_hex(signature.roster.group));
    if (opening) {
      outcome.fields["public_key"] = ring::to_text(opening->entry.member);
      outcome.summary += ", proven to be " + ring::to_text(opening->entry.member);
    }
    return outcome;
  });
}

Checker plain_checker(Session& session) {
  const ring::PublicKey signer = public_key_named(session, session.arguments["--signer"]);
  return checker_for<ring::PlainSignature>(
      [=](const auto& signature, const Digest& message, const Compute& compute) {
        const Verdict verdict = ring::verify(signature, message, signer, compute);
        if (verdict != Verdict::kValid) return refusal(verdict);
        Outcome outcome;
        outcome.fields["members"] = 1;
        outcome.fields["public_key"] = ring::to_text(signer);
        outcome.summary = "signed by " + ring::to_text(signer);
        return outcome;
      });
}

std::string signature_path(const Session& session, const std::string& file) {
  if (session.arguments.has("--signature")) return session.arguments["--signature"];
  if (file == "-") throw_usage("a message on standard input needs -s SIGNATURE");
  if (file.ends_with(".oneof") && !storage::exists(file + ".oneof")) {
    throw Error(ErrorCode::kMissingInput, "name the message, not its signature: " + file);
  }
  return file + ".oneof";
}

Option signature_option() {
  return {"-s,--signature", "SIGNATURE", "The signature (default: FILE.oneof)"};
}

}  // namespace oneof::cli
