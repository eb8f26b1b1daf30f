#include "ssh/keys.hpp"

#include <sodium.h>

#include "core/base/encoding.hpp"
#include "core/base/random.hpp"
#include "core/hash/transcript.hpp"

namespace oneof::ssh {
namespace {

bool sodium_takes(const PublicKey& point) {
  return crypto_core_ed25519_is_valid_point(point.data()) == 1;
}

// The base point plus the point of order 2. Releases of libsodium up to 1.0.20 take such points for
// members of the prime-order subgroup, unless a distribution has patched them.
PublicKey point_of_order_2l() {
  PublicKey point;
  point.bytes.fill(0x99);
  point.bytes.front() = 0x95;
  return point;
}

// If the order is L, multiplying by L - 1 negates the point, which flips its last bit.
bool has_prime_order(const PublicKey& point) {
  const std::array<std::uint8_t, crypto_core_ed25519_SCALARBYTES> one{1};
  std::array<std::uint8_t, crypto_core_ed25519_SCALARBYTES> minus_one{};
  crypto_core_ed25519_scalar_negate(minus_one.data(), one.data());
  PublicKey product;
  if (crypto_scalarmult_ed25519_noclamp(product.data(), minus_one.data(), point.data()) != 0)
    return false;
  product.bytes.back() ^= 0x80;
  return product == point;
}

}  // namespace

SecretKey SecretKey::from_seed(ByteView seed) {
  start_sodium();
  SecretKey key;
  SecretBytes pair(crypto_sign_ed25519_SECRETKEYBYTES);
  crypto_sign_ed25519_seed_keypair(key.public_key.data(), pair.data(),
                                   seed.first(crypto_sign_ed25519_SEEDBYTES).data());
  // An X25519 secret is the same clamped half of the seed's hash that Ed25519 multiplies by.
  SecretBytes wide(crypto_core_ed25519_NONREDUCEDSCALARBYTES);
  crypto_sign_ed25519_sk_to_curve25519(wide.data(), pair.data());
  crypto_core_ed25519_scalar_reduce(key.scalar.data(), wide.data());
  wipe_stack();
  return key;
}

bool slips_past_sodium(const PublicKey& key) {
  start_sodium();
  static const bool is_sodium_strict = !sodium_takes(point_of_order_2l());
  return !is_sodium_strict && !has_prime_order(key);
}

bool is_usable(const PublicKey& key) {
  start_sodium();
  return sodium_takes(key) && !slips_past_sodium(key);
}

std::string fingerprint_of(const PublicKey& key) {
  Writer blob;
  for (const ByteView part : {bytes_of(kKeyType), ByteView(key)}) {
    blob.u32(part.size());
    blob.bytes(part);
  }
  std::string digest(text_of(to_base64_var(sha256(blob.written()))));
  std::erase(digest, '=');
  return "SHA256:" + digest;
}

Digest ring_id(std::span<const PublicKey> keys) {
  return Transcript("ssh ring id").add("keys", bytes_of(keys)).finish();
}

PublicKey take_public_key(Reader& in) {
  Reader point(take_string(in));
  const auto key = point.value<PublicKey>();
  point.expect_end();
  return key;
}

}  // namespace oneof::ssh
