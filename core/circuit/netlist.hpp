// A circuit as single XOR and AND gates, the way Bristol files and the built-in circuits have it.
#pragma once

#include "core/circuit/program.hpp"

namespace oneof::circuit {

// Each net is set once: the two constants, then the inputs, then one for each gate.
using Net = std::uint32_t;
inline constexpr Net kZero = 0;
inline constexpr Net kOne = 1;

// A number, least significant bit first.
using Nets = std::vector<Net>;

class Netlist {
 public:
  // Inputs come before the first gate. Everything throws past the limits.
  Nets add_input(std::size_t bits);
  void add_output(const Nets& value);
  // These spend no gate where an operand is a constant.
  Net exclusive_or(Net left, Net right);
  Net both(Net left, Net right);

  // Hashes the gates as they stand.
  [[nodiscard]] Digest digest() const;
  Program into_program(const Digest& id) &&;

 private:
  struct Gate {
    Net left;
    Net right;
    bool is_and;
  };

  Net add_gate(const Gate& gate);
  [[nodiscard]] Circuit compile(const PublicInputs& values) const;

  std::vector<std::uint32_t> input_bits_;
  std::vector<std::uint32_t> output_bits_;
  Net first_gate_ = 2;
  std::vector<Gate> gates_;
  Nets outputs_;  // Most significant bit first.
};

// Throws if the inputs, or the outputs, have too many bits in all.
void check_value_bits(std::size_t bits);
void check_gate_count(std::size_t gates);

}  // namespace oneof::circuit
