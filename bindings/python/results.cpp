#include "bindings/python/results.hpp"

namespace oneof::python {
namespace {

nb::object python_class(const char* name) {
  return nb::module_::import_("oneof._results").attr(name);
}

// An error may quote input that is not UTF-8.
nb::object text_of(std::string_view message) {
  return bytes_of(message).attr("decode")("utf-8", "replace");
}

nb::object exception_for(const Error& error) {
  return python_class("Error")(stable_name(error.code()), text_of(error.what()));
}

nb::object exception_for(Verdict verdict) {
  return python_class("NotValid")(stable_name(verdict),
                                  "not valid: " + std::string(stable_name(verdict)));
}

nb::object shown_as_object(const Facts& shown) {
  const auto signer = shown.signer ? std::optional(shown.signer->to_string()) : std::nullopt;
  nb::list missing;
  for (const SshPublicKey& key : shown.missing_keys) missing.append(key.fingerprint());
  return python_class("Shown")(shown.kind, stable_name(shown.suite), shown.members, signer,
                               shown.roster, shown.scope, shown.tag, shown.pen_name, shown.list_id,
                               shown.date, shown.newest_roster, shown.newest_date,
                               shown.post_quantum, nb::tuple(missing));
}

void set_exception(nb::handle exception) {
  PyErr_SetObject(exception.type().ptr(), exception.ptr());
}

}  // namespace

void translate_errors() {
  nb::register_exception_translator([](const std::exception_ptr& thrown, void* /*payload*/) {
    try {
      std::rethrow_exception(thrown);
    } catch (const Error& error) {
      set_exception(exception_for(error));
    }
  });
}

void warn_of_ring(const std::string& warning) {
  nb::module_::import_("warnings").attr("warn")(text_of(warning), python_class("RingWarning"));
}

void expect_valid(Verdict verdict) {
  if (verdict == Verdict::kValid) return;
  set_exception(exception_for(verdict));
  throw nb::python_error();
}

nb::object shown_by(const Verified& verified) {
  expect_valid(verified.verdict);
  return shown_as_object(verified.shown.value());
}

void expect_valid_ballots(const Tally& tally) {
  if (tally.verdict == Verdict::kValid) return;
  const nb::object exception = exception_for(tally.verdict);
  exception.attr("__cause__") = failures_in(tally.results)[nb::int_(tally.typical_failure)];
  set_exception(exception);
  throw nb::python_error();
}

nb::object valid_batch(const Batch& batch) {
  nb::list shown;
  for (const auto& facts : batch.shown) shown.append(facts ? shown_as_object(*facts) : nb::none());
  nb::object report =
      python_class("Batch")(failures_in(batch.results), batch.shared_tags, batch.signers,
                            batch.pen_names, shown, batch.common_members);
  if (batch.verdict == Verdict::kValid) return report;
  const nb::object exception = exception_for(batch.verdict);
  exception.attr("batch") = report;
  set_exception(exception);
  throw nb::python_error();
}

nb::dict failures_in(const std::vector<Result>& results) {
  nb::dict failures;
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (is_valid(results[i])) continue;
    failures[nb::int_(i)] =
        std::visit([](const auto& failure) { return exception_for(failure); }, results[i]);
  }
  return failures;
}

}  // namespace oneof::python
