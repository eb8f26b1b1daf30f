#include "core/kkw/products.hpp"

namespace oneof::kkw {

Products::Products(const Setting& setting)
    : Interpreter(setting.circuit, setting.domain.kernels()),
      setting_(setting),
      outputs_offset_(circuit::padded_row(setting.circuit.shape.gates)),
      rows_(kernels::kFirstShareLane + setting.parameters.splits(),
            outputs_offset_ + circuit::padded_row(setting.circuit.shape.output_bits)),
      witness_(setting.domain.kernels()),
      gate_outputs_(setting.domain.kernels()),
      products_(setting.domain.kernels()),
      outputs_(setting.domain.kernels()) {}

void Products::compute(Tapes& tapes) {
  using kernels::kFirstShareLane;
  using kernels::kLanes;
  with_shares_ = tapes.folding() == Tapes::Folding::kWithShares;
  if (with_shares_ && kFirstShareLane + setting_.parameters.splits() > kLanes) {
    // 128 parties need one lane more than a slice has, so that lane gets a run of its own.
    tapes.rows().swap_lanes(kFirstShareLane, kLanes);
    run_lanes(tapes);
    tapes.rows().swap_lanes(kFirstShareLane, kLanes);
    rows_.swap_lanes(kFirstShareLane, kLanes);
  }
  run_lanes(tapes);
}

ByteSpan Products::of_gates(std::size_t lane, std::size_t slot) {
  return rows_(lane, slot).first(setting_.gate_bytes());
}

ByteSpan Products::outputs(std::size_t lane, std::size_t slot) {
  return rows_(lane, slot).subspan(outputs_offset_, setting_.output_bytes());
}

void Products::run_lanes(Tapes& tapes) {
  witness_.start(tapes(0, 0).witness.data(), tapes.rows().stride());
  gate_outputs_.start(tapes(0, 0).gates.data(), tapes.rows().stride());
  products_.start(of_gates(0, 0).data(), rows_.stride());
  outputs_.start(outputs(0, 0).data(), rows_.stride());
  Slice one{};  // A constant has no mask.
  if (with_shares_) one.lanes[kernels::kValueLane] = ~0U;
  run(one);
  products_.flush();
  outputs_.flush();
}

void Products::gates(const kernels::Products& factors, std::span<Slice> out) {
  (with_shares_ ? slices().cross_multiply : slices().multiply)(factors, out.data());
  products_.write(out);
  gate_outputs_.read(out);
}

}  // namespace oneof::kkw
