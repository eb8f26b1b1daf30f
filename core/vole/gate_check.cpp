#include "core/vole/gate_check.hpp"

#include "core/circuit/interpreter.hpp"
#include "core/vole/tagged_bit.hpp"
#include "core/vole/weights.hpp"

namespace oneof::vole {
namespace {

// Gives each witness bit and each gate's output its row. On both sides a gate then has a term with
// products of two rows and a term without, and an output has only the latter.
class RowInterpreter : protected circuit::Interpreter {
 protected:
  RowInterpreter(const Setting& setting, const Digest& challenge, std::span<const Slice> rows)
      : Interpreter(setting.circuit, setting.kernels()),
        kernels_(setting.kernels()),
        quadratic_(setting.domain, challenge, WeightsOf::kGates),
        linear_(setting.domain, challenge, WeightsOf::kGates),
        outputs_(setting.domain, challenge, WeightsOf::kOutputs),
        witness_rows_(rows.first(setting.shape().witness_bits)),
        gate_rows_(rows.subspan(witness_rows_.size(), setting.shape().gates)) {}

  void read_gates(std::span<Slice> out) { read(gate_rows_, out); }

  const Kernels& kernels_;
  WeightedSum quadratic_;
  WeightedSum linear_;
  WeightedSum outputs_;

 private:
  void input(std::span<Slice> out) final { read(witness_rows_, out); }

  static void read(std::span<const Slice>& unread, std::span<Slice> out) {
    std::ranges::copy(unread.first(out.size()), out.begin());
    unread = unread.subspan(out.size());
  }

  std::span<const Slice> witness_rows_;
  std::span<const Slice> gate_rows_;
};

class ProverRun final : RowInterpreter {
 public:
  ProverRun(const Setting& setting, const Digest& challenge, std::span<const Slice> rows)
      : RowInterpreter(setting, challenge, rows) {}

  Coefficients weigh() {
    run(power_of_x(kBitColumn));  // The constant 1, whose V is zero.
    return {.a0 = quadratic_.finish(), .a1 = linear_.finish() ^ outputs_.finish()};
  }

 private:
  // A0 = the sum of V_a V_b, and A1 = V_z + the sum of a V_b + b V_a.
  void gates(const kernels::Products& products, std::span<Slice> out) override {
    read_gates(out);
    v_a_.resize(products.terms);
    v_b_.resize(products.terms);
    for (std::size_t k = 0; k < products.count; ++k) {
      Slice a1 = v_of(out[k]);
      for (std::size_t t = 0; t < products.terms; ++t) {
        const Slice& a = products.left_factor(t, k);
        const Slice& b = products.right_factor(t, k);
        v_a_[t] = v_of(a);
        v_b_[t] = v_of(b);
        a1 ^= times_bit(bit_of(a), v_of(b)) ^ times_bit(bit_of(b), v_of(a));
      }
      quadratic_.add(inner_product(kernels_, v_a_, v_b_));
      linear_.add(a1);
    }
  }

  // A0 = 0, and A1 = V_o.
  void output(std::span<const Slice> in) override {
    for (const Slice& wire : in) outputs_.add(v_of(wire));
  }

  SecretVector<Slice> v_a_;
  SecretVector<Slice> v_b_;
};

class VerifierRun final : RowInterpreter {
 public:
  VerifierRun(const Setting& setting, const Digest& challenge, std::span<const Slice> rows,
              const Slice& delta, ByteView expected)
      : RowInterpreter(setting, challenge, rows), delta_(delta), expected_(expected) {}

  // The factor Delta is taken out of the sum.
  Slice weigh() {
    run(delta_);
    return quadratic_.finish() ^ times(kernels_, linear_.finish() ^ outputs_.finish(), delta_);
  }

 private:
  // B = the sum of Q_a Q_b, plus Q_z Delta.
  void gates(const kernels::Products& products, std::span<Slice> out) override {
    kernels_.field->multiply(products, out.data());
    for (const Slice& sum : out) quadratic_.add(sum);
    read_gates(out);
    for (const Slice& q_z : out) linear_.add(q_z);
  }

  // B = (Q_o + e Delta) Delta, where e is the expected bit.
  void output(std::span<const Slice> in) override {
    for (const Slice& q_o : in) {
      outputs_.add(q_o ^ times_bit(bit_at(expected_, next_output_++), delta_));
    }
  }

  Slice delta_;
  ByteView expected_;
  std::size_t next_output_ = 0;
};

}  // namespace

Coefficients weigh_as_prover(const Setting& setting, const Digest& second_challenge,
                             std::span<const Slice> rows) {
  return ProverRun(setting, second_challenge, rows).weigh();
}

Slice weigh_as_verifier(const Setting& setting, const Digest& second_challenge,
                        std::span<const Slice> rows, const Slice& delta, ByteView output) {
  return VerifierRun(setting, second_challenge, rows, delta, output).weigh();
}

}  // namespace oneof::vole
