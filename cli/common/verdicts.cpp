#include "cli/common/verdicts.hpp"

#include <fmt/format.h>

namespace oneof::cli {
namespace {

std::string roster_mismatch(std::uint32_t signed_under, const Expected& expected) {
  const std::uint32_t newest = expected.newest_roster;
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

std::string wrong_kind(const Facts& signature, const Expected& expected) {
  const std::string fact = "it is a " + std::string(signature.description);
  const std::string option = signature.group_id  ? "--group"
                             : signature.ring_id ? "--ring"
                                                 : "--signer";
  if (expected.is_cosignature) return fact + ", not a co-signature";
  if (signature.signer && signature.pen_name)
    return fact + "; check it with --signer and --pen-name";
  if (option != expected.option) return fact + "; check it with " + option;
  if (signature.signer) return fact + ", not a claim to a pen name";
  return fact + " of the new kind, which --old-tags refuses, or a member would have two tags";
}

// Empty where the verdict's usual wording will do.
std::string explanation(Verdict verdict, const Facts& signature, const Expected& expected) {
  if (verdict == Verdict::kWrongKind) return wrong_kind(signature, expected);
  if (verdict == Verdict::kWrongPenName) {
    return signature.pen_name ? "the signature has another pen name: " + *signature.pen_name
                              : "the signature has no pen name";
  }
  if (verdict == Verdict::kWrongSuite) {
    return fmt::format("the signature is of the suite {}, not the one that --suite demands",
                       stable_name(signature.suite));
  }
  if (verdict == Verdict::kWrongRing) {
    return fmt::format("the signature is for another ring: {} with {}, not {}",
                       signature.ring_id.value(), counted(signature.members, "member"),
                       expected.ring_id);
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

std::string summary_of(const Facts& shown) {
  const std::string members = counted(shown.members, "member");
  if (shown.group_id) {
    return fmt::format("signed by one of {} in roster {} of the group {}{}", members,
                       shown.roster.value(), *shown.group_id,
                       shown.signer ? ", proven to be " + shown.signer->to_string() : "");
  }
  if (shown.signer) {
    return "signed by " + shown.signer->to_string() +
           (shown.pen_name ? ", who owns the pen name " + *shown.pen_name : "");
  }
  return fmt::format("{} by one of {} of the ring {}{}{}",
                     shown.kind == "cosignature" ? "co-signed" : "signed", members,
                     shown.ring_id.value(), shown.tag ? ", with the tag " + *shown.tag : "",
                     shown.pen_name ? ", under the pen name " + *shown.pen_name : "");
}

}  // namespace

Outcome valid_outcome(const Facts& shown) {
  return {Json::parse(shown.to_json()), summary_of(shown), {}};
}

Outcome refused_outcome(Verdict verdict, const Facts& claims, const Expected& expected) {
  return {.summary = {}, .failure = failure_of(verdict, explanation(verdict, claims, expected))};
}

}  // namespace oneof::cli
