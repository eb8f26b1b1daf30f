// The one description of a circuit: a list of steps over numbered wires. Linear steps are free
// in every proof system; a gate is a sum of products. A wire may be overwritten and reused.
#pragma once

#include <variant>

#include "core/base/bytes.hpp"
#include "core/kernels/packed_matrix.hpp"

namespace oneof::circuit {

// Consecutive wires.
struct Wires {
  std::uint32_t first = 0;
  std::uint32_t count = 0;

  [[nodiscard]] Wires part(std::uint32_t offset, std::uint32_t size) const {
    return {first + offset, size};
  }
  [[nodiscard]] Wires operator[](std::uint32_t index) const { return part(index, 1); }
};

// The next bits of the witness.
struct Input {
  Wires out;
};
struct Constant {
  Wires out;
  std::uint32_t first_byte;  // In Circuit::constants.
};
struct Copy {
  Wires out;
  std::uint32_t in;
};
struct Xor {
  Wires out;
  std::uint32_t left;
  std::uint32_t right;
};
// out += matrix * in.
struct Linear {
  std::uint32_t out;
  std::uint32_t in;
  std::uint32_t matrix;  // In Circuit::matrices.
};
// One gate for each wire of `out`, with its factors laid out as kernels::Products says.
struct Gates {
  Wires out;
  std::uint32_t left;
  std::uint32_t right;
  std::uint16_t terms;
  bool shared_left;
};
// The next bits of the output.
struct Output {
  Wires in;
};

using Step = std::variant<Input, Constant, Copy, Xor, Linear, Gates, Output>;

// All that the size of a proof depends on.
struct Shape {
  std::size_t witness_bits = 0;
  std::size_t gates = 0;
  std::size_t output_bits = 0;

  friend bool operator==(const Shape&, const Shape&) = default;
  friend Shape operator+(const Shape& a, const Shape& b) {
    return {a.witness_bits + b.witness_bits, a.gates + b.gates, a.output_bits + b.output_bits};
  }
};

struct Circuit {
  Shape shape;
  std::uint32_t wire_count = 0;
  std::vector<Step> steps;
  Bytes constants;
  std::vector<kernels::Matrix> matrices;
  std::vector<std::shared_ptr<const PackedMatrix>> owned_matrices;  // Those that are not static.

  // The memory of one run on slices that keeps `bits_per_gate` bits of each gate and instance.
  [[nodiscard]] std::size_t workspace_bytes(std::size_t bits_per_gate) const {
    return sizeof(kernels::Slice) *
           (wire_count + shape.witness_bits + bits_per_gate * shape.gates + shape.output_bits);
  }
};

}  // namespace oneof::circuit
