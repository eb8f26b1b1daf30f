// A ballot, which anyone who has it can read (spec 7.8 and 13.4).
#pragma once

#include "oneof/verdict.hpp"
#include "poll/poll.hpp"
#include "ring/member.hpp"

namespace oneof::polls {

// All that counts of a valid ballot.
struct Vote {
  ring::Tag tag;
  // In a simple poll the number of the choice, in two bytes. Otherwise from marks_to_bits().
  Bytes answer;

  friend auto operator<=>(const Vote&, const Vote&) = default;
};

struct Ballot {
  static constexpr Kind kKind{30};
  static constexpr Kind kSimpleKind{17};

  Kind kind = kKind;
  ring::Summary ring;
  std::uint8_t cap_height = 0;
  PollId poll;
  Vote vote;
  systems::SuiteProof proof;

  [[nodiscard]] Digest receipt() const;

  [[nodiscard]] Header header() const { return {kind, proof.suite()}; }
  void fields(Fields& list);
  [[nodiscard]] Bytes encode() const { return encode_file(header(), *this); }
};

// Gives nothing for an answer that the poll does not allow.
std::optional<Marks> marks_of(const Vote& vote, const Poll& poll);

systems::Statement statement_of(const Ballot& ballot, const ring::Ring& ring);

Ballot cast_ballot(const ring::SecretKey& key, const Poll& poll, const Marks& marks,
                   const Compute& compute, const Entropy& entropy = random_value<Entropy>());
[[nodiscard]] Verdict verify(const Ballot& ballot, const Poll& poll, const Compute& compute);

// The length of every ballot of a poll with tellers.
std::size_t ballot_size(const Poll& poll);

Digest receipt_of(const Poll& poll, const Vote& vote);
// `votes` are distinct and in ascending order.
Digest box_of(const PollId& poll, std::span<const Vote> votes);

}  // namespace oneof::polls
