// What files and sockets have in common.
#pragma once

#include <string>
#include <utility>

#include "oneof/error.hpp"

namespace oneof {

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

}  // namespace oneof
