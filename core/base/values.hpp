// A value of a circuit as people write it: a hexadecimal number.
#pragma once

#include <string>

#include "core/base/bits.hpp"

namespace oneof {

// Leading zeros may be left out. The time depends on the number of digits only.
BitString value_from_hex(std::string_view digits, std::size_t bits);

// Cuts `all` into values of the given sizes.
std::vector<std::string> values_to_hex(ByteView all, std::span<const std::uint32_t> sizes);

}  // namespace oneof
