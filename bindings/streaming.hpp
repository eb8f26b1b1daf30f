// Lets the library read a message from a function of the caller's.
#pragma once

#include <istream>

#include "oneof/oneof.hpp"

namespace oneof::bindings {

inline constexpr std::size_t kChunkBytes = std::size_t{64} * 1024;

// Lends the next bytes until it is called again. They are empty only at the end. It may throw.
using NextChunk = std::function<std::string_view()>;

inline Message streamed_message(const NextChunk& next_chunk) {
  class Source : public std::streambuf {
   public:
    explicit Source(const NextChunk& next_chunk) : next_chunk_(next_chunk) {}

   private:
    int_type underflow() override {
      const std::string_view chunk = next_chunk_();
      char* start = const_cast<char*>(chunk.data());  // The stream only reads it.
      setg(start, start, start + chunk.size());
      return chunk.empty() ? traits_type::eof() : traits_type::to_int_type(chunk[0]);
    }

    const NextChunk& next_chunk_;
  } source(next_chunk);

  std::istream stream(&source);
  stream.exceptions(std::ios::badbit);  // Passes on what `next_chunk` throws.
  return Message::of(stream);
}

}  // namespace oneof::bindings
