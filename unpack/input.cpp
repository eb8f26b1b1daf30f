#include "unpack/input.hpp"

namespace oneof::unpack {

std::string_view Input::peek(std::size_t size) {
  if (source_ && buffer_.size() - start_ < size) {
    buffer_.erase(buffer_.begin(), buffer_.begin() + static_cast<std::ptrdiff_t>(start_));
    start_ = 0;
  }
  while (source_ && buffer_.size() - start_ < size) {
    std::array<std::uint8_t, kChunkBytes> chunk;
    const std::size_t got = source_(chunk);
    if (got == 0) source_ = nullptr;
    buffer_.resize(buffer_.size() + got);
    put(ByteSpan(buffer_).last(got), ByteView(chunk).first(got));
    position_ += got;
  }
  return text_of(buffer_).substr(start_);
}

SecretBytes Input::take_rest(const std::function<std::size_t()>& limit) {
  for (std::size_t size = peek().size();; size = peek(size + 1).size()) {
    if (size > limit()) {
      throw Error(ErrorCode::kOverLimit,
                  "it is larger than the limit of " + std::to_string(limit() >> 20) + " MiB");
    }
    if (!source_) break;
  }
  buffer_.erase(buffer_.begin(), buffer_.begin() + static_cast<std::ptrdiff_t>(start_));
  start_ = 0;
  return std::exchange(buffer_, {});
}

}  // namespace oneof::unpack
