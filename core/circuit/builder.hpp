#pragma once

#include "core/circuit/circuit.hpp"

namespace oneof::circuit {

// Writes a circuit step by step. Functions that return wires take fresh ones.
class Builder {
 public:
  // Wires taken during its life are free for reuse afterwards, which keeps them in the cache.
  class Scratch {
   public:
    explicit Scratch(Builder& builder) : builder_(builder), mark_(builder.next_wire_) {}
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() { builder_.next_wire_ = mark_; }

   private:
    Builder& builder_;
    std::uint32_t mark_;
  };

  Wires fresh(std::uint32_t count);
  Wires input(std::uint32_t count);
  Wires constant(ByteView bits, std::uint32_t count);
  Wires constant(ByteView bytes) { return constant(bytes, 8 * std::uint32_t(bytes.size())); }
  Wires zeros(std::uint32_t count) { return constant(Bytes(bytes_for(count)), count); }
  Wires sum(Wires left, Wires right);

  void set_constant(Wires out, ByteView bits);
  void set_copy(Wires out, Wires in);
  void set_sum(Wires out, Wires left, Wires right);
  void add(Wires out, Wires in) { set_sum(out, out, in); }
  // out += matrix * in, where `out` and `in` do not overlap. A view must outlive the circuit.
  void add_product(Wires out, const kernels::Matrix& matrix, Wires in);
  void add_product(Wires out, std::shared_ptr<const PackedMatrix> matrix, Wires in);

  // Gate k is left[k] * right[k]. In both kinds of gates, `out` overlaps no factor.
  void set_products(Wires out, Wires left, Wires right);
  // Gate k is the sum over t of weights[t] * table[t * out.count + k].
  void set_weighted_sums(Wires out, Wires weights, Wires table);

  void output(Wires in);

  Circuit finish() { return std::move(circuit_); }

 private:
  Circuit circuit_;
  std::uint32_t next_wire_ = 0;
};

}  // namespace oneof::circuit
