/// Polls with one anonymous voice for each key of a ring. bundles.hpp has the secret ballot's way
/// from the voters to the count.
#pragma once

#include "oneof/paper.hpp"
#include "oneof/verifying.hpp"

namespace oneof {

/// One of those who open a poll's envelopes in turn. One honest teller keeps all votes secret.
class ONEOF_EXPORT Teller {
 public:
  /// Every teller is needed for the count, so back `key` up.
  static Teller create(const SecretKey& key, std::string_view name, ThreadOptions options = {});
  /// Throws kInvalidTeller unless the key's holder signed it. Anyone can put any name in one.
  static Teller decode(std::string_view file);
  [[nodiscard]] std::string encode(Encoding encoding) const;

  [[nodiscard]] std::string name() const;
  [[nodiscard]] PublicKey key() const;

 private:
  friend struct Internals;
  Teller() = default;
  std::shared_ptr<const struct TellerState> state_;
};

struct PollOptions {
  Suite suite = Suite::kVole;  ///< Of the ballots. A poll with tellers has no other.
  /// Up to 16, in the order of their turns. Without any, whoever receives a ballot can read it.
  std::vector<Teller> tellers = {};
  /// As in RFC 3339, such as "2031-03-17T18:00:00+01:00". A poll with tellers needs one.
  std::optional<std::string> closes = std::nullopt;
};

/// A paper, its voters' keys, and perhaps tellers and a closing time. Nothing in it can change
/// without changing its id.
class ONEOF_EXPORT Poll {
 public:
  /// Throws kUsage for two questions, or two choices of one, that read the same.
  static Poll create(const Ring& voters, const Paper& paper, const PollOptions& options = {});
  static Poll create(const Ring& voters, std::string_view question,
                     const std::vector<std::string>& choices, const PollOptions& options = {});
  static Poll decode(std::string_view file);
  [[nodiscard]] std::string encode(Encoding encoding) const;

  /// In hexadecimal. Compare it with the published one: an organiser who gives each voter a poll of
  /// their own knows every vote.
  [[nodiscard]] std::string id() const;
  [[nodiscard]] Ring ring() const;
  [[nodiscard]] Suite suite() const;
  [[nodiscard]] Paper paper() const;
  /// Show them to the voter: a decoy poll with other tellers would expose the vote.
  [[nodiscard]] std::vector<Teller> tellers() const;
  [[nodiscard]] std::optional<std::string> closes() const;  ///< In UTC.
  /// An object with "questions" as in a paper, "tellers" with "name" and "public_key", and any
  /// "closes".
  [[nodiscard]] std::string to_json() const;
  /// These two throw kUsage if the poll has several questions.
  [[nodiscard]] std::string question() const;
  [[nodiscard]] std::vector<std::string> choices() const;

  /// The choices that these texts spell, or else the only ones that read the same, in any letter
  /// case. Throws kUsage if one is no choice, or a question has too many.
  [[nodiscard]] Answers answers_meant_by(const Answers& texts) const;
  /// Throws kPollClosed from the closing time on.
  void check_is_open() const;

 private:
  friend struct Internals;
  Poll() = default;
  std::shared_ptr<const struct PollState> state_;
};

/// What a voter sends. In a poll with tellers it is in an envelope, which only all of them together
/// can open. Otherwise anyone can read its choices, and nobody whose it is.
class ONEOF_EXPORT Ballot {
 public:
  static Ballot decode(std::string_view file);
  [[nodiscard]] std::string encode(Encoding encoding) const;

  [[nodiscard]] bool is_in_envelope() const;
  /// In hexadecimal. It shows the vote to whoever has the counted ballots. An envelope's file does
  /// not have it, so this throws kNotFound for an envelope that was decoded.
  [[nodiscard]] std::string receipt() const;

