#include "cli/verdicts.hpp"

#include <fmt/format.h>

#include "cli/command.hpp"
#include "core/base/header.hpp"

namespace oneof::cli {
namespace {

std::string roster_mismatch(std::uint32_t signed_under, const Expected& expected) {
  const std::uint32_t newest = std::get<Group>(expected.signers).roster();
  if (signed_under <= newest && expected.roster.value_or(signed_under) == signed_under) return "";
  const std::string fact = fmt::format("the signature was made under roster {}, not roster {}; ",
                                       signed_under, expected.roster.value_or(newest));
  if (signed_under > newest) return fact + "get the newer group file from the manager";
  if (signed_under == newest) return fact + "check it against the newest roster";
  return fact + "without --newest and --roster, an older roster passes if that is safe";
}

std::string missing_seal(std::uint32_t signed_under, const Expected& expected) {
  const std::string fact = fmt::format(
      "a member of roster {} has since been revoked and can still sign under it, ", signed_under);
  if (expected.is_sealing)
    return fact + "so seal this signature only if you had it before then, with --from-before";
  if (expected.has_seal) return fact + "and the seal does not list this signature";
  return fact + "and no seal was given: add the manager's with --seal";
}

const char* options_that_check(const SignatureFacts& signature) {
  if (signature.signed_for == SignedFor::kGroup) return "--group";
  if (signature.signed_for == SignedFor::kRing) return "--ring";
  return signature.pen_name ? "--signer and --pen-name" : "--signer";
}

// Empty where the verdict's usual wording will do.
std::string explanation(Verdict verdict, const SignatureFacts& signature,
                        const Expected& expected) {
  if (verdict == Verdict::kWrongKind) {
    const std::string fact = "it is a " + std::string(signature.description);
    if (expected.is_cosignature) return fact + ", not a co-signature";
    if (signature.signed_for == signed_for(expected.signers) && signature.scope)
      return fact + " of the new kind, which --old-tags refuses, or a member would have two tags";
    if (signature.signed_for == signed_for(expected.signers) && !signature.pen_name)
      return fact + ", not a claim to a pen name";
    return fact + "; check it with " + options_that_check(signature);
  }
  if (verdict == Verdict::kWrongPenName) {
    return signature.pen_name ? "the signature has another pen name: " + *signature.pen_name
                              : "the signature has no pen name";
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
  if (verdict == Verdict::kWrongRoster) return roster_mismatch(signature.roster.value(), expected);
  if (verdict == Verdict::kSinceRevoked) return missing_seal(signature.roster.value(), expected);
  return "";
}

void name_key(Outcome& outcome, const std::string& lead, const PublicKey& key) {
  outcome.fields["public_key"] = key.to_string();
  outcome.summary += lead + key.to_string();
}

}  // namespace

Json fields_of(const SignatureFacts& signature) {
  Json fields{{"kind", signature.kind},
              {"suite", name_of(signature.suite)},
              {"members", signature.members}};
  if (signature.signed_for == SignedFor::kRing) fields["ring_id"] = signature.id;
  if (signature.signed_for == SignedFor::kGroup) fields["group_id"] = signature.id;
  if (signature.roster) fields["roster"] = *signature.roster;
  if (signature.scope) fields["scope"] = *signature.scope;
  if (signature.tag) fields["tag"] = *signature.tag;
  if (signature.pen_name) fields["pen_name"] = *signature.pen_name;
  return fields;
}

Outcome outcome_of(Verdict verdict, const SignatureFacts& signature, const Expected& expected) {
  Outcome outcome;
  if (verdict != Verdict::kValid) {
    outcome.failure = failure_of(verdict, explanation(verdict, signature, expected));
    return outcome;
  }
  outcome.fields = fields_of(signature);
  const std::string members = counted(signature.members, "member");
  switch (signature.signed_for) {
    case SignedFor::kKey:
      name_key(outcome, "signed by ", std::get<PublicKey>(expected.signers));
      if (signature.pen_name) outcome.summary += ", who owns the pen name " + *signature.pen_name;
      break;
    case SignedFor::kRing:
      outcome.summary =
          fmt::format("{} by one of {} of the ring {}",
                      signature.is_cosignature ? "co-signed" : "signed", members, signature.id);
      if (signature.tag) outcome.summary += ", with the tag " + *signature.tag;
      if (signature.pen_name) outcome.summary += ", under the pen name " + *signature.pen_name;
      break;
    case SignedFor::kGroup:
      outcome.summary = fmt::format("signed by one of {} in roster {} of the group {}", members,
                                    signature.roster.value(), signature.id);
      if (expected.opening) name_key(outcome, ", proven to be ", expected.opening->signer());
      break;
  }
  return outcome;
}

}  // namespace oneof::cli
