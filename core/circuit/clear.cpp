#include "core/circuit/clear.hpp"

#include "oneof/error.hpp"

namespace oneof::circuit {

Assignment evaluate(const Circuit& circuit, const BitString& witness, const Kernels& kernels) {
  const Shape& shape = circuit.shape;
  if (witness.size() != shape.witness_bits) {
    throw Error(ErrorCode::kUsage, "the witness does not have the size that the circuit takes");
  }
  Assignment values{SecretBytes(padded_row(shape.witness_bits)),
                    SecretBytes(padded_row(shape.gates)),
                    SecretBytes(padded_row(shape.output_bits))};
  put(values.witness, witness.bytes());
  ClearEvaluator(circuit, kernels)
      .evaluate(values.witness.data(), 0, values.output.data(), 0, values.gates.data());
  values.witness.resize(bytes_for(shape.witness_bits));
  values.gates.resize(bytes_for(shape.gates));
  values.output.resize(bytes_for(shape.output_bits));
  return values;
}

ClearEvaluator::ClearEvaluator(const Circuit& circuit, const Kernels& kernels)
    : Interpreter(circuit, kernels), witnesses_(kernels), gates_(kernels), outputs_(kernels) {}

void ClearEvaluator::evaluate(const std::uint8_t* witnesses, std::size_t witness_stride,
                              std::uint8_t* outputs, std::size_t output_stride,
                              std::uint8_t* gate_row) {
  record_gates_ = gate_row != nullptr;
  witnesses_.start(witnesses, witness_stride);
  gates_.start(gate_row, 0);
  outputs_.start(outputs, output_stride);
  constexpr std::uint64_t kOnes = ~std::uint64_t{0};
  run({{kOnes, kOnes, kOnes, kOnes}});
  gates_.flush();
  outputs_.flush();
}

void ClearEvaluator::add_product(const kernels::Matrix& matrix, const Slice* in, Slice* out) {
  (record_gates_ ? add_product_of_equal_instances : slices().add_product)(matrix, in, out);
}

void ClearEvaluator::gates(const kernels::Products& products, std::span<Slice> out) {
  slices().multiply(products, out.data());
  if (record_gates_) gates_.write(out);
}

}  // namespace oneof::circuit
