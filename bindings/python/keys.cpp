// Keys and rings, and what a file is.
#include "bindings/python/module.hpp"
#include "oneof/files.hpp"

namespace oneof::python {
namespace {

void add_public_key(nb::module_& module) {
  const auto equal = [](const PublicKey& left, const PublicKey& right) { return left == right; };
  const auto hash = [](const PublicKey& key) {
    return nb::hash(nb::bytes(key.bytes.data(), key.bytes.size()));
  };
  const auto repr = [](const PublicKey& key) {
    return "PublicKey.parse('" + key.to_string() + "')";
  };
  nb::class_<PublicKey>(module, "PublicKey", nb::is_final())
      .def_static("parse", &PublicKey::parse, "text"_a)
      .def("__str__", &PublicKey::to_string)
      .def("__repr__", repr)
      .def("__eq__", equal, nb::is_operator())
      .def("__hash__", hash);
}

nb::bytes encode_key(const SecretKey& key, std::string_view name, nb::handle passphrase) {
  const Borrowed phrase(passphrase);
  return bytes_of(without_gil([&] { return key.encode(name, phrase.view()); }));
}

SecretKey key_from_bytes(nb::handle data) {
  return SecretKey::from_bytes(Borrowed(data, Borrowed::kBytes).exactly_32_bytes());
}

// Written in place, so that the only copy is one that the caller can wipe.
nb::bytearray key_to_bytes(const SecretKey& key) {
  nb::bytearray bytes;
  bytes.resize(32);
  key.to_bytes(std::span<std::uint8_t, 32>(static_cast<std::uint8_t*>(bytes.data()), 32));
  return bytes;
}

nb::object outline_of(nb::handle data) {
  const Borrowed file(data);
  const auto outline = without_gil([&] { return inspect(file.view()); });
  return outline ? from_json(*outline) : nb::none();
}

std::vector<std::string> names_in(nb::handle data) {
  const Borrowed file(data);
  return without_gil([&] { return member_names(file.view()); });
}

void make_ring(Ring* place, const nb::iterable& keys, const nb::kwargs& keywords) {
  const std::vector<PublicKey> members = public_keys_of(keys);
  new (place)
      Ring(run(options_of(keywords), [&](auto& options) { return Ring(members, options); }));
}

}  // namespace

void add_keys(nb::module_& module) {
  add_public_key(module);
  nb::class_<SecretKey>(module, "SecretKey", nb::is_final())
      .def_static("generate", &SecretKey::generate)
      .def("public_key", &SecretKey::public_key)
      .def("encode", encode_key, nb::kw_only(), "name"_a, "passphrase"_a)
      .def_static("decode", decode_secret<SecretKey>, "data"_a, nb::kw_only(), "passphrase"_a)
      .def_static("from_bytes", key_from_bytes, "data"_a)
      .def("to_bytes", key_to_bytes);
  nb::class_<Ring>(module, "Ring", nb::is_final())
      .def("__init__", make_ring, "keys"_a, "options"_a)
      .def("encode", encode<Ring>, "form"_a = "armor")
      .def_static("decode", decode_list<Ring>, "data"_a, "options"_a)
      .def_prop_ro("id", &Ring::id)
      .def_prop_ro("keys", &Ring::keys);
  nb::class_<RingId>(module, "RingId", nb::is_final())
      .def_static("parse", &RingId::parse, "text"_a);
  module.def("inspect", outline_of, "data"_a);
  module.def("member_names", names_in, "data"_a);
}

}  // namespace oneof::python
