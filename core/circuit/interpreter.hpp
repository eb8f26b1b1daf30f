#pragma once

#include "core/base/secret.hpp"
#include "core/circuit/circuit.hpp"
#include "core/kernels/kernels.hpp"

namespace oneof::circuit {

// Runs a circuit on slices. Linear steps mean the same to everyone; what an input, a gate and an
// output are is up to the clear evaluator or the proof system that derives from this.
class Interpreter {
 public:
  Interpreter(const Interpreter&) = delete;
  Interpreter& operator=(const Interpreter&) = delete;
  virtual ~Interpreter() { wipe_stack(); }

 protected:
  Interpreter(const Circuit& circuit, const Kernels& kernels)
      : circuit_(circuit), slices_(*kernels.slices), wires_(circuit.wire_count) {}

  // `one` is what a wire holds for the constant 1.
  void run(const Slice& one);
  [[nodiscard]] const kernels::Slices& slices() const { return slices_; }

  virtual void add_product(const kernels::Matrix& matrix, const Slice* in, Slice* out) {
    slices_.add_product(matrix, in, out);
  }
  virtual void input(std::span<Slice> out) = 0;
  virtual void gates(const kernels::Products& products, std::span<Slice> out) = 0;
  virtual void output(std::span<const Slice> in) = 0;

 private:
  std::span<Slice> at(Wires wires) { return std::span(wires_).subspan(wires.first, wires.count); }

  void execute(const Input& step) { input(at(step.out)); }
  void execute(const Constant& step);
  void execute(const Copy& step);
  void execute(const Xor& step);
  void execute(const Linear& step);
  void execute(const Gates& step);
  void execute(const Output& step) { output(at(step.in)); }

  Slice one_{};
  const Circuit& circuit_;
  const kernels::Slices& slices_;
  SecretVector<Slice> wires_;
};

}  // namespace oneof::circuit
