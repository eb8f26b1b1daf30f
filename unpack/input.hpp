// Bytes that are read once from start to end, with a look ahead.
#pragma once

#include "storage/files.hpp"

namespace oneof::unpack {

inline constexpr std::size_t kChunkBytes = std::size_t{32} * 1024;

class Input {
 public:
  explicit Input(storage::ReadSome source) : source_(std::move(source)) {}
  explicit Input(SecretBytes whole) : buffer_(std::move(whole)), position_(buffer_.size()) {}

  // At least `size` bytes, unless the input ends first. It lasts until the next peek().
  std::string_view peek(std::size_t size = kChunkBytes);
  void skip(std::size_t size) { start_ += size; }
  // Throws as soon as there is more than `limit` gives, which may grow as the reading goes on.
  SecretBytes take_rest(const std::function<std::size_t()>& limit);

  // How much has come from the source so far.
  [[nodiscard]] std::uint64_t bytes_read() const { return position_; }

 private:
  storage::ReadSome source_;  // Empty after its end.
  SecretBytes buffer_;
  std::size_t start_ = 0;
  std::uint64_t position_ = 0;
};

}  // namespace oneof::unpack
