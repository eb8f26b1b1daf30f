// The parts of the module. oneof/_native.pyi has the type and the documentation of each name.
#pragma once

#include "bindings/python/files.hpp"

namespace oneof::python {

void add_keys(nb::module_& module);
void add_signatures(nb::module_& module);
void add_letters(nb::module_& module);
void add_groups(nb::module_& module);
void add_polls(nb::module_& module);

}  // namespace oneof::python
