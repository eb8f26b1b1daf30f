#include "core/base/values.hpp"

#include "core/base/cursor.hpp"
#include "core/base/encoding.hpp"

namespace oneof {

BitString value_from_hex(std::string_view digits, std::size_t bits) {
  if (digits.starts_with("0x") || digits.starts_with("0X")) digits.remove_prefix(2);
  SecretBytes number(std::max(bytes_for(bits), divide_up(digits.size(), 2)));
  SecretBytes padded(2 * number.size(), '0');
  put(ByteSpan(padded).last(digits.size()), bytes_of(digits));
  if ((digits.empty() && bits != 0) || !from_hex(text_of(padded), number)) {
    throw_malformed("a value is a hexadecimal number");
  }
  const std::size_t first = 8 * number.size() - bits;
  unsigned excess = 0;
  for (std::size_t i = 0; i < first; ++i) excess |= bit_at(number, i);
  if (excess != 0) throw_malformed("the value does not fit in " + std::to_string(bits) + " bits");
  BitString value;
  value.append(number, first, bits);
  return value;
}

std::vector<std::string> values_to_hex(ByteView all, std::span<const std::uint32_t> sizes) {
  std::vector<std::string> values;
  std::size_t first = 0;
  for (const std::size_t bits : sizes) {
    BitString padded;
    padded.append(Bytes(1), 0, 8 * bytes_for(bits) - bits);
    padded.append(all, first, bits);
    values.push_back(to_hex(padded.bytes()).substr(2 * bytes_for(bits) - divide_up(bits, 4)));
    first += bits;
  }
  return values;
}

}  // namespace oneof
