#include "api/choosing.hpp"

#include "api/internals.hpp"

namespace oneof {
namespace {

const MemberRecord* current_record(const PublicKey& member,
                                   std::span<const MemberRecord> memberships) {
  const auto found = std::ranges::find_if(memberships, [&](const MemberRecord& record) {
    return record.revoked == 0 && record.member == member;
  });
  return found == memberships.end() ? nullptr : &*found;
}

}  // namespace

Candidates candidates_in(const Ring& ring, std::vector<KnownKey> own_keys) {
  ring::check_can_hide(ring.size());
  std::erase_if(own_keys, [&](const KnownKey& key) {
    return !ring_of(ring).contains({key.public_key.bytes});
  });
  return {"the ring", std::move(own_keys), ring.size()};
}

Candidates candidates_in(const Group& group, const std::string& name,
                         std::span<const MemberRecord> memberships,
                         std::vector<KnownKey> own_keys) {
  if (memberships.empty()) {
    throw MendableError(ErrorCode::kNotAMember, Trouble::kNotJoined,
                        "you have not joined '" + name + "'");
  }
  std::erase_if(own_keys, [&](const KnownKey& key) {
    return current_record(key.public_key, memberships) == nullptr;
  });
  const MemberRecord& last = memberships.back();
  if (own_keys.empty() && last.removed != 0) {
    throw Error(ErrorCode::kRevoked, "your membership of '" + name + "' was revoked in roster " +
                                         std::to_string(last.removed));
  }
  if (own_keys.empty() && last.revoked != 0) {
    throw MendableError(ErrorCode::kCredentialNeeded, Trouble::kCredentialNeeded,
                        "'" + name + "' was renewed in roster " + std::to_string(last.revoked) +
                            ", which gave each member a new tracing key");
  }
  ring::check_can_hide(group.size());
  return {"the group", std::move(own_keys), group.size()};
}

Candidates owners_of(const Pen& pen, Candidates candidates, const SecretSource& secret_of) {
  std::erase_if(candidates.keys,
                [&](const KnownKey& key) { return !pen.belongs_to(secret_of(key.public_key)); });
  if (candidates.keys.empty()) {
    throw Error(ErrorCode::kNotAMember,
                "the pen was made for none of your keys in " + candidates.place);
  }
  return {"that pen", std::move(candidates.keys), candidates.members};
}

PublicKey choose_key(const Candidates& candidates, const std::optional<KnownKey>& wanted) {
  const auto& [place, keys, members] = candidates;
  if (wanted) {
    if (std::ranges::count(keys, wanted->name, &KnownKey::name) == 0) {
      throw Error(ErrorCode::kNotAMember, "your key '" + wanted->name + "' is not in " + place);
    }
    return wanted->public_key;
  }
  if (keys.empty()) {
    throw MendableError(ErrorCode::kNotAMember, Trouble::kNoKeyToSignWith,
                        "you have no key in " + place);
  }
  if (keys.size() > 1) {
    throw MendableError(ErrorCode::kUsage, Trouble::kSeveralKeysToSignWith,
                        "you have several keys in " + place);
  }
  return keys.front().public_key;
}

PublicKey tracing_key_of(const PublicKey& member, std::span<const MemberRecord> memberships) {
  const MemberRecord* record = current_record(member, memberships);
  if (record == nullptr) throw Error(ErrorCode::kNotAMember, "this key is not in the group");
  return record->tracing;
}

}  // namespace oneof