 private:
  friend struct Internals;
  Ballot() = default;
  std::shared_ptr<const struct BallotState> state_;
};

/// `answers` are as for Poll::answers_meant_by(). One key's ballots that differ void each other.
///
/// With tellers, a voter must never send two envelopes, even for the same answers: the count would
/// then point to the one person who wrote twice. Keep the first, and send that again if in doubt.
[[nodiscard]] ONEOF_EXPORT Ballot vote(const SecretKey& key, const Poll& poll,
                                       const Answers& answers, ThreadOptions options = {});
/// The same for a poll of one question.
[[nodiscard]] ONEOF_EXPORT Ballot vote(const SecretKey& key, const Poll& poll,
                                       std::string_view choice, ThreadOptions options = {});

struct QuestionTally {
  Question question;
  std::vector<std::size_t> counts;  ///< By choice. Copies of a ballot count once.
  std::size_t blank = 0;            ///< Voters who marked no choice.
  /// If the first `choose` places are not decided: the choices that share the last of them.
  std::vector<std::string> tied = {};
};

struct ONEOF_EXPORT Tally {
  /// kNoValidBallot if there were files and none of them is a valid ballot, and otherwise kValid.
  Verdict verdict = Verdict::kValid;
  /// With kNoValidBallot: the number of a file that failed in the commonest way.
  std::size_t typical_failure = 0;
  std::vector<QuestionTally> questions;
  std::vector<std::size_t> counts;  ///< Of a poll with one question: that question's counts.
  std::size_t voters = 0;           ///< Those whose ballot counts, even if it is blank.
  std::size_t void_voters = 0;      ///< Those who signed different ballots, and count for none.
  std::vector<Result> results;      ///< For each ballot.
  /// In hexadecimal. It is the same for the same valid ballots, in any order, form or number.
  std::string box;
  /// The receipt of each valid ballot. Unless that is void, it has the numbers of the choices that
  /// were marked in each question.
  std::map<std::string, std::optional<std::vector<std::vector<std::size_t>>>> receipts;

  /// An array with an object for each question: as in a paper, and "counts" by choice, "blank" and
  /// "tied".
  [[nodiscard]] std::string questions_to_json() const;
  /// kValid or kWrongBox.
  [[nodiscard]] Verdict check_box(std::string_view digest) const;
  /// kValid, kBallotAbsent or kBallotVoid.
  [[nodiscard]] Verdict check_receipt(std::string_view receipt) const;
  /// What was counted for a receipt, if anything. Show it to the voter, who may have been handed
  /// someone else's receipt.
  [[nodiscard]] std::optional<Answers> answers_of(std::string_view receipt) const;
  /// The same as one text, such as "yes", or "yes; Ana, Ben; (blank)" for three questions.
  [[nodiscard]] std::optional<std::string> choice_of(std::string_view receipt) const;
};

struct Counting {
  unsigned threads = 0;
  /// Take the ballots of a KKW poll of release 0.2 that has more than 65,536 voters.
  bool old_tags = false;
};

/// There may be no ballots. Throws kUsage for a poll with tellers, which takes count_bundle().
[[nodiscard]] ONEOF_EXPORT Tally count_ballots(const Poll& poll, std::size_t count,
                                               const Loader<Ballot>& load,
                                               const Counting& options = {});

struct VerifiedBallot {
  Verdict verdict = Verdict::kInvalidProof;
  /// If the verdict is kValid: the few bytes that count. They prove nothing, so they are no file to
  /// pass on, and their layout may change.
  std::string vote = {};
};

/// With count_votes(), a count in two steps. It is for a program that spreads the work over several
/// processes, or counts again as ballots come and go. Start with check_is_countable().
[[nodiscard]] ONEOF_EXPORT VerifiedBallot verify_ballot(const Poll& poll, const Ballot& ballot,
                                                        const Counting& options = {});
/// Takes what your own calls of verify_ballot() gave for this poll, with an empty text for each
/// ballot that failed. Never take votes from anyone else: this verifies nothing.
[[nodiscard]] ONEOF_EXPORT Tally count_votes(const Poll& poll,
                                             const std::vector<std::string>& votes);

}  // namespace oneof
