// A seal: the manager's word that some signatures existed while they could still be trusted
// (spec 8.6).
#pragma once

#include "group/history.hpp"

namespace oneof::group {

inline constexpr std::size_t kMaxSealed = std::size_t{1} << 20;

struct Seal {
  static constexpr Kind kKind{20};

  RosterMark roster;               // The newest, when it was made.
  std::vector<Digest> signatures;  // The SHA-256 of each one's binary form, in ascending order.
  systems::SuiteProof proof;

  // Order and repeats make no difference.
  static Seal sign(const History& history, std::vector<Digest> signatures,
                   const ring::SecretKey& manager, const Compute& compute);
  // Throws unless `history` has the seal's roster. A fork that never revoked someone could seal
  // their late signatures. So could a former manager, so it also throws if the key has changed
  // since.
  void check_branch(const History& history) const;
  // The same, and that the manager signed it.
  void check(const History& history, const Compute& compute) const;

  [[nodiscard]] bool lists(const Digest& signature) const {
    return std::ranges::binary_search(signatures, signature);
  }

  void signed_fields(Fields& list);
  void fields(Fields& list);
  [[nodiscard]] Bytes encode() const { return encode_file({kKind}, *this); }
};

}  // namespace oneof::group
