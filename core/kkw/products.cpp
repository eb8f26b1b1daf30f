#include "core/kkw/products.hpp"

namespace oneof::kkw {

Products::Products(const Setting& setting)
    : Interpreter(setting.circuit, setting.domain.kernels()),
      setting_(setting),
      outputs_start_(circuit::padded_row(setting.circuit.shape.gates)),
      rows_(outputs_start_ + circuit::padded_row(setting.circuit.shape.output_bits)),
      witness_(setting.domain.kernels()),
      gate_outputs_(setting.domain.kernels()),
      products_(setting.domain.kernels()),
      outputs_(setting.domain.kernels()) {}

void Products::compute(Tapes& tapes, const Slice& one) {
  lanes_ = tapes.lanes();
  witness_.start(tapes[0].witness.data(), tapes.stride());
  gate_outputs_.start(tapes[0].gates.data(), tapes.stride());
  products_.start(rows_[0].data(), rows_.stride());
  outputs_.start(rows_[0].subspan(outputs_start_).data(), rows_.stride());
  run(one);
  products_.flush();
  outputs_.flush();
}

ByteSpan Products::of_gates(std::size_t lane, std::size_t slot) {
  return rows_[lanes_.instance(lane, slot)].first(setting_.gate_bytes());
}

ByteSpan Products::outputs(std::size_t lane, std::size_t slot) {
  return rows_[lanes_.instance(lane, slot)].subspan(outputs_start_, setting_.output_bytes());
}

void Products::gates(const kernels::Products& factors, std::span<Slice> out) {
  if (lanes_.splits() == 0) {
    slices().multiply(factors, out.data());
  } else {
    slices().cross_multiply(factors, lanes_.width(), out.data());
  }
  // The products are only noted. The circuit goes on with the gates' outputs from the tapes.
  products_.write(out);
  gate_outputs_.read(out);
}

}  // namespace oneof::kkw
