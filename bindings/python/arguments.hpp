// From Python's objects to the library's.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>
#include <unistd.h>

#include <chrono>
#include <thread>

#include "bindings/options.hpp"

namespace oneof::python {

namespace nb = nanobind;
using namespace nb::literals;
using bindings::AnyOptions;
using bindings::Signers;

// Runs `job`, in which Python may end this thread: it does that to a daemon thread that wants the
// GIL once the program is exiting. Unwinding through our frames would then abort the program, so
// the thread waits for the exit instead, as it does from Python 3.14 on.
template <class Job>
void staying_at_exit(const Job& job) {
  struct Stay {
    bool has_ended = false;
    ~Stay() {
      while (!has_ended) pause();
    }
  } stay;
  try {
    job();
  } catch (const std::exception&) {
    stay.has_ended = true;
    throw;
  }
  stay.has_ended = true;
}

// While it lives, other threads run, and this one must touch no Python object.
class ReleasedGil {
 public:
  ReleasedGil() = default;
  ReleasedGil(const ReleasedGil&) = delete;
  ReleasedGil& operator=(const ReleasedGil&) = delete;
  ~ReleasedGil() {
    staying_at_exit([this] { PyEval_RestoreThread(state_); });
  }

 private:
  PyThreadState* state_ = PyEval_SaveThread();
};

// For a callback from the library. nanobind's own is noexcept, and so would abort at the exit.
class AcquiredGil {
 public:
  AcquiredGil() {
    staying_at_exit([this] { state_ = PyGILState_Ensure(); });
  }
  AcquiredGil(const AcquiredGil&) = delete;
  AcquiredGil& operator=(const AcquiredGil&) = delete;
  ~AcquiredGil() { PyGILState_Release(state_); }

 private:
  PyGILState_STATE state_{};
};

template <class Job>
auto without_gil(const Job& job) {
  const ReleasedGil released;
  return job();
}

// Lets Ctrl-C end a batch between two of its items.
class Interrupts {
 public:
  // Throws what a handler of a signal raises. For any thread, without the GIL.
  void check();

  // A loader of `items` that checks before each. Both must outlive it.
  template <class Item>
  Loader<Item> loader_of(const std::vector<Item>& items) {
    return [this, &items](std::size_t i) {
      check();
      return items[i];
    };
  }
  // Options whose reports of progress check.
  BundleOptions watching(BundleOptions options) {
    options.progress = [this](std::uint64_t /*done*/, std::uint64_t /*total*/) { check(); };
    return options;
  }

 private:
  std::thread::id caller_ = std::this_thread::get_id();
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

// Borrows an object's bytes, so that we make no copy of a secret. Keep it only with the GIL.
class Borrowed {
 public:
  enum Takes { kBytes, kBytesOrText };
  explicit Borrowed(nb::handle object, Takes takes = kBytesOrText);
  Borrowed(const Borrowed&) = delete;
  Borrowed& operator=(const Borrowed&) = delete;
  ~Borrowed() { PyBuffer_Release(&buffer_); }

  [[nodiscard]] std::string_view view() const { return view_; }
  [[nodiscard]] std::span<const std::uint8_t, 32> exactly_32_bytes() const;

 private:
  Py_buffer buffer_{};
  std::string_view view_;
};

// From bytes, a binary file or a Message.
Message message_of(nb::handle message);
std::vector<SignedMessage> signed_messages_of(const std::vector<Signature>& signatures,
                                              const nb::iterable& messages);
// From keys or their text.
std::vector<PublicKey> public_keys_of(const nb::iterable& keys);

Encoding encoding_named(std::string_view name);

// The stub has a TypedDict of the keywords that each function takes.
AnyOptions any_options(const nb::kwargs& given);

template <class Typed = ThreadOptions>
Typed options_of(const nb::kwargs& given, Typed typed = {}) {
  return any_options(given).as(std::move(typed));
}

// Runs `job(options)` without the GIL.
template <class Typed, class Job>
auto run(const Typed& options, const Job& job) {
  return without_gil([&] { return job(options); });
}

// Runs `job(message, options)` without the GIL. A wrong option is found before a file is read.
template <class Typed, class Job>
auto run(nb::handle message, const Typed& options, const Job& job) {
  const Message hashed = message_of(message);
  return without_gil([&] { return job(hashed, options); });
}

// Making one may build a roster's tree.
inline Verifier verifier_of(const Signers& signers, const nb::kwargs& given) {
  return run(any_options(given), [&](auto& options) { return options.verifier_for(signers); });
}

}  // namespace oneof::python
