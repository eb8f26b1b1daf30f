#include "core/base/encoding.hpp"

#include <sodium.h>

#include "core/base/random.hpp"

#include "core/base/failure.hpp"

namespace oneof {

std::string to_hex(ByteView bytes) {
  start_sodium();
  std::string text(2 * bytes.size(), '\0');
  sodium_bin2hex(text.data(), text.size() + 1, bytes.data(), bytes.size());
  return text;
}

bool from_hex(std::string_view text, ByteSpan out, const char* ignored) {
  if (text.empty() || out.empty()) return text.empty() && out.empty();
  start_sodium();
  std::size_t size = 0;
  const int status =
      sodium_hex2bin(out.data(), out.size(), text.data(), text.size(), ignored, &size, nullptr);
  return status == 0 && size == out.size();
}

SecretBytes to_base64(ByteView bytes) {
  start_sodium();
  SecretBytes text(base64_length(bytes.size()) + 1);
  sodium_bin2base64(reinterpret_cast<char*>(text.data()), text.size(), bytes.data(), bytes.size(),
                    sodium_base64_VARIANT_ORIGINAL);
  text.pop_back();
  return text;
}

std::optional<SecretBytes> from_base64(std::string_view text) {
  if (text.empty()) return SecretBytes();
  start_sodium();
  // libsodium 1.0.18 reads every byte above 127 as '/' where char is signed.
  unsigned high_bits = 0;
  for (const std::uint8_t character : bytes_of(text)) high_bits |= character & 0x80U;
  SecretBytes bytes(text.size() / 4 * 3 + 1);
  std::size_t size = 0;
  if (high_bits != 0 ||
      sodium_base642bin(bytes.data(), bytes.size(), text.data(), text.size(), nullptr, &size,
                        nullptr, sodium_base64_VARIANT_ORIGINAL) != 0) {
    return std::nullopt;
  }
  bytes.resize(size);
  return bytes;
}

std::optional<Digest> digest_in(std::string_view text) {
  const auto is_separator = [](char c) {
    return c < '0' || (c > '9' && c < 'A') || (c > 'Z' && c < 'a') || c > 'z';
  };
  std::string digits;
  while (!text.empty()) {
    const std::string_view word(text.begin(), std::ranges::find_if(text, is_separator));
    if (word.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos) digits += word;
    text.remove_prefix(std::min(word.size() + 1, text.size()));
  }
  Digest digest;
  return from_hex(digits, digest) ? std::optional(digest) : std::nullopt;
}

Digest pasted_digest(std::string_view text, const std::string& what) {
  if (const auto digest = digest_in(text)) return *digest;
  throw_malformed(what +
                  " has 64 hexadecimal digits, and this one is incomplete or mistyped; give only "
                  "those digits, and not a file");
}

}  // namespace oneof
