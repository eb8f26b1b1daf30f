#include "api/groups.hpp"

#include "api/group_rows.hpp"
#include "api/internals.hpp"
#include "core/base/encoding.hpp"
#include "group/manager.hpp"

namespace oneof {
namespace {

static_assert(kMaxRosterNumber + 1 == ring::kMaxRosters);

std::vector<SecretKey> wrap_secret_keys(const std::vector<ring::SecretKey>& keys) {
  std::vector<SecretKey> wrapped;
  std::ranges::transform(keys, std::back_inserter(wrapped), wrap_key);
  return wrapped;
}

// The next version of `group`, with the same seals.
Group signed_group(const Group& group, group::History history, const SecretKey& manager,
                   const Compute& compute) {
  auto file = group::GroupFile::sign(std::move(history), Internals::of(manager).key, compute);
  file.seals = Internals::of(group).file.seals;
  return wrap_group(std::move(file));
}

}  // namespace

std::shared_ptr<const group::Roster> GroupState::roster(std::uint32_t number,
                                                        const Compute& compute) const {
  return rosters_.get(file.history, number,
                      [&] { return group::roster_of(file.history, number, compute); });
}

MemberRecord GroupState::record(std::size_t index) const {
  const auto& [entry, joined, revoked] = file.history.records[index];
  MemberRecord found{{entry.tracing.bytes}, {entry.member.bytes}, joined, revoked};
  if (revoked == 0) return found;
  const std::scoped_lock lock(mutex_);
  if (removals_.empty()) removals_ = file.history.removals();
  found.removed = removals_[index];
  return found;
}

bool GroupState::has_lost_members(std::uint32_t roster) const {
  const std::scoped_lock lock(mutex_);
  if (losses_.empty()) losses_ = file.history.rosters_with_losses();
  return losses_.at(roster);
}

bool GroupState::has_revoked(const ring::PublicKey& member) const {
  const std::scoped_lock lock(mutex_);
  if (!revoked_) revoked_ = group::revoked_members(file.history);
  return std::ranges::binary_search(*revoked_, member);
}

Group Group::create(std::string_view name, const SecretKey& manager, ThreadOptions options) {
  return wrap_group(group::GroupFile::sign(group::found_group(name, {manager.public_key().bytes}),
                                           Internals::of(manager).key, compute_of(options)));
}

Group read_group(ByteView binary, ThreadOptions options) {
  Group group = wrap_group(formats::decode<group::GroupFile>(binary));
  check_signature(group, options);
  return group;
}

void check_newest_roster(const Group& group, ThreadOptions options) {
  Internals::of(group).roster(group.roster(), compute_of(options));
}

Group Group::decode(std::string_view file, ThreadOptions options) {
  Group group = read_group(formats::to_binary(copy_of(file), group::GroupFile::kKind), options);
  check_newest_roster(group, options);
  return group;
}

Group Group::decode_for(std::string_view file, std::uint32_t roster, ThreadOptions options) {
  Group group = read_group(formats::to_binary(copy_of(file), group::GroupFile::kKind), options);
  Internals::of(group).roster(std::min(roster, group.roster()), compute_of(options));
  return group;
}

std::string Group::encode(Encoding encoding) const {
  return encoded(Internals::of(*this).file.encode(), encoding);
}

std::string Group::id() const { return to_hex(history_of(*this).id); }

std::string Group::name() const { return history_of(*this).name; }

void Group::check_id(std::string_view id) const {
  history_of(*this).check_has_id(pasted_digest(id, "an id"));
}

PublicKey Group::manager() const { return {history_of(*this).key().bytes}; }

std::string Group::roster_id() const { return to_hex(history_of(*this).id_of(roster())); }

std::optional<std::string> Group::date() const { return date_of(history_of(*this), roster()); }

std::uint32_t Group::roster() const { return history_of(*this).newest(); }

std::size_t Group::size() const { return history_of(*this).rosters.back().members; }

std::vector<PublicKey> Group::members() const {
  std::vector<PublicKey> keys;
  for (const group::Entry& entry : history_of(*this).entries(roster())) {
    keys.push_back({entry.member.bytes});
  }
  return keys;
}

std::vector<MemberRecord> Group::records() const {
  std::vector<MemberRecord> records(history_of(*this).records.size());
  for (std::size_t i = 0; i < records.size(); ++i) records[i] = Internals::of(*this).record(i);
  return records;
}

std::optional<MemberRecord> record_with(const Group& group, const PublicKey& tracing) {
  const group::Record* found = group::find_record_var(history_of(group), {tracing.bytes});
  if (found == nullptr) return std::nullopt;
  return Internals::of(group).record(
      static_cast<std::size_t>(found - history_of(group).records.data()));
}

void check_continues(const Group& offered, const Group& known) {
  ring::check_continues(history_of(offered), history_of(known));
}

Group reconcile(const Group& offered, const Group& known) {
  // A former manager can still sign any file that ends before the change of key.
  const bool must_be_newest = offered.roster() < history_of(known).key_since();
  const bool is_newer = must_be_newest || offered.roster() >= known.roster();
  Group newer = is_newer ? offered : known;
  const Group& older = is_newer ? known : offered;
  check_continues(newer, older);
  if (older.roster() < history_of(newer).key_since()) return newer;
  for (const Seal& seal : older.seals()) {
    if (!seal.is_covered_by(newer.seals())) newer = newer.with_seal(seal);
  }
  return newer;
}

void check_manager(const Group& group, const SecretKey& manager) {
  if (manager.public_key() != group.manager()) {
    throw Error(ErrorCode::kNotManager, "that is not the key of this group's manager");
  }
}

Admitted admit(const Group& group, const SecretKey& manager, const std::vector<PublicKey>& members,
               const Admitting& options) {
  check_manager(group, manager);
  const Compute compute = compute_of(options);
  const SecretKey seed = options.seed ? *options.seed : SecretKey::generate();
  group::History history = history_of(group);
  const auto tracing_keys =
      group::admit(history, unwrap_keys(members), compute, Internals::of(seed).key);
  return {signed_group(group, std::move(history), manager, compute),
          wrap_secret_keys(tracing_keys)};
}

std::vector<SecretKey> tracing_keys_from(const std::vector<SecretKey>& seeds, const Group& group,
                                         ThreadOptions options) {
  std::vector<group::TracingSeed> typed(seeds.size());
  std::ranges::transform(seeds, typed.begin(),
                         [](const SecretKey& seed) { return Internals::of(seed).key; });
  return wrap_secret_keys(
      group::recover_tracing_keys(history_of(group), typed, compute_of(options)));
}

Group revoke(const Group& group, const SecretKey& manager, const std::vector<PublicKey>& members,
             ThreadOptions options) {
  check_manager(group, manager);
  group::History history = history_of(group);
  group::revoke(history, unwrap_keys(members), compute_of(options));
  return signed_group(group, std::move(history), manager, compute_of(options));
}

Renewed renew(const Group& group, const SecretKey& manager, ThreadOptions options) {
  check_manager(group, manager);
  const Compute compute = compute_of(options);
  const SecretKey next_key = SecretKey::generate();
  const SecretKey seed = SecretKey::generate();
  group::History history = history_of(group);
  group::renew(history, Internals::of(manager).key, {next_key.public_key().bytes},
               Internals::of(seed).key, compute);
  auto file = group::GroupFile::sign(std::move(history), Internals::of(next_key).key, compute);
  // The old key's seals stop counting, so the new key signs what they list.
  if (std::vector<Digest> sealed = listed_in(group.seals()); !sealed.empty()) {
    file.seals.push_back(
        group::Seal::sign(file.history, std::move(sealed), Internals::of(next_key).key, compute));
  }
  const Group renewed = wrap_group(std::move(file));
  return {renewed, next_key, seed, tracing_keys_from({seed}, renewed, options)};
}

Dealt deal(std::string_view name, std::size_t size, ThreadOptions options) {
  group::DealtGroup dealt = group::deal_group(name, size, compute_of(options));
  return {wrap_group(std::move(dealt.file)), wrap_key(dealt.manager),
          wrap_secret_keys(dealt.member_keys), wrap_secret_keys(dealt.tracing_keys)};
}

}  // namespace oneof
