#include "cli/common/verdicts.hpp"

#include <fmt/format.h>

#include "api/ssh.hpp"
#include "cli/common/ssh_lists.hpp"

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
  return fact + "and the group file has no seal; ask the manager to seal the signature";
}

std::string roster_and_date(std::uint32_t number, const std::optional<std::string>& date) {
  return fmt::format("roster {}{}", number, date ? " (" + *date + ")" : "");
}

// For a ring signature that no roster of the published ring passes.
std::string list_mismatch(Verdict verdict, const Facts& signature, const Expected& expected) {
  const PublishedRing& list = expected.list.value();
  const std::optional<std::uint32_t> number = list.roster_with(signature.ring_id.value());
  if (!number) {
    return fmt::format(
        "the signature is for a ring of {} that is no roster of this published ring, which "
        "ends at {}; if there is a newer file, get that",
        counted(signature.members, "member"), roster_and_date(list.roster(), list.about().date));
  }
  const RingRoster own = list.about(number);
  const std::string fact =
      fmt::format("the signature is for the keys of roster {}, which was in use from {}{}",
                  own.number, own.date, own.replaced_on ? " to " + *own.replaced_on : "");
  if (verdict == Verdict::kSinceRevoked) {
    return fmt::format(
        "{}. Of its {}, {} since left, and could have signed after leaving. If you had the "
        "signature before then, add --roster {}",
        fact, counted(own.members, "member"),
        fmt::format("{} {}", own.left, own.left == 1 ? "has" : "have"), own.number);
  }
  if (expected.roster)
    return fmt::format("{}, and not for those of roster {}", fact, *expected.roster);
  return fmt::format(
      "{}. A member has another tag in each roster, so only one roster counts: the "
      "newest, unless you give --roster {}",
      fact, own.number);
}

std::string wrong_kind(const Facts& signature, const Expected& expected) {
  const std::string fact = "it is a " + std::string(signature.description);
  const std::string option = signature.group_id  ? "--group"
                             : signature.ring_id ? "--ring"
                                                 : "--signer";
  if (expected.is_cosignature) return fact + ", not a co-signature";
  if (!signature.post_quantum) return fact + "; check it with --ring and the list of SSH keys";
  if (signature.signer && signature.pen_name)
    return fact + "; check it with --signer and --pen-name";
  if (option != expected.option) return fact + "; check it with " + option;
  if (expected.ssh_list)
    return fact +
           " by oneof keys, and the list is of SSH keys; check it with --ring and a ring file or a "
           "published ring";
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
  if (expected.list && (verdict == Verdict::kWrongRing || verdict == Verdict::kWrongRoster ||
                        verdict == Verdict::kSinceRevoked))
    return list_mismatch(verdict, signature, expected);
  if (expected.ssh_list && verdict == Verdict::kWrongRing)
    return ssh_list_mismatch(signature, *expected.ssh_list);
  if (verdict == Verdict::kWrongRing) {
    return fmt::format(
        "the signature is for another ring: it names {} with {}, and yours is {}. Get the keys as "
        "they were when it was made, from where they are published",
        signature.ring_id.value(), counted(signature.members, "member"), expected.ring_id);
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

// Whether a newer roster has lost someone is known only up to the newest roster at hand.
std::string horizon_of(const Facts& shown) {
  if (!shown.newest_roster) return "";
  if (shown.newest_roster == shown.roster) return ". That is the newest roster known here";
  return ". The newest known here is " + roster_and_date(*shown.newest_roster, shown.newest_date);
}

std::string ssh_summary_of(const Facts& shown, const SshRing& list) {
  const std::string lack = shown.missing_keys.empty()
                               ? ""
                               : ". That is only a part of your list: it lacks " +
                                     ssh_keys_in_words(shown.missing_keys, list);
  return fmt::format("signed by one of {} of the ring {}{}. {}", counted(shown.members, "SSH key"),
                     shown.ring_id.value(), lack, kNotPostQuantum);
}

std::string summary_of(const Facts& shown) {
  const std::string members = counted(shown.members, "member");
  if (shown.group_id) {
    return fmt::format("signed by one of {} in {} of the group {}{}{}", members,
                       roster_and_date(shown.roster.value(), shown.date), *shown.group_id,
                       shown.signer ? ", proven to be " + shown.signer->to_string() : "",
                       horizon_of(shown));
  }
  if (shown.signer) {
    return "signed by " + shown.signer->to_string() +
           (shown.pen_name ? ", who owns the pen name " + *shown.pen_name : "");
  }
  const std::string place = shown.list_id
                                ? place_in_list(*shown.list_id, shown.roster.value(), shown.date)
                                : "of the ring " + shown.ring_id.value();
  return fmt::format(
      "{} by one of {} {}{}{}{}", shown.kind == "cosignature" ? "co-signed" : "signed", members,
      place, shown.tag ? ", with the tag " + *shown.tag : "",
      shown.pen_name ? ", under the pen name " + *shown.pen_name : "", horizon_of(shown));
}

}  // namespace

std::string place_in_list(const std::string& list_id, std::uint32_t roster,
                          const std::optional<std::string>& date) {
  return fmt::format("in {} of the published ring {}", roster_and_date(roster, date), list_id);
}

Outcome valid_outcome(const Facts& shown, const Expected& expected) {
  const auto& ssh_list = expected.ssh_list;
  return {Json::parse(shown.to_json()),
          ssh_list ? ssh_summary_of(shown, *ssh_list) : summary_of(shown),
          {}};
}

Outcome refused_outcome(Verdict verdict, const Facts& claims, const Expected& expected) {
  return {.summary = {}, .failure = failure_of(verdict, explanation(verdict, claims, expected))};
}

}  // namespace oneof::cli
