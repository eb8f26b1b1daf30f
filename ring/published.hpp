// A published ring: a list of names and keys over time, signed by its publisher (spec 7.12).
#pragma once

#include "ring/history.hpp"

namespace oneof::ring {

struct Listing {
  static constexpr bool kMayReturn = true;
  static constexpr Trouble kForked = Trouble::kForkedRing;

  PublicKey member;
  std::string name;

  [[nodiscard]] const PublicKey& place() const { return member; }
  void fields(Fields& list);
  friend bool operator==(const Listing&, const Listing&) = default;
};

struct PublishedRing {
  static constexpr Kind kKind{27};

  Digest nonce;  // It lets one key found several lists.
  History<Listing> history;
  systems::SuiteProof proof;

  // With the empty roster 0, and not signed yet.
  static PublishedRing found(std::string_view name, const PublicKey& publisher);
  // Adds a roster of `members`, who are in ascending order, and signs the file with `next_key`.
  // `key` has signed it so far. Changes nothing if the members and the key stay the same.
  void publish(std::span<const Listing> members, const SecretKey& key, const SecretKey& next_key,
               const Compute& compute);

  // Throws unless the publisher signed it. Nothing in the file counts until this has passed.
  void check(const Compute& compute) const;
  // Throws unless that roster's records give its summary.
  [[nodiscard]] Ring ring(std::uint32_t number, const Compute& compute) const;

  void signed_fields(Fields& list);
  void fields(Fields& list);
  [[nodiscard]] Bytes encode() const { return encode_file({kKind}, *this); }
};

}  // namespace oneof::ring
