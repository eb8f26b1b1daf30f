// From the library's results and errors to Python's.
#pragma once

#include "bindings/python/arguments.hpp"

namespace oneof::python {

inline nb::bytes bytes_of(std::string_view file) { return nb::bytes(file.data(), file.size()); }

inline nb::object from_json(const std::string& text) {
  return nb::module_::import_("json").attr("loads")(text);
}

// Makes each Error that reaches Python a oneof.Error.
void translate_errors();
void warn_of_ring(const std::string& warning);

// These raise oneof.NotValid unless the verdict is kValid.
void expect_valid(Verdict verdict);
nb::object shown_by(const Verified& verified);
void expect_valid_ballots(const Tally& tally);
nb::object valid_batch(const Batch& batch);

// The exception for each result that is not valid, by its number.
nb::dict failures_in(const std::vector<Result>& results);

}  // namespace oneof::python
