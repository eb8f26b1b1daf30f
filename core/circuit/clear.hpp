// Evaluation in the clear, in constant time.
#pragma once

#include "core/base/bits.hpp"
#include "core/circuit/interpreter.hpp"
#include "core/circuit/rows.hpp"

namespace oneof::circuit {

// The value of every bit that is not a linear function of others, and the output.
struct Assignment {
  SecretBytes witness;
  SecretBytes gates;
  SecretBytes output;
};

Assignment evaluate(const Circuit& circuit, const BitString& witness, const Kernels& kernels);

// Evaluates 256 instances at once.
class ClearEvaluator final : private Interpreter {
 public:
  ClearEvaluator(const Circuit& circuit, const Kernels& kernels);

  // Reads witness rows and writes output rows (see rows.hpp). `gate_row`, if given, receives the
  // gates' values and needs all instances to be equal.
  void evaluate(const std::uint8_t* witnesses, std::size_t witness_stride, std::uint8_t* outputs,
                std::size_t output_stride, std::uint8_t* gate_row = nullptr);

 private:
  void add_product(const kernels::Matrix& matrix, const Slice* in, Slice* out) override;
  void input(std::span<Slice> out) override { witnesses_.read(out); }
  void gates(const kernels::Products& products, std::span<Slice> out) override;
  void output(std::span<const Slice> in) override { outputs_.write(in); }

  RowReader witnesses_;
  RowWriter gates_;
  RowWriter outputs_;
  bool record_gates_ = false;
};

}  // namespace oneof::circuit
