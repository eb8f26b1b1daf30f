#pragma once

#include "core/circuit/builder.hpp"

namespace oneof::merkle {

// OneHot of spec 6. Wire i is 1 if `bits`, lowest first, spell i.
circuit::Wires one_hot(circuit::Builder& builder, circuit::Wires bits);

constexpr std::size_t one_hot_gates(std::uint32_t bits) {
  return (std::size_t{1} << bits) - bits - 1;
}

}  // namespace oneof::merkle
