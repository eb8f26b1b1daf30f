#include "group/manager.hpp"

#include <numeric>
#include <set>

#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/hash/transcript.hpp"
#include "oneof/error.hpp"

namespace oneof::group {
namespace {

void close_roster(History& history, const ring::PublicKey& signer, const Compute& compute) {
  const auto sum_up = [&](std::vector<Entry> entries) {
    return Roster({}, std::move(entries), compute).header().summary;
  };
  history.close_roster(sum_up, signer);
}

// Gives each of `members` a record from the next roster on, and returns their tracing keys.
std::vector<ring::SecretKey> add_records(History& history, std::span<const ring::PublicKey> members,
                                         const TracingSeed& seed, const Compute& compute) {
  const std::uint32_t joined = history.newest() + 1;
  std::vector<ring::SecretKey> tracing_keys(members.size());
  std::ranges::transform(members, tracing_keys.begin(), [&](const ring::PublicKey& member) {
    return tracing_key_of(seed, history.id, member, joined);
  });
  const std::vector<ring::PublicKey> tracing = ring::public_keys_of(tracing_keys, compute);
  for (std::size_t i = 0; i < members.size(); ++i)
    history.records.push_back({{tracing[i], members[i]}, joined, 0});
  return tracing_keys;
}

std::vector<ring::SecretKey> generate_keys(std::size_t count) {
  std::vector<ring::SecretKey> keys(count);
  fill_random(writable_bytes_of(keys));
  return keys;
}

}  // namespace

History found_group(std::string_view name, const ring::PublicKey& manager) {
  History history;
  history.id = group_id(manager);
  history.name = normalized_name(name);
  history.founder = manager;
  close_roster(history, manager, {.threads = 1});
  return history;
}

ring::SecretKey tracing_key_of(const TracingSeed& seed, const GroupId& group,
                               const ring::PublicKey& member, std::uint32_t joined) {
  return Transcript("tracing key")
      .add("seed", seed)
      .add("group", group)
      .add("member", member)
      .add("roster", joined)
      .finish<ring::SecretKey>();
}

std::vector<ring::SecretKey> admit(History& history, std::span<const ring::PublicKey> members,
                                   const Compute& compute, const TracingSeed& seed) {
  constexpr std::size_t kKeptForRevoking = 1024;
  if (history.rosters.size() + kKeptForRevoking >= ring::kMaxRosters) {
    throw Error(ErrorCode::kOverLimit,
                "the group's last 1,024 rosters are kept for revoking; found a new group");
  }
  ring::check_member_count(history.rosters.back().members + members.size());
  History next = history;
  std::vector<ring::SecretKey> tracing_keys = add_records(next, members, seed, compute);
  close_roster(next, next.key(), compute);
  history = std::move(next);
  return tracing_keys;
}

std::vector<ring::SecretKey> recover_tracing_keys(const History& history,
                                                  std::span<const TracingSeed> seeds,
                                                  const Compute& compute) {
  std::vector<ring::SecretKey> found;
  std::vector<Record> missing = history.records;
  for (const TracingSeed& seed : seeds) {
    std::vector<ring::SecretKey> keys(missing.size());
    std::ranges::transform(missing, keys.begin(), [&](const Record& record) {
      return tracing_key_of(seed, history.id, record.entry.member, record.joined);
    });
    const std::vector<ring::PublicKey> tracing = ring::public_keys_of(keys, compute);
    std::size_t left = 0;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      // Which seed admitted whom says nothing of the seed or the key.
      if (declassified(ct::equal(tracing[i], missing[i].entry.tracing)) != 0) {
        found.push_back(keys[i]);
      } else {
        missing[left++] = missing[i];
      }
    }
    missing.resize(left);
  }
  return found;
}

void revoke(History& history, std::span<const ring::PublicKey> members, const Compute& compute) {
  std::set<ring::PublicKey> leaving(members.begin(), members.end());
  History next = history;
  for (Record& record : next.records) {
    if (record.revoked == 0 && leaving.erase(record.entry.member) != 0) {
      record.revoked = history.newest() + 1;
    }
  }
  if (!leaving.empty()) {
    throw Error(ErrorCode::kNotFound, ring::to_text(*leaving.begin()) + " is not a current member");
  }
  close_roster(next, next.key(), compute);
  history = std::move(next);
}

void renew(History& history, const ring::SecretKey& manager, const ring::PublicKey& next_key,
           const TracingSeed& seed, const Compute& compute) {
  std::vector<ring::PublicKey> members;
  for (Record& record : history.records) {
    if (record.revoked != 0) continue;
    record.revoked = history.newest() + 1;
    members.push_back(record.entry.member);
  }
  add_records(history, members, seed, compute);
  close_roster(history, next_key, compute);
  history.prove_key_change(GroupFile::kKind, manager, compute);
}

DealtGroup deal_group(std::string_view name, std::size_t size, const Compute& compute) {
  ring::check_member_count(size);
  const ring::SecretKey manager = ring::generate_key();
  History history = found_group(name, ring::public_key_of(manager));
  const std::vector<ring::SecretKey> member_keys = generate_keys(size);
  const auto tracing_keys = admit(history, ring::public_keys_of(member_keys, compute), compute);

  const std::vector<ring::PublicKey> tracing = ring::public_keys_of(tracing_keys, compute);
  std::vector<std::size_t> order(size);
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(),
            [&](std::size_t a, std::size_t b) { return tracing[a] < tracing[b]; });
  DealtGroup group{manager, GroupFile::sign(std::move(history), manager, compute), {}, {}};
  for (const std::size_t i : order) {
    group.tracing_keys.push_back(tracing_keys[i]);
    group.member_keys.push_back(member_keys[i]);
  }
  return group;
}

}  // namespace oneof::group
