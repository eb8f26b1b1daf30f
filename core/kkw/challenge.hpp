// The Fiat-Shamir challenge (spec 4.5).
#pragma once

#include "core/hash/domain.hpp"
#include "core/kkw/parameters.hpp"

namespace oneof::kkw {

struct Challenge {
  std::vector<std::size_t> executions;      // The opened ones, in ascending order.
  std::vector<std::size_t> hidden_parties;  // One for each of them.
};

Digest challenge_digest(const Parameters& parameters, const Digest& statement, const Salt& salt,
                        std::span<const Digest> preprocessing, const Digest& online_root);

Challenge expand_challenge(const Parameters& parameters, const Digest& digest);

}  // namespace oneof::kkw
