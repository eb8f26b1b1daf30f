// Rings of SSH keys.
#include "bindings/c/arguments.hpp"

using namespace oneof;
using namespace oneof::c;

extern "C" {

oneof_status oneof_ssh_key_decode(const void* file, size_t size, const char* passphrase,
                                  size_t passphrase_size, oneof_ssh_key** key) {
  return give(key, [&] {
    return SshKey::decode(view_of(file, size), view_of(passphrase, passphrase_size));
  });
}

oneof_status oneof_ssh_ring_decode(const void* file, size_t size, const oneof_options* options,
                                   oneof_ssh_ring** ring, oneof_list** warnings) {
  const auto make = [&] {
    std::vector<std::string> lines;
    const SshRing decoded = SshRing::decode(view_of(file, size), &lines, options_of(options));
    return std::tuple(decoded, lines);
  };
  return give_all(make, ring, warnings);
}

oneof_status oneof_ssh_ring_describe(const oneof_ssh_ring* ring, oneof_bytes** id,
                                     oneof_list** fingerprints, oneof_list** names) {
  const auto make = [&] {
    std::vector<std::string> all_fingerprints;
    std::vector<std::string> all_names;
    for (const SshPublicKey& key : value_of(ring).keys()) {
      all_fingerprints.push_back(key.fingerprint());
      all_names.push_back(value_of(ring).name_of(key));
    }
    return std::tuple(value_of(ring).id(), all_fingerprints, all_names);
  };
  return give_all(make, id, fingerprints, names);
}

oneof_status oneof_sign_for_ssh_ring(const oneof_ssh_key* key, const oneof_ssh_ring* ring,
                                     const oneof_message* message, const oneof_options* options,
                                     oneof_signature** signature) {
  return give(signature, [&] {
    return sign(value_of(key), value_of(ring), value_of(message), options_of(options));
  });
}

}  // extern "C"
