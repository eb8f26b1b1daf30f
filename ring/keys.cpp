#include "ring/keys.hpp"

#include "core/base/cursor.hpp"
#include "core/base/random.hpp"
#include "ring/bech32m.hpp"

namespace oneof::ring {

SecretKey generate_key() { return random_value<SecretKey>(); }

PublicKey public_key_of(const SecretKey& key) { return PublicKey::from(lowmc::encrypt(key, {})); }

std::vector<PublicKey> public_keys_of(std::span<const SecretKey> keys, const Compute& compute) {
  SecretVector<lowmc::Block> blocks(keys.size());
  const auto load = [keys](std::size_t i, lowmc::Input& input) {
    put(input.key, keys[i]);
    input.block = {};
  };
  lowmc::encrypt_many(blocks, load, compute);
  return Reader(bytes_of(blocks)).values<PublicKey>(keys.size());
}

circuit::Wires public_key_of(circuit::Builder& builder, circuit::Wires key) {
  return lowmc::encrypt(builder, key, builder.zeros(lowmc::kBlockBits));
}

std::string to_text(const PublicKey& key) { return to_bech32m(kKeyPrefix, key); }

std::optional<PublicKey> public_key_from_text(std::string_view text) {
  return value_from_bech32m<PublicKey>(kKeyPrefix, text);
}

}  // namespace oneof::ring
