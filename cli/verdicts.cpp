#include "cli/verdicts.hpp"

#include <fmt/format.h>

#include "cli/command.hpp"
#include "core/base/header.hpp"

namespace oneof::cli {
namespace {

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

const char* option_that_checks(SignedFor signed_for) {
  if (signed_for == SignedFor::kKey) return "--signer";
  return signed_for == SignedFor::kGroup ? "--group" : "--ring";
}

// Empty where the verdict's usual wording will do.
std::string explanation(Verdict verdict, const SignatureFacts& signature,
                        const Expected& expected) {
  if (verdict == Verdict::kWrongKind) {
    return fmt::format("it is a {}; check it with {}", signature.description,
                       option_that_checks(signature.signed_for));
  }
  if (verdict == Verdict::kWrongSuite) {
    return "the signature is of the suite " + word_for(signature.suite) +
           ", not the one that --suite demands";
  }
  if (verdict == Verdict::kWrongRing) {
    return fmt::format("the signature is for another ring: {} with {}, not {}", signature.id,
                       counted(signature.members, "member"), expected.ring_id);
  }
  if (verdict == Verdict::kWrongScope) {
    return signature.scope ? "the signature is for the scope '" + *signature.scope +
                                 "', and passes only with that --scope"
                           : "the signature has no scope";
  }
  if (verdict == Verdict::kWrongRoster && signature.roster != expected.roster) {
    return roster_mismatch(signature.roster.value(), expected.roster,
                           std::get<Group>(expected.signers).roster());
  }
  return "";
}

void name_key(Outcome& outcome, const std::string& lead, const PublicKey& key) {
  outcome.fields["public_key"] = key.to_string();
  outcome.summary += lead + key.to_string();
}

}  // namespace

Outcome outcome_of(Verdict verdict, const SignatureFacts& signature, const Expected& expected) {
  Outcome outcome;
  if (verdict != Verdict::kValid) {
    outcome.failure = failure_of(verdict, explanation(verdict, signature, expected));
    return outcome;
  }
  outcome.fields["kind"] = signature.kind;
  outcome.fields["suite"] = name_of(signature.suite);
  outcome.fields["members"] = signature.members;
  if (signature.tag) outcome.fields["tag"] = *signature.tag;
  const std::string members = counted(signature.members, "member");
  switch (signature.signed_for) {
    case SignedFor::kKey:
      name_key(outcome, "signed by ", std::get<PublicKey>(expected.signers));
      break;
    case SignedFor::kRing:
      outcome.fields["ring_id"] = signature.id;
      outcome.summary = fmt::format("signed by one of {} of the ring {}", members, signature.id);
      if (signature.scope) outcome.fields["scope"] = *signature.scope;
      if (signature.tag) outcome.summary += ", with the tag " + *signature.tag;
      break;
    case SignedFor::kGroup:
      outcome.fields["group_id"] = signature.id;
      outcome.fields["roster"] = expected.roster;
      outcome.summary = fmt::format("signed by one of {} in roster {} of the group {}", members,
                                    expected.roster, signature.id);
      if (expected.opening) name_key(outcome, ", proven to be ", expected.opening->signer());
      break;
  }
  return outcome;
}

}  // namespace oneof::cli
