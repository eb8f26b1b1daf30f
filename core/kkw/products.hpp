#pragma once

#include "core/circuit/interpreter.hpp"
#include "core/circuit/rows.hpp"
#include "core/kkw/tapes.hpp"

namespace oneof::kkw {

// Runs the circuit on a batch of tapes. The tapes already give every witness bit and gate output,
// in each lane, so what remains is to carry them through the linear steps to each gate's factors
// and to note their products, and to note the output wires.
class Products final : private circuit::Interpreter {
 public:
  explicit Products(const Setting& setting);

  // `one` is what the constant 1 is in each lane.
  void compute(Tapes& tapes, const Slice& one);

  ByteSpan of_gates(std::size_t lane, std::size_t slot);
  ByteSpan outputs(std::size_t lane, std::size_t slot);

 private:
  void input(std::span<Slice> out) override { witness_.read(out); }
  void gates(const kernels::Products& factors, std::span<Slice> out) override;
  void output(std::span<const Slice> in) override { outputs_.write(in); }

  const Setting& setting_;
  std::size_t outputs_offset_;
  Rows rows_;
  circuit::RowReader witness_;
  circuit::RowReader gate_outputs_;
  circuit::RowWriter products_;
  circuit::RowWriter outputs_;
  Lanes lanes_ = Lanes::total_only();
};

}  // namespace oneof::kkw
