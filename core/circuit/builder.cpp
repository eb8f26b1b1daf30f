#include "core/circuit/builder.hpp"

#include <limits>
#include <stdexcept>

namespace oneof::circuit {
namespace {

// The interpreter trusts the sizes in a step, so a mistake must stop here.
void require_fit(bool fits) {
  if (!fits) throw std::logic_error("the wires of a circuit step do not fit together");
}

}  // namespace

Wires Builder::fresh(std::uint32_t count) {
  const Wires wires{next_wire_, count};
  next_wire_ += count;
  circuit_.wire_count = std::max(circuit_.wire_count, next_wire_);
  return wires;
}

Wires Builder::input(std::uint32_t count) {
  const Wires out = fresh(count);
  circuit_.steps.emplace_back(Input{out});
  circuit_.shape.witness_bits += count;
  return out;
}

Wires Builder::constant(ByteView bits, std::uint32_t count) {
  const Wires out = fresh(count);
  set_constant(out, bits);
  return out;
}

Wires Builder::sum(Wires left, Wires right) {
  const Wires out = fresh(left.count);
  set_sum(out, left, right);
  return out;
}

void Builder::set_constant(Wires out, ByteView bits) {
  require_fit(bits.size() == bytes_for(out.count));
  circuit_.steps.emplace_back(Constant{out, static_cast<std::uint32_t>(circuit_.constants.size())});
  circuit_.constants.insert(circuit_.constants.end(), bits.begin(), bits.end());
}

void Builder::set_copy(Wires out, Wires in) {
  require_fit(out.count == in.count);
  circuit_.steps.emplace_back(Copy{out, in.first});
}

void Builder::set_sum(Wires out, Wires left, Wires right) {
  require_fit(out.count == left.count && out.count == right.count);
  circuit_.steps.emplace_back(Xor{out, left.first, right.first});
}

void Builder::add_product(Wires out, const kernels::Matrix& matrix, Wires in) {
  require_fit(out.count == matrix.rows && in.count == matrix.columns);
  const auto index = static_cast<std::uint32_t>(circuit_.matrices.size());
  circuit_.steps.emplace_back(Linear{out.first, in.first, index});
  circuit_.matrices.push_back(matrix);
}

void Builder::add_product(Wires out, std::shared_ptr<const PackedMatrix> matrix, Wires in) {
  circuit_.owned_matrices.push_back(std::move(matrix));
  add_product(out, circuit_.owned_matrices.back()->view(), in);
}

void Builder::set_products(Wires out, Wires left, Wires right) {
  require_fit(out.count == left.count && out.count == right.count);
  circuit_.steps.emplace_back(Gates{out, left.first, right.first, 1, false});
  circuit_.shape.gates += out.count;
}

void Builder::set_weighted_sums(Wires out, Wires weights, Wires table) {
  require_fit(weights.count > 0 && weights.count <= std::numeric_limits<std::uint16_t>::max() &&
              table.count == weights.count * out.count);
  const auto terms = static_cast<std::uint16_t>(weights.count);
  circuit_.steps.emplace_back(Gates{out, weights.first, table.first, terms, true});
  circuit_.shape.gates += out.count;
}

void Builder::output(Wires in) {
  circuit_.steps.emplace_back(Output{in});
  circuit_.shape.output_bits += in.count;
}

}  // namespace oneof::circuit
