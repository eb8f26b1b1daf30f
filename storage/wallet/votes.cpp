#include "storage/wallet/votes.hpp"

#include "api/keys.hpp"
#include "core/base/failure.hpp"
#include "storage/wallet/keys.hpp"

namespace oneof::storage {
namespace {

// The notes have one line for each role, poll and key, which ends with a digest.
std::string subject_of(const std::string& role, const Poll& poll, const PublicKey& key) {
  return role + " " + poll.id() + " " + key.to_string() + " ";
}

std::optional<std::string> noted_for(Wallet& wallet, const std::string& subject) {
  constexpr std::size_t kDigits = 64;
  const std::string notes = wallet.private_notes();
  const std::size_t at = notes.find(subject);
  if (at == std::string::npos) return std::nullopt;
  return notes.substr(at + subject.size(), kDigits);
}

void note(Wallet& wallet, const std::string& subject, const std::string& digest) {
  const std::string line = subject + digest + "\n";
  std::string notes = wallet.private_notes();
  if (const std::size_t at = notes.find(subject); at != std::string::npos)
    notes.erase(at, line.size());
  wallet.set_private_notes(notes + line);
}

}  // namespace

void record_vote(Wallet& wallet, const Poll& poll, const SecretKey& voter, const Ballot& ballot,
                 bool was_never_sent) {
  const std::string subject = subject_of("ballot", poll, voter.public_key());
  // A receipt shows its vote. This tells two ballots apart as well, but says nothing once the key
  // has been removed from the wallet.
  const std::string fingerprint = keyed_fingerprint(voter, ballot.receipt());
  const auto may_repeat = [&] {
    return !ballot.is_in_envelope() && noted_for(wallet, subject) == fingerprint;
  };
  if (may_repeat()) return;
  wallet.write([&] {
    if (noted_for(wallet, subject) && !was_never_sent && !may_repeat()) {
      throw MendableError(
          ErrorCode::kAlreadyVoted, Trouble::kAlreadyVoted,
          ballot.is_in_envelope()
              ? "you have already made an envelope for this poll, and a second one would show "
                "your vote, even with the same answers. If in doubt, send the first file again"
              : "you have already made a ballot for another choice in this poll, and if both "
                "arrive, neither counts");
    }
    note(wallet, subject, fingerprint);
  });
}

void record_input(Wallet& wallet, const Poll& poll, const PublicKey& teller,
                  const std::string& digest, bool has_never_unwrapped) {
  const std::string subject = subject_of("input", poll, teller);
  wallet.write([&] {
    const std::optional<std::string> earlier = noted_for(wallet, subject);
    if (earlier && *earlier != digest) {
      throw Error(ErrorCode::kAlreadyUnwrapped,
                  "you have already unwrapped another bundle for this poll, with the digest " +
                      *earlier +
                      ". Comparing the two would show votes, so only that one can be unwrapped "
                      "again");
    }
    if (!earlier && !has_never_unwrapped && !was_made_here(wallet, teller)) {
      throw MendableError(ErrorCode::kMayHaveUnwrapped, Trouble::kMayHaveUnwrapped,
                          "this key was restored, imported or made by an earlier release, so the "
                          "wallet cannot know whether it has unwrapped another bundle for this "
                          "poll. Unwrapping two would show votes");
    }
    note(wallet, subject, digest);
  });
}

}  // namespace oneof::storage
