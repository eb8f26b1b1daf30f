#pragma once

#include "core/circuit/interpreter.hpp"
#include "core/circuit/rows.hpp"
#include "core/kkw/tapes.hpp"

namespace oneof::kkw {

// The sums of products in spec 4.3, 4.4 and 4.8, for every lane of a batch (see README.md). The
// tapes give each witness bit and gate output. One run of the circuit carries them through the XORs
// to the factors of each gate, and to the outputs.
class Products final : private circuit::Interpreter {
 public:
  explicit Products(const Setting& setting);

  // Adds the sum over each gate's terms to its product share, in every lane. `one` is what the
  // constant 1 is in each lane.
  void add_to(Tapes& tapes, const Slice& one);

  // One bit for each output: what the lane holds on that wire.
  ByteSpan outputs(std::size_t lane, std::size_t slot);

 private:
  void input(std::span<Slice> out) override { witness_.read(out); }
  void gates(const kernels::Products& factors, std::span<Slice> out) override;
  void output(std::span<const Slice> in) override { outputs_.write(in); }

  const Setting& setting_;
  circuit::Rows output_rows_;
  circuit::RowReader witness_;
  circuit::RowReader gate_outputs_;
  circuit::RowWriter products_;
  circuit::RowWriter outputs_;
  Lanes lanes_ = Lanes::total_only();
};

}  // namespace oneof::kkw
