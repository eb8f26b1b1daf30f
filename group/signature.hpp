// Group signatures (spec 8.4).
#pragma once

#include "group/roster.hpp"
#include "ring/signature.hpp"

namespace oneof::group {

using TagSalt = Bytes32<struct TagSaltTag>;

struct MemberKeys {
  ring::SecretKey tracing;  // k0
  ring::SecretKey member;   // k1
};

struct Signature {
  static constexpr Kind kKind{4};

  RosterHeader roster;
  std::uint8_t cap_height = 0;
  Digest message;
  TagSalt tag_salt;
  ring::Tag tag;
  systems::SuiteProof proof;

  // x, of which the tag is E_k0(x XOR y1). The salt keeps one member's signatures on one message
  // apart; y1 keeps a puppet with a victim's k0 from signing with the victim's tag.
  [[nodiscard]] lowmc::Block tag_input() const;

  [[nodiscard]] Header header() const { return {kKind, proof.suite()}; }
  void fields(Fields& list);
  [[nodiscard]] Bytes encode() const { return encode_file(header(), *this); }
};

// x XOR y1.
lowmc::Block tagged_block(const lowmc::Block& tag_input, const ring::PublicKey& member);

// What the proof of `signature` must show.
systems::Statement statement_of(const Signature& signature, const Roster& roster);
// Both keys, then the path from their leaf.
BitString witness_of(const MemberKeys& keys, const Roster& roster, std::uint32_t cap_height);

Signature sign(const MemberKeys& keys, const Roster& roster, const Digest& message, ring::Form form,
               const Compute& compute, const Entropy& entropy = random_value<Entropy>());

[[nodiscard]] Verdict verify(const Signature& signature, const Digest& message,
                             const Roster& roster, const Compute& compute);

}  // namespace oneof::group
