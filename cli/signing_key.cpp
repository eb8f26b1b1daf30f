#include "cli/signing_key.hpp"

#include "cli/lookup.hpp"

namespace oneof::cli {

ring::PublicKey choose_key(Session& session, const std::vector<storage::KnownKey>& candidates,
                           const std::string& place) {
  if (const auto name = session.arguments.optional("--key")) {
    const storage::KnownKey key = own_key_named(session, *name);
    if (std::ranges::count(candidates, key.name, &storage::KnownKey::name) == 0) {
      throw Error(ErrorCode::kNotAMember, "your key '" + key.name + "' is not in " + place);
    }
    return key.public_key;
  }
  if (candidates.empty()) {
    throw Error(ErrorCode::kNotAMember, "you have no key in " + place + "; see `oneof key list`");
  }
  if (candidates.size() > 1)
    throw_usage("you have several keys in " + place + "; choose one with --key");
  return candidates.front().public_key;
}

void warn_of_weak_cover(Session& session, std::size_t members, std::size_t own_keys) {
  constexpr std::size_t kSmallRing = 8;
  if (own_keys > 1) {
    session.report.warn(fmt::format("{} of the keys are your own, which leaves {} to hide among",
                                    own_keys, counted(members - own_keys, "other key")));
  }
  if (members < kSmallRing) {
    session.report.warn(fmt::format("{} members are very few to hide among", members));
  }
}

ring::PublicKey own_key_in_ring(Session& session, const ring::Ring& ring) {
  std::vector<storage::KnownKey> own = storage::list_keys(session.wallet());
  std::erase_if(own, [&](const storage::KnownKey& key) { return !ring.contains(key.public_key); });
  const ring::PublicKey key = choose_key(session, own, "the ring");
  warn_of_weak_cover(session, ring.keys().size(), own.size());
  return key;
}

}  // namespace oneof::cli
