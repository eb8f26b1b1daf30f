// Reading files. The path "-" is standard input.
#pragma once

#include <functional>
#include <string>
#include <utility>

#include "core/base/secret.hpp"
#include "oneof/error.hpp"

namespace oneof::storage {

inline constexpr std::size_t kMaxFileBytes = std::size_t{256} << 20;

// Told how much of some long work is done. `total` is 0 if unknown.
using Progress = std::function<void(std::uint64_t done, std::uint64_t total)>;

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&&) = delete;
  ~Descriptor();

  [[nodiscard]] int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

 private:
  int number_;
};

// The error for the current errno.
Error system_error(const std::string& action, ErrorCode code = ErrorCode::kSystem);

bool exists(const std::string& path);
// Whether reading one would use up the other: both are "-", or both are one pipe.
bool share_a_stream(const std::string& first, const std::string& second);

// Refuses a file past `limit` without reading it.
SecretBytes read_file(const std::string& path, std::size_t limit = kMaxFileBytes);
// At most the first `size` bytes.
SecretBytes read_start(const std::string& path, std::size_t size);

// In constant memory.
Digest hash_message(const std::string& path, const Progress& progress = {});

// Runs `parse` and puts the file's name before the message of any error.
template <class Parse>
auto naming_file(const std::string& path, Parse parse) {
  try {
    return parse();
  } catch (const Error& error) {
    throw Error(error.code(), (path == "-" ? "standard input" : path) + ": " + error.what());
  }
}

}  // namespace oneof::storage
