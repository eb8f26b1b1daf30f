// Base64 for public data, from OpenSSL, which is faster than libsodium's in constant time.
#include <openssl/evp.h>

#include "core/base/encoding.hpp"

namespace oneof {

SecretBytes to_base64_var(ByteView bytes) {
  SecretBytes text(base64_length(bytes.size()) + 1);
  EVP_EncodeBlock(text.data(), bytes.data(), static_cast<int>(bytes.size()));
  text.pop_back();
  return text;
}

// OpenSSL is lenient, so what it gives is encoded again and compared.
std::optional<SecretBytes> from_base64_var(std::string_view text) {
  if (text.empty()) return SecretBytes();
  SecretBytes bytes(text.size() / 4 * 3);
  if (text.size() % 4 != 0 ||
      EVP_DecodeBlock(bytes.data(), bytes_of(text).data(), static_cast<int>(text.size())) < 0) {
    return std::nullopt;
  }
  bytes.resize(bytes.size() - (text.ends_with("==") ? 2 : text.ends_with('=') ? 1 : 0));
  if (text_of(to_base64_var(bytes)) != text) return std::nullopt;
  return bytes;
}

}  // namespace oneof
