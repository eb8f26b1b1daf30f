// Collecting and unwrapping a bundle.
#include <nanobind/stl/pair.h>

#include "bindings/python/module.hpp"

namespace oneof::python {
namespace {

nb::tuple collect_ballots(const Poll& poll, const std::vector<Ballot>& ballots,
                          const nb::kwargs& keywords) {
  Interrupts interrupts;
  const BundleOptions watched = interrupts.watching(options_of<BundleOptions>(keywords));
  const Collected collected = run(watched, [&](auto& options) {
    const auto kept = std::make_shared<const std::vector<Ballot>>(ballots);
    return collect(
        poll, kept->size(), [kept](std::size_t i) { return (*kept)[i]; }, options);
  });
  return nb::make_tuple(collected.bundle, failures_in(collected.results));
}

void check_is_collected(const Poll& poll, const Bundle& bundle, const Ballot& ballot) {
  expect_valid(without_gil([&] { return check_collected(poll, bundle, ballot); }));
}

Bundle take_turn(const SecretKey& key, const Poll& poll, const Bundle& bundle,
                 std::string_view published, const nb::callable& remember,
                 const nb::kwargs& keywords) {
  const auto remember_or_throw = [&](const std::string& digest) {
    const AcquiredGil acquired;
    if (!nb::str(remember(digest)).equal(nb::str(digest.c_str())))
      throw Error(ErrorCode::kAlreadyUnwrapped,
                  "this teller has unwrapped another bundle of this poll");
  };
  Interrupts interrupts;
  return run(interrupts.watching(options_of<BundleOptions>(keywords)), [&](auto& options) {
    return unwrap(key, poll, bundle, published, remember_or_throw, options);
  });
}

std::vector<std::pair<std::string, std::size_t>> stages_of(const Bundle& bundle) {
  std::vector<std::pair<std::string, std::size_t>> stages;
  for (const auto& [digest, entries] : bundle.stages()) stages.emplace_back(digest, entries);
  return stages;
}

}  // namespace

void add_bundles(nb::module_& module) {
  file_class<Bundle>(module, "Bundle")
      .def_prop_ro("digest", &Bundle::digest)
      .def_prop_ro("stages", stages_of);
  module.def("collect", collect_ballots, "poll"_a, "ballots"_a, "options"_a);
  module.def("check_collected", check_is_collected, "poll"_a, "bundle"_a, "ballot"_a);
  module.def("unwrap", take_turn, "key"_a, "poll"_a, "bundle"_a, nb::kw_only(), "published"_a,
             "remember"_a, "options"_a);
}

}  // namespace oneof::python
