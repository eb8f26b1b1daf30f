// Lets the library read a message from a function of the caller's.
#pragma once

#include <istream>

#include "bindings/wiped_text.hpp"
#include "oneof/oneof.hpp"

namespace oneof::bindings {

// Fills the start of the span and returns how much, which is 0 only at the end. It may throw.
using ReadSome = std::function<std::size_t(std::span<char>)>;

inline Message streamed_message(const ReadSome& read_some) {
  class Source : public std::streambuf {
   public:
    explicit Source(const ReadSome& read_some) : read_some_(read_some) {}

   private:
    int_type underflow() override {
      const std::span<char> chunk = chunk_.span();
      const std::size_t size = read_some_(chunk);
      if (size > chunk.size()) throw Error(ErrorCode::kMissingInput, "cannot read the message");
      setg(chunk.data(), chunk.data(), chunk.data() + size);
      return size == 0 ? traits_type::eof() : traits_type::to_int_type(chunk[0]);
    }

    const ReadSome& read_some_;
    WipedText chunk_{std::string(std::size_t{64} * 1024, '\0')};
  } source(read_some);

  std::istream stream(&source);
  stream.exceptions(std::ios::badbit);  // Passes on what `read_some` throws.
  return Message::of(stream);
}

}  // namespace oneof::bindings
