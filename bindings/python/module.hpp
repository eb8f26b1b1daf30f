// The parts of the module. oneof/_native.pyi has the type and the documentation of each name.
#pragma once

#include "bindings/python/files.hpp"

namespace oneof::python {

using RingToSignFor = std::variant<Ring, PublishedRing>;

// Signs for a ring, with the link of `linked` and the other options of `keywords`.
Signature sign_linked(const SecretKey& key, const RingToSignFor& ring, nb::handle message,
                      const nb::kwargs& keywords, const RingSigning& linked);

void add_keys(nb::module_& module);
void add_published(nb::module_& module);
void add_signatures(nb::module_& module);
void add_ssh(nb::module_& module);
void add_letters(nb::module_& module);
void add_groups(nb::module_& module);
void add_polls(nb::module_& module);
void add_bundles(nb::module_& module);

}  // namespace oneof::python
