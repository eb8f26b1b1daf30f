#include "api/groups.hpp"

#include <utility>

#include "api/internals.hpp"
#include "api/signatures.hpp"
#include "core/base/encoding.hpp"
#include "group/manager.hpp"
#include "oneof/groups.hpp"

namespace oneof {
namespace {

static_assert(kMaxRosterNumber + 1 == group::kMaxRosters);

// An archive names its rosters in any order. With their trees, these take at most 270 MB.
constexpr std::size_t kMaxKeptMembers = std::size_t{1} << 21;

std::vector<SecretKey> wrap_secret_keys(const std::vector<ring::SecretKey>& keys) {
  std::vector<SecretKey> wrapped;
  std::ranges::transform(keys, std::back_inserter(wrapped), wrap_key);
  return wrapped;
}

Group signed_group(group::History history, const SecretKey& manager, const Options& options) {
  return wrap_group(
      group::GroupFile::sign(std::move(history), Internals::of(manager).key, compute_of(options)));
}

Group checked_group(group::GroupFile file, const Options& options) {
  file.check_signature(compute_of(options));
  return wrap_group(std::move(file));
}

}  // namespace

const group::GroupFile& GroupState::signed_file() const {
  if (!has_proof) throw_usage("this group was loaded without its manager's signature");
  return file;
}

std::shared_ptr<const group::Roster> GroupState::roster(std::uint32_t number,
                                                        const Compute& compute) const {
  const std::scoped_lock lock(mutex_);
  if (const auto kept = rosters_.find(number); kept != rosters_.end()) return kept->second;
  auto built = std::make_shared<const group::Roster>(file.history.roster(number, compute));
  ++rosters_built_;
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

std::size_t GroupState::rosters_built() const {
  const std::scoped_lock lock(mutex_);
  return rosters_built_;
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

Group Group::create(std::string_view name, const SecretKey& manager, const Options& options) {
  return signed_group(group::found_group(name, {manager.public_key().bytes}), manager, options);
}

Group read_group(ByteView binary, const Options& options) {
  return checked_group(formats::decode<group::GroupFile>(binary), options);
}

Group Group::decode(std::string_view file, const Options& options) {
  Group group = read_group(formats::to_binary(copy_of(file), group::GroupFile::kKind), options);
  prepare_roster(group, {.threads = options.threads});
  return group;
}

std::string Group::encode(Encoding encoding) const {
  return encoded(Internals::of(*this).signed_file().encode(), encoding);
}

std::string Group::id() const { return to_hex(history_of(*this).id()); }

std::uint32_t Group::roster() const { return history_of(*this).newest(); }

std::vector<PublicKey> Group::members() const {
  std::vector<PublicKey> keys;
  for (const group::Entry& entry : history_of(*this).entries(roster())) {
    keys.push_back({entry.member.bytes});
  }
  return keys;
}

void check_continues(const Group& offered, const Group& known) {
  group::check_continues(history_of(offered), history_of(known));
}

void check_can_manage(const Group& group, const SecretKey& manager, const Options& options) {
  refuse_scope(options);
  expect_newest_roster(group, options);
  if (manager.public_key() != manager_of(group)) {
    throw Error(ErrorCode::kNotManager, "that is not the key of this group's manager");
  }
}

Admitted admit_with_seed(const Group& group, const SecretKey& manager, const SecretKey& seed,
                         const std::vector<PublicKey>& members, const Options& options) {
  check_can_manage(group, manager, options);
  group::History history = history_of(group);
  const auto tracing_keys =
      group::admit(history, unwrap_keys(members), compute_of(options), Internals::of(seed).key);
  return {signed_group(std::move(history), manager, options), wrap_secret_keys(tracing_keys)};
}

Admitted admit(const Group& group, const SecretKey& manager, const std::vector<PublicKey>& members,
               const Options& options) {
  return admit_with_seed(group, manager, SecretKey::generate(), members, options);
}

std::vector<SecretKey> tracing_keys_from(const std::vector<SecretKey>& seeds, const Group& group,
                                         const Options& options) {
  std::vector<group::TracingSeed> typed(seeds.size());
  std::ranges::transform(seeds, typed.begin(),
                         [](const SecretKey& seed) { return Internals::of(seed).key; });
  return wrap_secret_keys(
      group::recover_tracing_keys(history_of(group), typed, compute_of(options)));
}

Group revoke(const Group& group, const SecretKey& manager, const std::vector<PublicKey>& members,
             const Options& options) {
  check_can_manage(group, manager, options);
  group::History history = history_of(group);
  group::revoke(history, unwrap_keys(members), compute_of(options));
  return signed_group(std::move(history), manager, options);
}

Dealt deal(std::string_view name, std::size_t size, const Options& options) {
  group::DealtGroup dealt = group::deal_group(name, size, compute_of(options));
  return {wrap_group(std::move(dealt.file)), wrap_key(dealt.manager),
          wrap_secret_keys(dealt.member_keys), wrap_secret_keys(dealt.tracing_keys)};
}

std::string group_id_of(const PublicKey& manager) {
  return to_hex(group::group_id({manager.bytes}));
}

std::string name_of(const Group& group) { return history_of(group).name; }

PublicKey manager_of(const Group& group) { return {history_of(group).manager.bytes}; }

RosterSummary summary_of(const Group& group, std::uint32_t roster) {
  const ring::Summary& summary = history_of(group).rosters.at(roster);
  return {summary.members, Digest::from(summary.root), summary.contents};
}

std::vector<MemberRecord> records_of(const Group& group) {
  std::vector<MemberRecord> records;
  records.reserve(history_of(group).records.size());
  for (const auto& [entry, joined, revoked] : history_of(group).records) {
    records.push_back({{entry.tracing.bytes}, {entry.member.bytes}, joined, revoked});
  }
  return records;
}

Bytes proof_of(const Group& group) {
  Writer out;
  write_fields(out, Internals::of(group).signed_file().proof, &ring::key_proof_shape);
  return out.finish();
}

std::optional<Group> group_of(GroupRows rows) {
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
    return std::nullopt;
  }
  return wrap_group({std::move(history), {}}, false);
}

Group group_until(const Group& group, std::uint32_t roster) {
  return wrap_group({history_of(group).until(roster), {}}, false);
}

Group with_proof(const Group& group, ByteView proof, const Options& options) {
  Reader in(proof);
  group::GroupFile file{history_of(group),
                        read_fields<systems::SuiteProof>(in, &ring::key_proof_shape)};
  in.expect_end();
  return checked_group(std::move(file), options);
}

}  // namespace oneof
