#include "cli/common/signing_key.hpp"

#include "cli/common/lookup.hpp"

namespace oneof::cli {

Bound<WithKey> key_option() {
  return {&WithKey::key, {"--key", "NAME", "The key to use, if several would do"}};
}

PublicKey chosen_key(Session& session, const Candidates& candidates, const WithKey& arguments) {
  std::optional<KnownKey> wanted;
  if (arguments.key) wanted = own_key_named(session, *arguments.key);
  return choose_key(candidates, wanted);
}

void warn_of_own_keys(Session& session, std::size_t own_keys, std::size_t members) {
  session.report.warn(fmt::format("{} of the keys are your own, which leaves {} to hide among",
                                  own_keys, counted(members - own_keys, "other key")));
}

void warn_of_weak_cover(Session& session, const Candidates& candidates) {
  if (candidates.keys.size() > 1)
    warn_of_own_keys(session, candidates.keys.size(), candidates.members);
  if (candidates.has_few_members())
    session.report.warn(fmt::format(
        "{} members are very few to hide among; if you can, sign among more", candidates.members));
}

PublicKey own_key_in_ring(Session& session, const Ring& ring, const WithKey& arguments) {
  const Candidates candidates = candidates_in(ring, storage::list_keys(session.wallet()));
  const PublicKey key = chosen_key(session, candidates, arguments);
  warn_of_weak_cover(session, candidates);
  return key;
}

}  // namespace oneof::cli
