#include "core/circuit/interpreter.hpp"

namespace oneof::circuit {

void Interpreter::run(const Slice& one) {
  one_ = one;
  Slice* const wires = wires_.data();
  for (const Step& step : circuit_.steps) {
    // Most steps of a Bristol circuit, where a call would cost more than the work.
    if (const auto* sum = std::get_if<Xor>(&step); sum != nullptr && sum->out.count == 1) {
      const Slice left = wires[sum->left];
      const Slice right = wires[sum->right];
#pragma GCC unroll 4
      for (std::size_t i = 0; i < kernels::kSliceWords; ++i)
        wires[sum->out.first].words[i] = left.words[i] ^ right.words[i];
      continue;
    }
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
  slices_.add(bytes_of(at({step.left, step.out.count})).data(),
              bytes_of(at({step.right, step.out.count})).data(), out.size_bytes(),
              writable_bytes_of(out).data());
}

void Interpreter::execute(const Linear& step) {
  const kernels::Matrix& matrix = circuit_.matrices[step.matrix];
  add_product(matrix, at({step.in, matrix.columns}).data(), at({step.out, matrix.rows}).data());
}

void Interpreter::execute(const Gates& step) {
  gates({&wires_[step.left], &wires_[step.right], step.out.count, step.terms, step.shared_left},
        at(step.out));
}

}  // namespace oneof::circuit
