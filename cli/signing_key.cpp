#include "cli/signing_key.hpp"

#include "cli/lookup.hpp"

namespace oneof::cli {

Bound<WithKey> key_option() {
  return {&WithKey::key, {"--key", "NAME", "The key to use, if several would do"}};
}

PublicKey chosen_key(Session& session, const Candidates& candidates, const WithKey& arguments) {
  std::optional<KnownKey> wanted;
  if (arguments.key) wanted = own_key_named(session, *arguments.key);
  return choose_key(candidates, wanted);
}

void warn_of_weak_cover(Session& session, const Candidates& candidates, std::size_t members) {
  const Cover cover = cover_of(candidates, members);
  const std::size_t own_keys = candidates.keys.size();
  if (cover.shares_keys) {
    session.report.warn(fmt::format("{} of the keys are your own, which leaves {} to hide among",
                                    own_keys, counted(members - own_keys, "other key")));
  }
  if (cover.is_small) {
    session.report.warn(fmt::format("{} members are very few to hide among", members));
  }
}

PublicKey own_key_in_ring(Session& session, const Ring& ring, const WithKey& arguments) {
  check_can_hide(size_of(ring));
  const Candidates candidates = candidates_in(ring, storage::list_keys(session.wallet()));
  const PublicKey key = chosen_key(session, candidates, arguments);
  warn_of_weak_cover(session, candidates, size_of(ring));
  return key;
}

}  // namespace oneof::cli
