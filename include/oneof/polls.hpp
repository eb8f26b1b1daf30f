/// Polls with one anonymous voice for each key of a ring.
#pragma once

#include "oneof/verifying.hpp"

namespace oneof {

struct PollOptions {
  Suite suite = Suite::kVole;  ///< Of the ballots.
};

/// A question, its choices and its voters' keys. Nothing in it can change without changing its id.
class ONEOF_EXPORT Poll {
 public:
  /// Throws kUsage for two choices that read the same.
  static Poll create(const Ring& voters, std::string_view question,
                     const std::vector<std::string>& choices, const PollOptions& options = {});
  static Poll decode(std::string_view file);
  [[nodiscard]] std::string encode(Encoding encoding) const;

  /// In hexadecimal. Compare it with the published one: an organiser who gives each voter a poll of
  /// their own knows every vote.
  [[nodiscard]] std::string id() const;
  [[nodiscard]] Ring ring() const;
  [[nodiscard]] Suite suite() const;
  [[nodiscard]] std::string question() const;
  [[nodiscard]] std::vector<std::string> choices() const;
  /// The choice that `text` spells, or else the only one that reads the same, in any letter case.
  /// Throws kUsage if there is none.
  [[nodiscard]] std::string choice_meant_by(std::string_view text) const;

 private:
  friend struct Internals;
  Poll() = default;
  std::shared_ptr<const struct PollState> state_;
};

/// Anyone can read its choice, and nobody whose it is.
class ONEOF_EXPORT Ballot {
 public:
  static Ballot decode(std::string_view file);
  [[nodiscard]] std::string encode(Encoding encoding) const;

  /// In hexadecimal. It shows the vote to whoever has the ballots.
  [[nodiscard]] std::string receipt() const;

 private:
  friend struct Internals;
  Ballot() = default;
  std::shared_ptr<const struct BallotState> state_;
};

/// `choice` is as for Poll::choice_meant_by(). One key's ballots for two choices void each other.
[[nodiscard]] ONEOF_EXPORT Ballot vote(const SecretKey& key, const Poll& poll,
                                       std::string_view choice, ThreadOptions options = {});

struct ONEOF_EXPORT Tally {
  /// kNoValidBallot if there were files and none of them is a valid ballot, and otherwise kValid.
  Verdict verdict = Verdict::kValid;
  /// With kNoValidBallot: the number of a file that failed in the commonest way.
  std::size_t typical_failure = 0;
  std::vector<std::size_t> counts;  ///< By choice. Copies of a ballot count once.
  std::size_t voters = 0;           ///< The sum of the counts.
  std::size_t void_voters = 0;      ///< Those who signed several choices, and count for none.
  std::vector<Result> results;      ///< For each ballot.
  /// In hexadecimal. It is the same for the same valid ballots, in any order, form or number.
  std::string box;
  /// The receipt of each valid ballot, and its choice unless it is void.
  std::map<std::string, std::optional<std::string>> receipts;

  /// kValid or kWrongBox.
  [[nodiscard]] Verdict check_box(std::string_view digest) const;
  /// kValid, kBallotAbsent or kBallotVoid.
  [[nodiscard]] Verdict check_receipt(std::string_view receipt) const;
  /// The choice that was counted for a receipt, if any. Show it to the voter, who may have been
  /// handed someone else's receipt.
  [[nodiscard]] std::optional<std::string> choice_of(std::string_view receipt) const;
};

struct Counting {
  unsigned threads = 0;
  /// Take the ballots of a KKW poll of release 0.2 that has more than 65,536 voters.
  bool old_tags = false;
};

/// There may be no ballots.
[[nodiscard]] ONEOF_EXPORT Tally count_ballots(const Poll& poll, std::size_t count,
                                               const Loader<Ballot>& load,
                                               const Counting& options = {});

}  // namespace oneof
