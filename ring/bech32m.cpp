#include "ring/bech32m.hpp"

#include "core/base/text_file.hpp"

namespace oneof::ring {
namespace {

constexpr std::string_view kAlphabet = "qpzry9x8gf2tvdw0s3jn54khce6mua7l";
constexpr std::uint32_t kBech32mResidue = 0x2bc830a3;
constexpr std::size_t kChecksumSymbols = 6;
constexpr std::uint8_t kNoSymbol = 0xFF;

constexpr auto kSymbolOf = [] {
  std::array<std::uint8_t, 256> symbols{};
  symbols.fill(kNoSymbol);
  for (std::size_t i = 0; i < kAlphabet.size(); ++i) {
    symbols[static_cast<std::uint8_t>(kAlphabet[i])] = static_cast<std::uint8_t>(i);
  }
  return symbols;
}();

// What the five bits that leave the checksum register feed back into it.
constexpr auto kFeedback = [] {
  constexpr std::array<std::uint32_t, 5> kGenerator{0x3b6a57b2, 0x26508e6d, 0x1ea119fa, 0x3d4233dd,
                                                    0x2a1462b3};
  std::array<std::uint32_t, 32> feedback{};
  for (std::size_t top = 0; top < feedback.size(); ++top) {
    for (std::size_t i = 0; i < kGenerator.size(); ++i) {
      if ((top >> i & 1) != 0) feedback[top] ^= kGenerator[i];
    }
  }
  return feedback;
}();

class Checksum {
 public:
  explicit Checksum(std::string_view prefix) {
    for (const std::uint8_t character : bytes_of(prefix)) add(character >> 5U);
    add(0);
    for (const std::uint8_t character : bytes_of(prefix)) add(character & 31U);
  }

  void add(std::uint32_t symbol) {
    residue_ = (residue_ & 0x1ffffff) << 5 ^ symbol ^ kFeedback[residue_ >> 25];
  }
  [[nodiscard]] std::uint32_t residue() const { return residue_; }

 private:
  std::uint32_t residue_ = 1;
};

bool is_lower(char c) { return c >= 'a' && c <= 'z'; }

}  // namespace

std::string to_bech32m(std::string_view prefix, ByteView data) {
  std::string text = std::string(prefix) + '1';
  Checksum checksum(prefix);
  for (std::size_t bit = 0; bit < 8 * data.size(); bit += 5) {
    const std::size_t byte = bit / 8;
    const unsigned window = data[byte] * 256U + (byte + 1 < data.size() ? data[byte + 1] : 0U);
    const unsigned symbol = window >> (11 - bit % 8) & 31;
    checksum.add(symbol);
    text += kAlphabet[symbol];
  }
  for (std::size_t i = 0; i < kChecksumSymbols; ++i) checksum.add(0);
  for (std::size_t i = kChecksumSymbols; i-- > 0;) {
    text += kAlphabet[(checksum.residue() ^ kBech32mResidue) >> (5 * i) & 31];
  }
  return text;
}

std::optional<Bytes> from_bech32m(std::string_view prefix, std::string_view text) {
  const std::size_t start = prefix.size() + 1;
  std::string lower;
  if (std::none_of(text.begin(), text.end(), is_lower)) text = lower = lower_case(text);
  if (text.size() < start + kChecksumSymbols || !text.starts_with(prefix) ||
      text[prefix.size()] != '1') {
    return std::nullopt;
  }

  Checksum checksum(prefix);
  Bytes data((text.size() - start - kChecksumSymbols) * 5 / 8);
  auto out = data.begin();
  unsigned pending = 0;
  unsigned pending_bits = 0;
  for (std::size_t i = start; i < text.size(); ++i) {
    const std::uint8_t symbol = kSymbolOf[static_cast<std::uint8_t>(text[i])];
    if (symbol == kNoSymbol) return std::nullopt;
    checksum.add(symbol);
    if (i + kChecksumSymbols >= text.size()) continue;
    pending = pending << 5 | symbol;
    pending_bits += 5;
    if (pending_bits < 8) continue;
    pending_bits -= 8;
    *out++ = static_cast<std::uint8_t>(pending >> pending_bits);
    pending &= (1U << pending_bits) - 1;
  }
  if (checksum.residue() != kBech32mResidue || pending != 0 || pending_bits >= 5)
    return std::nullopt;
  return data;
}

}  // namespace oneof::ring
