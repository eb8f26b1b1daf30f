// Rings of SSH keys.
#include "bindings/python/module.hpp"

namespace oneof::python {
namespace {

std::map<std::string, std::string> names_by_fingerprint(const SshRing& ring) {
  std::map<std::string, std::string> names;
  for (const SshPublicKey& key : ring.keys()) names.emplace(key.fingerprint(), ring.name_of(key));
  return names;
}

Signature sign_for_ssh_ring(const SshKey& key, const SshRing& ring, nb::handle message,
                            const nb::kwargs& keywords) {
  return run(message, options_of(keywords),
             [&](auto& hashed, auto& options) { return sign(key, ring, hashed, options); });
}

}  // namespace

void add_ssh(nb::module_& module) {
  nb::class_<SshKey>(module, "SshKey", nb::is_final())
      .def_static("decode", decode_secret<SshKey>, "data"_a, nb::kw_only(), "passphrase"_a = "")
      .def_prop_ro("fingerprint", [](const SshKey& key) { return key.public_key().fingerprint(); });
  nb::class_<SshRing>(module, "SshRing", nb::is_final())
      .def_static("decode", decode_list<SshRing>, "data"_a, "options"_a)
      .def_prop_ro("id", &SshRing::id)
      .def_prop_ro("keys", names_by_fingerprint);
  module.def("sign_for_ssh_ring", sign_for_ssh_ring, "key"_a, "ring"_a, "message"_a, "options"_a);
}

}  // namespace oneof::python
