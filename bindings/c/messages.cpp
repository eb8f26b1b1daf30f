// The three ways to give a message.
#include <algorithm>

#include "bindings/c/arguments.hpp"

using namespace oneof;
using namespace oneof::c;

extern "C" {

oneof_status oneof_message_new(const void* data, size_t size, oneof_message** message) {
  return give(message, [&] { return Message::of(view_of(data, size)); });
}

oneof_status oneof_message_read(oneof_reader reader, void* context, oneof_message** message) {
  return give(message, [&] {
    if (reader == nullptr) misuse("the reader is null");
    return Message::read([&](std::span<std::uint8_t> chunk) {
      const ptrdiff_t size = reader(context, chunk.data(), chunk.size());
      if (size < 0 || size > std::ssize(chunk)) {
        throw Error(ErrorCode::kMissingInput, "cannot read the message");
      }
      return static_cast<std::size_t>(size);
    });
  });
}

oneof_status oneof_message_from_sha256(const void* digest, size_t size, oneof_message** message) {
  return give(message, [&] {
    Message made;
    std::ranges::copy(exactly_32_bytes<const std::uint8_t>(digest, size), made.sha256.begin());
    return made;
  });
}

oneof_status oneof_message_get_sha256(const oneof_message* message, oneof_bytes** digest) {
  return give(digest, [&] {
    const auto& sha256 = value_of(message).sha256;
    return std::string(sha256.begin(), sha256.end());
  });
}

}  // extern "C"
