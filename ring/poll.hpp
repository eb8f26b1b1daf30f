// Polls and their ballots (spec 7.8).
#pragma once

#include "core/base/binary_fields.hpp"
#include "oneof/verdict.hpp"
#include "ring/member.hpp"

namespace oneof::ring {

using PollId = Bytes32<struct PollIdTag>;

struct Poll {
  static constexpr Kind kKind{16};

  Suite suite = Suite::kVole;
  std::shared_ptr<const Ring> voters;
  std::string question;
  std::vector<std::string> choices;
  Digest nonce;  // Keeps two polls with one question apart, and so their voters' tags.
  PollId id;     // It follows from the rest.

  // Throws for choices that a voter could not tell apart.
  static Poll create(std::shared_ptr<const Ring> voters, std::string_view question,
                     std::span<const std::string> choices, Suite suite);

  // The number of the choice that `text` spells, or else of the only one that reads the same.
  // Throws, and lists the choices, if there is none.
  [[nodiscard]] std::uint16_t choice_named(std::string_view text) const;

  void fields(Fields& list);
  [[nodiscard]] Bytes encode() const { return encode_file({kKind, suite}, *this); }
};

// All that counts of a valid ballot.
struct Vote {
  Tag tag;
  std::uint16_t choice = 0;

  friend auto operator<=>(const Vote&, const Vote&) = default;
};

struct Ballot {
  static constexpr Kind kKind{17};

  Summary ring;
  std::uint8_t cap_height = 0;
  PollId poll;
  Vote vote;
  systems::SuiteProof proof;

  [[nodiscard]] Header header() const { return {kKind, proof.suite()}; }
  void fields(Fields& list);
  [[nodiscard]] Bytes encode() const { return encode_file(header(), *this); }
};

systems::Statement statement_of(const Ballot& ballot, const Ring& ring);

Ballot cast_ballot(const SecretKey& key, const Poll& poll, std::uint16_t choice,
                   const Compute& compute, const Entropy& entropy = random_value<Entropy>());
[[nodiscard]] Verdict verify(const Ballot& ballot, const Poll& poll, const Compute& compute);

Digest receipt_of(const PollId& poll, const Vote& vote);
// `votes` are distinct and in ascending order.
Digest box_of(const PollId& poll, std::span<const Vote> votes);

}  // namespace oneof::ring
