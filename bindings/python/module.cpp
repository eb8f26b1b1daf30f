#include "bindings/python/module.hpp"

NB_MODULE(_native, module) {  // NOLINT(performance-unnecessary-value-param): the macro's choice.
  using namespace oneof::python;
  translate_errors();
  add_keys(module);
  add_signatures(module);
  add_letters(module);
  add_groups(module);
  add_polls(module);
}
