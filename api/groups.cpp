#include "api/groups.hpp"

#include <utility>

#include "api/internals.hpp"
#include "core/base/encoding.hpp"
#include "group/manager.hpp"

namespace oneof {
namespace {

static_assert(kMaxRosterNumber + 1 == group::kMaxRosters);

// The signatures of an archive name their rosters in any order, so we cache the rosters. This many
// members take at most 270 MB with their trees.
constexpr std::size_t kMaxKeptMembers = std::size_t{1} << 21;

std::vector<SecretKey> wrap_secret_keys(const std::vector<ring::SecretKey>& keys) {
  std::vector<SecretKey> wrapped;
  std::ranges::transform(keys, std::back_inserter(wrapped), wrap_key);
  return wrapped;
}

Group signed_group(group::History history, const SecretKey& manager, const Compute& compute) {
  return wrap_group(
      group::GroupFile::sign(std::move(history), Internals::of(manager).key, compute));
}

systems::SuiteProof proof_in(ByteView binary) {
  Reader in(binary);
  auto proof = read_fields<systems::SuiteProof>(in, &ring::key_proof_shape);
  in.expect_end();
  return proof;
}

}  // namespace

std::shared_ptr<const group::Roster> GroupState::roster(std::uint32_t number,
                                                        const Compute& compute) const {
  const std::scoped_lock lock(mutex_);
  if (const auto kept = rosters_.find(number); kept != rosters_.end()) return kept->second;
  auto built = std::make_shared<const group::Roster>(file.history.roster(number, compute));
  const std::uint32_t newest = file.history.newest();
  if (number != newest) {
    kept_members_ += built->entries().size();
    if (kept_members_ > kMaxKeptMembers) {
      rosters_.erase(rosters_.begin(), rosters_.lower_bound(newest));
      kept_members_ = built->entries().size();
    }
  }
  return rosters_[number] = std::move(built);
}

void GroupState::check_branch_of(const group::Seal& seal) const {
  const std::scoped_lock lock(mutex_);
  if (known_mark_ != seal.roster) seal.check_branch(file.history);
  known_mark_ = seal.roster;
}

bool GroupState::has_lost_members(std::uint32_t roster) const {
  const std::scoped_lock lock(mutex_);
  if (losses_.empty()) losses_ = file.history.rosters_with_losses();
  return losses_.at(roster);
}

bool GroupState::has_revoked(const ring::PublicKey& member) const {
  const std::scoped_lock lock(mutex_);
  if (!revoked_) revoked_ = file.history.revoked_members();
  return std::ranges::binary_search(*revoked_, member);
}

Group Group::create(std::string_view name, const SecretKey& manager, ThreadOptions options) {
  return signed_group(group::found_group(name, {manager.public_key().bytes}), manager,
                      compute_of(options));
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

std::string Group::encode(Encoding encoding) const {
  return encoded(Internals::of(*this).file.encode(), encoding);
}

std::string Group::id() const { return to_hex(history_of(*this).id()); }

std::string Group::name() const { return history_of(*this).name; }

PublicKey Group::manager() const { return {history_of(*this).manager.bytes}; }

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
  std::vector<MemberRecord> records;
  records.reserve(history_of(*this).records.size());
  for (const auto& [entry, joined, revoked] : history_of(*this).records) {
    records.push_back({{entry.tracing.bytes}, {entry.member.bytes}, joined, revoked});
  }
  return records;
}

void check_continues(const Group& offered, const Group& known) {
  group::check_continues(history_of(offered), history_of(known));
}

Group reconcile(const Group& offered, const Group& known) {
  const bool is_newer = offered.roster() >= known.roster();
  check_continues(is_newer ? offered : known, is_newer ? known : offered);
  return is_newer ? offered : known;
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
  return {signed_group(std::move(history), manager, compute), wrap_secret_keys(tracing_keys)};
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
  return signed_group(std::move(history), manager, compute_of(options));
}

Dealt deal(std::string_view name, std::size_t size, ThreadOptions options) {
  group::DealtGroup dealt = group::deal_group(name, size, compute_of(options));
  return {wrap_group(std::move(dealt.file)), wrap_key(dealt.manager),
          wrap_secret_keys(dealt.member_keys), wrap_secret_keys(dealt.tracing_keys)};
}

std::string group_id_of(const PublicKey& manager) {
  return to_hex(group::group_id({manager.bytes}));
}

GroupRows rows_of(const Group& group) {
  GroupRows rows{group.name(), group.manager(), {}, group.records(), {}};
  for (const auto& [members, root, contents] : history_of(group).rosters)
    rows.rosters.push_back({members, Digest::from(root), contents});
  Writer out;
  write_fields(out, Internals::of(group).file.proof, &ring::key_proof_shape);
  rows.proof = out.finish();
  return rows;
}

Group group_of(GroupRows rows) {
  group::History history{std::move(rows.name), {rows.manager.bytes}, {}, {}};
  for (const auto& [members, root, contents] : rows.rosters) {
    history.rosters.push_back({members, merkle::Node::from(root), contents});
  }
  history.records.reserve(rows.records.size());
  for (const auto& [tracing, member, joined, revoked] : std::exchange(rows.records, {})) {
    history.records.push_back({{{tracing.bytes}, {member.bytes}}, joined, revoked});
  }
  if (history.rosters.empty() ||
      sha256(bytes_of(history.entries(history.newest()))) != history.rosters.back().contents) {
    throw_malformed("a group's members have changed");
  }
  return wrap_group({std::move(history), proof_in(rows.proof)});
}

Group group_until(const Group& group, std::uint32_t roster, ByteView proof) {
  return wrap_group({history_of(group).until(roster), proof_in(proof)});
}

void check_signature(const Group& group, ThreadOptions options) {
  Internals::of(group).file.check_signature(compute_of(options));
}

}  // namespace oneof
