// A teller: one of those who open a poll's envelopes in turn (spec 13.2).
#pragma once

#include "core/base/public_encryption.hpp"
#include "ring/plain.hpp"

namespace oneof::polls {

struct Teller {
  static constexpr Kind kKind{31};
  static constexpr Header kHeader{kKind, Suite::kVole};

  std::string name;
  ring::PublicKey key;
  std::uint8_t algorithm = 1;  // X25519. It is named, so that a post-quantum one can follow.
  RecipientKey encryption_key;
  systems::SuiteProof proof;

  static Teller sign(const ring::SecretKey& key, std::string_view name, const Compute& compute);
  // Throws unless the holder of `key` signed it, and envelopes can be made for it.
  void check(const Compute& compute) const;
  // Of all but the proof.
  [[nodiscard]] Digest digest() const;

  void signed_fields(Fields& list);
  void fields(Fields& list);
  [[nodiscard]] Bytes encode() const { return encode_file(kHeader, *this); }
};

// It follows from the key, so a backup of the key is a backup of this too.
Recipient recipient_for(const ring::SecretKey& key);

}  // namespace oneof::polls
