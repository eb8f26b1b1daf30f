// A cache of the rosters of one history, with their trees. For this folder only.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>

#include "ring/chain.hpp"

namespace oneof {

// The signatures of an archive name their rosters in any order, so each is built only on first use.
// The newest stays cached, and older ones up to a limit.
template <class Built>
class KeptRosters {
 public:
  std::shared_ptr<const Built> get(const ring::Chain& history, std::uint32_t number,
                                   const std::function<Built()>& build) const {
    const std::scoped_lock lock(mutex_);
    if (const auto kept = rosters_.find(number); kept != rosters_.end()) return kept->second;
    auto built = std::make_shared<const Built>(build());
    if (number != history.newest()) {
      kept_members_ += history.rosters[number].members;
      if (kept_members_ > kMaxKeptMembers) {
        rosters_.erase(rosters_.begin(), rosters_.lower_bound(history.newest()));
        kept_members_ = history.rosters[number].members;
      }
    }
    return rosters_[number] = std::move(built);
  }

 private:
  // With their trees, this many members take at most 270 MB.
  static constexpr std::size_t kMaxKeptMembers = std::size_t{1} << 21;

  mutable std::mutex mutex_;
  mutable std::map<std::uint32_t, std::shared_ptr<const Built>> rosters_;
  mutable std::size_t kept_members_ = 0;  // In the older rosters.
};

}  // namespace oneof
