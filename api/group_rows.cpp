#include "api/group_rows.hpp"

#include <utility>

#include "api/internals.hpp"
#include "core/base/encoding.hpp"

namespace oneof {
namespace {

template <class Structure, class... Context>
Bytes packed(const Structure& structure, const Context&... context) {
  Writer out;
  write_fields(out, structure, context...);
  return out.finish();
}

template <class Structure, class... Context>
Structure unpacked(ByteView binary, const Context&... context) {
  Reader in(binary);
  auto structure = read_fields<Structure>(in, context...);
  in.expect_end();
  return structure;
}

systems::SuiteProof proof_in(ByteView binary) {
  return unpacked<systems::SuiteProof>(binary, &ring::key_proof_shape);
}

}  // namespace

std::string group_id_of(const PublicKey& founder) {
  return to_hex(group::group_id({founder.bytes}));
}

GroupRows rows_of(const Group& group) {
  const group::GroupFile& file = Internals::of(group).file;
  const group::History& history = file.history;
  GroupRows rows{history.name,
                 {history.founder.bytes},
                 {},
                 group.records(),
                 packed(file.proof, &ring::key_proof_shape),
                 {}};
  for (const auto& [members, root, contents] : history.rosters) {
    const auto day = history.day_of(static_cast<std::uint32_t>(rows.rosters.size()));
    rows.rosters.push_back({members, Digest::from(root), contents, day.value_or(0), {}});
  }
  for (const ring::KeyChange& change : history.key_changes)
    rows.rosters[change.roster].key_change = packed(change);
  for (const group::Seal& seal : file.seals) rows.seals.push_back(seal.encode());
  return rows;
}

Group group_of(GroupRows rows) {
  group::GroupFile file{{}, proof_in(rows.proof)};
  group::History& history = file.history;
  history.name = std::move(rows.name);
  history.founder = {rows.founder.bytes};
  history.id = group::group_id(history.founder);
  for (const auto& [members, root, contents, day, key_change] : rows.rosters) {
    history.rosters.push_back({members, merkle::Node::from(root), contents});
    if (day != 0 || !history.days.empty()) ring::check_day(history.days.emplace_back(day));
    if (!key_change.empty()) history.key_changes.push_back(unpacked<ring::KeyChange>(key_change));
  }
  history.records.reserve(rows.records.size());
  for (const MemberRecord& record : std::exchange(rows.records, {})) {
    if (std::max(record.joined, record.revoked) >= history.rosters.size())
      throw_malformed("a member's roster numbers are impossible");
    history.records.push_back(
        {{{record.tracing.bytes}, {record.member.bytes}}, record.joined, record.revoked});
  }
  if (history.rosters.empty() ||
      sha256(bytes_of(history.entries(history.newest()))) != history.rosters.back().contents) {
    throw_malformed("a group's members have changed");
  }
  history.link();
  for (const Bytes& seal : rows.seals) file.seals.push_back(formats::decode<group::Seal>(seal));
  return wrap_group(std::move(file));
}

Group group_until(const Group& group, std::uint32_t roster, ByteView proof) {
  return wrap_group({history_of(group).until(roster), proof_in(proof)});
}

void check_signature(const Group& group, ThreadOptions options) {
  Internals::of(group).file.check_signature(compute_of(options));
}

}  // namespace oneof
