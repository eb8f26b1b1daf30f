// Options are set one by one, so that a new one changes no layout that callers know.
#include "bindings/c/arguments.hpp"

namespace oneof::c {

static_assert(Suite{ONEOF_KKW} == Suite::kKkw && Suite{ONEOF_VOLE} == Suite::kVole &&
              Suite{ONEOF_ED25519} == Suite::kEd25519);

const AnyOptions& any_options(const oneof_options* options) {
  static const AnyOptions defaults;
  return options == nullptr ? defaults : value_of(options);
}

}  // namespace oneof::c

using namespace oneof;
using namespace oneof::c;

extern "C" {

oneof_status oneof_options_new(oneof_options** options) {
  return give(options, [] { return AnyOptions(); });
}

oneof_status oneof_options_set_threads(oneof_options* options, unsigned threads) {
  return guarded([&] { changeable(options).threads = threads; });
}

oneof_status oneof_options_set_suite(oneof_options* options, int suite) {
  return guarded([&] { changeable(options).suite = Suite{suite}; });
}

oneof_status oneof_options_set_compact(oneof_options* options, bool compact) {
  return guarded([&] { changeable(options).compact = compact; });
}

oneof_status oneof_options_set_compact_only(oneof_options* options, bool compact_only) {
  return guarded([&] { changeable(options).compact_only = compact_only; });
}

oneof_status oneof_options_set_scope(oneof_options* options, const char* scope, size_t size) {
  return guarded([&] { changeable(options).scope = view_of(scope, size); });
}

oneof_status oneof_options_set_pen_name(oneof_options* options, const char* name, size_t size) {
  return guarded([&] { changeable(options).pen_name = view_of(name, size); });
}

oneof_status oneof_options_set_roster(oneof_options* options, uint32_t roster) {
  return guarded([&] { changeable(options).roster = roster; });
}

oneof_status oneof_options_set_history(oneof_options* options, bool history) {
  return guarded([&] { changeable(options).history = history; });
}

oneof_status oneof_options_set_old_tags(oneof_options* options, bool old_tags) {
  return guarded([&] { changeable(options).old_tags = old_tags; });
}

oneof_status oneof_options_set_own_pen(oneof_options* options, bool own_pen) {
  return guarded([&] { changeable(options).own_pen = own_pen; });
}

oneof_status oneof_options_set_from_before(oneof_options* options, bool from_before) {
  return guarded([&] { changeable(options).from_before = from_before; });
}

oneof_status oneof_options_set_subset(oneof_options* options, bool subset) {
  return guarded([&] { changeable(options).subset = subset; });
}

oneof_status oneof_options_set_seal(oneof_options* options, const oneof_seal* seal) {
  return guarded([&] { changeable(options).seal = value_of(seal); });
}

}  // extern "C"
