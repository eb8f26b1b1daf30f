#include "core/kkw/challenge.hpp"

#include <set>

#include "core/hash/sampler.hpp"
#include "core/hash/transcript.hpp"

namespace oneof::kkw {

Digest challenge_digest(const Parameters& parameters, const Digest& statement, const Salt& salt,
                        std::span<const Digest> preprocessing, const Digest& online_root) {
  return Transcript("kkw challenge")
      .add("parties", parameters.parties)
      .add("executions", parameters.executions)
      .add("opened", parameters.opened)
      .add("statement", statement)
      .add("salt", salt)
      .add("preprocessing", bytes_of(preprocessing))
      .add("online", online_root)
      .finish();
}

Challenge expand_challenge(const Parameters& parameters, const Digest& digest) {
  Sampler sampler(digest);
  std::set<std::size_t> executions;
  while (executions.size() < parameters.opened) {
    executions.insert(sampler.below(parameters.executions));
  }
  Challenge challenge{{executions.begin(), executions.end()}, {}};
  while (challenge.hidden_parties.size() < parameters.opened) {
    challenge.hidden_parties.push_back(sampler.below(parameters.parties));
  }
  return challenge;
}

}  // namespace oneof::kkw
