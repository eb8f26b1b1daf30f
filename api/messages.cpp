#include <istream>

#include "core/hash/sha256.hpp"
#include "oneof/signatures.hpp"

namespace oneof {

Message Message::read(const std::function<std::size_t(ByteSpan)>& read_some) {
  SecretBytes chunk(std::size_t{64} * 1024);
  Sha256 hash;
  while (const std::size_t got = read_some(chunk)) hash.update(ByteView(chunk).first(got));
  return {hash.finish().bytes};
}

Message Message::of(std::string_view bytes) { return {oneof::sha256(bytes_of(bytes)).bytes}; }

Message Message::of(std::istream& bytes) {
  // A stream that was already read to its end would be mistaken for an empty message.
  const bool was_good = bytes.good();
  const Message message = read([&bytes](ByteSpan chunk) -> std::size_t {
    if (!bytes.good()) return 0;
    try {
      bytes.read(reinterpret_cast<char*>(chunk.data()), std::ssize(chunk));
    } catch (const std::ios_base::failure&) {
      // The caller turned exceptions on, so reaching the end throws too. We check the stream's
      // state below to tell that from a real error.
    }
    return static_cast<std::size_t>(bytes.gcount());
  });
  if (!was_good || bytes.bad() || !bytes.eof()) {
    throw Error(ErrorCode::kMissingInput, "cannot read the message");
  }
  return message;
}

}  // namespace oneof
