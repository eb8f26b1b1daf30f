// Keys, and rings of them.
#include "bindings/c/arguments.hpp"

using namespace oneof;
using namespace oneof::c;

extern "C" {

oneof_status oneof_public_key_parse(const char* text, size_t size, oneof_public_key** key) {
  return give(key, [&] { return PublicKey::parse(view_of(text, size)); });
}

oneof_status oneof_public_key_get_text(const oneof_public_key* key, oneof_bytes** text) {
  return give(text, [&] { return value_of(key).to_string(); });
}

oneof_status oneof_secret_key_generate(oneof_secret_key** key) {
  return give(key, [] { return SecretKey::generate(); });
}

oneof_status oneof_secret_key_get_public_key(const oneof_secret_key* key,
                                             oneof_public_key** public_key) {
  return give(public_key, [&] { return value_of(key).public_key(); });
}

oneof_status oneof_secret_key_encode(const oneof_secret_key* key, const char* name,
                                     size_t name_size, const char* passphrase,
                                     size_t passphrase_size, oneof_bytes** file) {
  return give(file, [&] {
    return value_of(key).encode(view_of(name, name_size), view_of(passphrase, passphrase_size));
  });
}

oneof_status oneof_secret_key_decode(const void* file, size_t size, const char* passphrase,
                                     size_t passphrase_size, oneof_secret_key** key) {
  return give(key, [&] {
    return SecretKey::decode(view_of(file, size), view_of(passphrase, passphrase_size));
  });
}

oneof_status oneof_is_very_weak_var(const char* passphrase, size_t size, bool* is_very_weak) {
  return give_number(is_very_weak, [&] { return is_very_weak_var(view_of(passphrase, size)); });
}

oneof_status oneof_secret_key_from_bytes(const void* data, size_t size, oneof_secret_key** key) {
  return give(
      key, [&] { return SecretKey::from_bytes(exactly_32_bytes<const std::uint8_t>(data, size)); });
}

oneof_status oneof_secret_key_to_bytes(const oneof_secret_key* key, void* data, size_t size) {
  return guarded([&] { value_of(key).to_bytes(exactly_32_bytes<std::uint8_t>(data, size)); });
}

oneof_status oneof_ring_new(const oneof_list* keys, const oneof_options* options,
                            oneof_ring** ring) {
  return give(ring, [&] { return Ring(values_in<oneof_public_key>(keys), options_of(options)); });
}

oneof_status oneof_ring_decode(const void* file, size_t size, const oneof_options* options,
                               oneof_ring** ring, oneof_list** warnings) {
  const auto make = [&] {
    std::vector<std::string> lines;
    const Ring decoded = Ring::decode(view_of(file, size), &lines, options_of(options));
    return std::tuple(decoded, lines);
  };
  return give_all(make, ring, warnings);
}

oneof_status oneof_ring_get_id(const oneof_ring* ring, oneof_bytes** id) {
  return give(id, [&] { return value_of(ring).id(); });
}

oneof_status oneof_ring_get_keys(const oneof_ring* ring, oneof_list** keys) {
  return give(keys, [&] { return value_of(ring).keys(); });
}

oneof_status oneof_member_names(const void* file, size_t size, oneof_list** names) {
  return give(names, [&] { return member_names(view_of(file, size)); });
}

oneof_status oneof_join_ring_files(const oneof_list* files, const oneof_options* options,
                                   oneof_bytes** file, oneof_list** shared_names) {
  const auto make = [&] {
    std::vector<std::string> shared;
    const std::string joined = join_ring_files(texts_in(files), shared, options_of(options));
    return std::tuple(joined, shared);
  };
  return give_all(make, file, shared_names);
}

oneof_status oneof_ring_id_get_text(const oneof_ring_id* id, oneof_bytes** text) {
  return give(text, [&] { return value_of(id).id(); });
}

oneof_status oneof_ring_id_parse(const char* text, size_t size, oneof_ring_id** id) {
  return give(id, [&] { return RingId::parse(view_of(text, size)); });
}

}  // extern "C"
