// The weights chi (spec 4), with which all gates and outputs are checked in one equation.
#pragma once

#include "core/vole/field.hpp"
#include "core/vole/setting.hpp"

namespace oneof::vole {

// The j of the weights' streams.
enum class WeightsOf : std::uint8_t { kGates = 0, kOutputs = 1 };

// The sum of chi[i] · term i, for terms that come in order.
class WeightedSum {
 public:
  WeightedSum(const Domain& domain, const Digest& second_challenge, WeightsOf what);

  void add(const Slice& term) {
    terms_[pending_++] = term;
    if (pending_ == kPieceSize) add_piece();
  }
  // After the last term.
  Slice finish();

 private:
  void add_piece();

  const Domain& domain_;
  Seed key_;
  WeightsOf what_;
  std::size_t piece_ = 0;
  std::size_t pending_ = 0;
  SecretVector<Slice> terms_ = SecretVector<Slice>(kPieceSize);
  std::vector<Slice> weights_;
  Slice sum_{};
};

}  // namespace oneof::vole
