#include "bindings/python/module.hpp"

NB_MODULE(_native, module) {  // NOLINT(performance-unnecessary-value-param): the macro's choice.
  using namespace oneof::python;
  // A daemon thread still holds its objects at exit, which is no leak.
  nb::set_leak_warnings(false);
  translate_errors();
  add_keys(module);
  add_published(module);
  add_signatures(module);
  add_ssh(module);
  add_letters(module);
  add_groups(module);
  add_polls(module);
  add_bundles(module);
}
