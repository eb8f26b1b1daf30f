#include "bindings/c/status.hpp"

namespace oneof::c {
namespace {

constexpr oneof_status kFirstRefusal = 100;

struct Refusal {
  Verdict verdict;
};

thread_local std::string last_error_text;
// Apart from the text, so that there is one to show when memory has run out.
thread_local const char* last_error = "";

oneof_status status_of(ErrorCode code) { return -static_cast<oneof_status>(code); }

oneof_status failed(oneof_status status, std::string_view message) {
  last_error = last_error_text.assign(message).c_str();
  return status;
}

oneof_status describe_exception() {
  try {
    throw;
  } catch (const Refusal& refusal) {
    return failed(kFirstRefusal + static_cast<oneof_status>(refusal.verdict),
                  "not valid: " + std::string(stable_name(refusal.verdict)));
  } catch (const Error& error) {
    return failed(status_of(error.code()), error.what());
  }
}

}  // namespace

void misuse(const std::string& message) { throw Error(ErrorCode::kUsage, message); }

void expect_valid(Verdict verdict) {
  if (verdict != Verdict::kValid) throw Refusal{verdict};
}

std::string shown_by(const Verified& verified) {
  expect_valid(verified.verdict);
  return verified.shown.value().to_json();
}

void expect_valid(const std::vector<Result>& results, std::size_t index) {
  if (index >= results.size()) misuse("the index is past the end");
  if (const auto* error = std::get_if<Error>(&results[index])) throw *error;
  expect_valid(std::get<Verdict>(results[index]));
}

oneof_status status_of_exception() noexcept {
  try {
    return describe_exception();
  } catch (const std::bad_alloc&) {
    last_error = "out of memory";
  } catch (...) {
    last_error = "an unexpected failure in the library";
  }
  return status_of(ErrorCode::kSystem);
}

}  // namespace oneof::c

using namespace oneof;
using namespace oneof::c;

extern "C" {

const char* oneof_status_name(oneof_status status) {
  if (status == ONEOF_OK) return "ok";
  // Stable names are string literals, which end in a zero byte.
  if (status < 0 && status != INT32_MIN) return stable_name(ErrorCode{-status}).data();
  if (status < kFirstRefusal) return "unknown";
  const Verdict verdict{status - kFirstRefusal};
  return verdict == Verdict::kValid ? "unknown" : stable_name(verdict).data();
}

const char* oneof_last_error() { return last_error; }

}  // extern "C"
