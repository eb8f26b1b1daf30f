#include "core/circuit/netlist.hpp"

#include "core/base/cursor.hpp"
#include "core/circuit/builder.hpp"
#include "core/hash/transcript.hpp"
#include "oneof/error.hpp"

namespace oneof::circuit {

void check_value_bits(std::size_t bits) {
  if (bits > kMaxValueBits) {
    throw Error(ErrorCode::kOverLimit,
                "a circuit has at most 1,048,576 input bits, and as many output bits");
  }
}

void check_gate_count(std::size_t gates) {
  if (gates > kMaxGates)
    throw Error(ErrorCode::kOverLimit, "a circuit has at most 16,777,216 gates");
}

Nets Netlist::add_input(std::size_t bits) {
  check_value_bits(first_gate_ - 2 + bits);
  input_bits_.push_back(static_cast<std::uint32_t>(bits));
  Nets value(bits);
  for (std::size_t i = bits; i-- > 0;) value[i] = first_gate_++;
  return value;
}

void Netlist::add_output(const Nets& value) {
  check_value_bits(outputs_.size() + value.size());
  output_bits_.push_back(static_cast<std::uint32_t>(value.size()));
  outputs_.insert(outputs_.end(), value.rbegin(), value.rend());
}

Net Netlist::exclusive_or(Net left, Net right) {
  if (left == kZero || right == kZero || (left <= kOne && right <= kOne)) return left ^ right;
  return add_gate({left, right, false});
}

Net Netlist::both(Net left, Net right) {
  if (left == kZero || right == kOne) return left;
  if (right == kZero || left == kOne) return right;
  return add_gate({left, right, true});
}

Net Netlist::add_gate(const Gate& gate) {
  check_gate_count(gates_.size() + 1);
  gates_.push_back(gate);
  return first_gate_ + static_cast<Net>(gates_.size() - 1);
}

Digest Netlist::digest() const {
  const auto numbers = [](const std::vector<std::uint32_t>& list) {
    Writer out;
    for (const std::uint32_t number : list) out.u32(number);
    return out.finish();
  };
  Bytes gates(9 * gates_.size());
  ByteSpan rest = gates;
  for (const auto& [left, right, is_and] : gates_) {
    rest = put(put(put(rest, big_endian<1>(is_and ? 1 : 0)), big_endian<4>(left)),
               big_endian<4>(right));
  }
  return Transcript("netlist")
      .add("inputs", numbers(input_bits_))
      .add("outputs", numbers(output_bits_))
      .add("gates", gates)
      .add("output nets", numbers(outputs_))
      .finish();
}

Program Netlist::into_program(const Digest& id) && {
  const auto netlist = std::make_shared<const Netlist>(std::move(*this));
  return {id, netlist->input_bits_, netlist->output_bits_,
          [netlist](const PublicInputs& values) { return netlist->compile(values); }};
}

// A wire is used again once its net has been read for the last time, which keeps the wires of
// even a large circuit in the cache.
Circuit Netlist::compile(const PublicInputs& values) const {
  constexpr Net kAlways = UINT32_MAX;
  std::vector<Net> last_reader(first_gate_ + gates_.size());
  for (Net net = first_gate_; net < last_reader.size(); ++net) {
    const Gate& gate = gates_[net - first_gate_];
    last_reader[gate.left] = last_reader[gate.right] = last_reader[net] = net;
  }
  for (const Net net : outputs_) last_reader[net] = kAlways;

  Builder builder;
  std::vector<std::uint32_t> wire_of;
  wire_of.reserve(last_reader.size());
  const auto place = [&wire_of](Wires wires) {
    for (std::uint32_t i = 0; i < wires.count; ++i) wire_of.push_back(wires.first + i);
  };
  place(builder.constant(Bytes{0x40}, 2));
  for (std::size_t i = 0; i < input_bits_.size(); ++i) {
    place(values[i] ? builder.constant(values[i]->bytes(), input_bits_[i])
                    : builder.input(input_bits_[i]));
  }
  const auto wire = [&wire_of](Net net) { return Wires{wire_of[net], 1}; };
  std::vector<Wires> unused;
  for (const Gate& gate : gates_) {
    const auto net = static_cast<Net>(wire_of.size());
    if (unused.empty()) unused.push_back(builder.fresh(1));
    place(unused.back());
    unused.pop_back();
    if (gate.is_and) {
      builder.set_products(wire(net), wire(gate.left), wire(gate.right));
    } else {
      builder.set_sum(wire(net), wire(gate.left), wire(gate.right));
    }
    for (const Net read : {gate.left, gate.right, net}) {
      if (last_reader[read] != net) continue;
      last_reader[read] = kAlways;
      unused.push_back(wire(read));
    }
  }
  for (const Net net : outputs_) builder.output(wire(net));
  return builder.finish();
}

}  // namespace oneof::circuit
