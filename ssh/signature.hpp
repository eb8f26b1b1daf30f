// Ring signatures over Ed25519 keys (spec 12.3): a proof of one discrete logarithm among many,
// after Cramer, Damgård and Schoenmakers. They are not post-quantum against forgery.
#pragma once

#include "core/base/binary_fields.hpp"
#include "core/base/random.hpp"
#include "ssh/keys.hpp"

namespace oneof::ssh {

using Challenge = std::array<std::uint8_t, 16>;

struct Signature {
  static constexpr Kind kKind{28};

  // Lists on a code host change, so a signature says which keys it was made for.
  std::vector<PublicKey> keys;
  Digest message;
  std::vector<Challenge> challenges;  // c[i], for each key.
  std::vector<Scalar> responses;      // s[i].

  [[nodiscard]] static Header header() { return {kKind, Suite::kEd25519}; }
  void fields(Fields& list);
  [[nodiscard]] Bytes encode() const { return encode_file(header(), *this); }
};

// Throws if there is nobody to hide among, or there are too many keys.
void check_ring_size(std::size_t keys);

// `keys` are usable, and in strictly ascending order. Throws if the signer's is not among them.
Signature sign(const SecretKey& key, std::span<const PublicKey> keys, const Digest& message,
               unsigned threads, const Entropy& entropy = random_value<Entropy>());

// Whether one of the signature's own keys signed its own message. The caller compares both.
[[nodiscard]] bool has_valid_proof(const Signature& signature, unsigned threads);

}  // namespace oneof::ssh
