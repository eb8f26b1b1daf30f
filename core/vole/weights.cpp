#include "core/vole/weights.hpp"

namespace oneof::vole {

WeightedSum::WeightedSum(const Domain& domain, const Digest& second_challenge, WeightsOf what)
    : domain_(domain), key_(Seed::from(second_challenge)), what_(what) {}

Slice WeightedSum::finish() {
  if (pending_ != 0) add_piece();
  return sum_;
}

void WeightedSum::add_piece() {
  weights_.resize(pending_);
  domain_.stream(key_, StreamUse::kVoleWeights, static_cast<std::size_t>(what_), piece_++,
                 writable_bytes_of(weights_));
  sum_ ^= inner_product(domain_.kernels(), weights_, std::span(terms_).first(pending_));
  pending_ = 0;
}

}  // namespace oneof::vole
