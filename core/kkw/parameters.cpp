#include "core/kkw/parameters.hpp"

#include <algorithm>
#include <cmath>

#include "core/kernels/api.hpp"
#include "oneof/error.hpp"

namespace oneof::kkw {

const Parameters& Parameters::validate() const {
  constexpr std::size_t kMaxExecutions = 4096;  // The counter block has 12 bits for them.
  if (!std::has_single_bit(parties) || parties < 2 || splits() > kernels::kMaxSplits ||
      opened == 0 || opened > executions || executions > kMaxExecutions) {
    throw Error(ErrorCode::kUsage, "these KKW parameters are out of range");
  }
  return *this;
}

// A cheater spoils some preprocessings, all of which must be among the opened executions, and
// must guess the hidden party in each of the other opened ones.
double Parameters::soundness_bits() const {
  double all_spoiled_opened = 0;
  auto weakest = static_cast<double>(opened * splits());
  for (std::size_t spoiled = 1; spoiled <= opened; ++spoiled) {
    all_spoiled_opened += std::log2(static_cast<double>(executions - spoiled + 1) /
                                    static_cast<double>(opened - spoiled + 1));
    const auto guesses = static_cast<double>((opened - spoiled) * splits());
    weakest = std::min(weakest, all_spoiled_opened + guesses);
  }
  return weakest;
}

}  // namespace oneof::kkw
