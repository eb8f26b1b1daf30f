#include "core/circuit/interpreter.hpp"

namespace oneof::circuit {

void Interpreter::run(const Slice& one) {
  one_ = one;
  for (const Step& step : circuit_.steps) {
    std::visit([this](const auto& typed) { execute(typed); }, step);
  }
}

void Interpreter::execute(const Constant& step) {
  slices_.spread(circuit_.constants.data() + step.first_byte, step.out.count, one_,
                 at(step.out).data());
}

void Interpreter::execute(const Copy& step) {
  const auto in = at({step.in, step.out.count});
  std::copy(in.begin(), in.end(), at(step.out).begin());
}

void Interpreter::execute(const Xor& step) {
  auto out = at(step.out);
  if (out.size() == 1) {  // Most steps of a Bristol circuit, where the call would cost the most.
    Slice sum = wires_[step.left];
    for (std::size_t i = 0; i < kernels::kLanes; ++i) sum.lanes[i] ^= wires_[step.right].lanes[i];
    out[0] = sum;
    return;
  }
  slices_.add(bytes_of(at({step.left, step.out.count})).data(),
              bytes_of(at({step.right, step.out.count})).data(), out.size_bytes(),
              writable_bytes_of(out).data());
}

void Interpreter::execute(const Linear& step) {
  const kernels::Matrix& matrix = circuit_.matrices[step.matrix];
  slices_.add_product(matrix, at({step.in, matrix.columns}).data(),
                      at({step.out, matrix.rows}).data());
}

void Interpreter::execute(const Gates& step) {
  gates({&wires_[step.left], &wires_[step.right], step.out.count, step.terms, step.shared_left},
        at(step.out));
}

}  // namespace oneof::circuit
