#include "core/kkw/products.hpp"

namespace oneof::kkw {

Products::Products(const Setting& setting)
    : Interpreter(setting.circuit, setting.domain.kernels()),
      setting_(setting),
      output_rows_(setting.output_bytes()),
      witness_(setting.domain.kernels()),
      gate_outputs_(setting.domain.kernels()),
      products_(setting.domain.kernels(), circuit::RowWriter::Mode::kAdd),
      outputs_(setting.domain.kernels()) {}

void Products::add_to(Tapes& tapes, const Slice& one) {
  lanes_ = tapes.lanes();
  witness_.start(tapes[0].witness.data(), tapes.stride());
  gate_outputs_.start(tapes[0].gates.data(), tapes.stride());
  products_.start(tapes[0].products.data(), tapes.stride());
  outputs_.start(output_rows_[0].data(), output_rows_.stride());
  run(one);
  products_.flush();
  outputs_.flush();
}

ByteSpan Products::outputs(std::size_t lane, std::size_t slot) {
  return output_rows_[lanes_.instance(lane, slot)].first(setting_.output_bytes());
}

void Products::gates(const kernels::Products& factors, std::span<Slice> out) {
  if (lanes_.splits() == 0) {
    slices().multiply(factors, out.data());
  } else {
    slices().cross_multiply(factors, lanes_.width(), out.data());
  }
  // The products only go to the shares. The circuit goes on with the gates' outputs from the tapes.
  products_.write(out);
  gate_outputs_.read(out);
}

}  // namespace oneof::kkw
