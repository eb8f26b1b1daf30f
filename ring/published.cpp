#include "ring/published.hpp"

#include "core/hash/transcript.hpp"
#include "ring/plain.hpp"

namespace oneof::ring {
namespace {

HistoryId list_id(const PublicKey& founder, const Digest& nonce) {
  return Transcript("list id")
      .add("suite", kKeySuite)
      .add("founder", founder)
      .add("nonce", nonce)
      .finish<HistoryId>();
}

systems::Statement statement_of(const PublishedRing& list) {
  const Header header{PublishedRing::kKind};
  return key_statement(header, list.history.key(),
                       sha256(encode_file(header, list, &PublishedRing::signed_fields)));
}

std::vector<PublicKey> keys_in(const History<Listing>& history, std::uint32_t number) {
  std::vector<PublicKey> keys;
  for (const Record<Listing>& record : history.records) {
    if (record.is_in(number)) keys.push_back(record.entry.member);
  }
  return keys;
}

[[noreturn]] void refuse_roster(std::uint32_t number) {
  throw Error(ErrorCode::kInvalidRoster,
              "roster " + std::to_string(number) + " does not match its list of members");
}

}  // namespace

void Listing::fields(Fields& list) {
  list.key("member", member);
  list.text("name", name);
  list.on_reading([&] { check_name(name); });
}

PublishedRing PublishedRing::found(std::string_view name, const PublicKey& publisher) {
  PublishedRing list{random_value<Digest>(), {}, {}};
  list.history.id = list_id(publisher, list.nonce);
  list.history.name = normalized_name(name);
  list.history.founder = publisher;
  list.history.close_roster([](const auto& /*nobody*/) { return Summary(); }, publisher);
  return list;
}

void PublishedRing::publish(std::span<const Listing> members, const SecretKey& key,
                            const SecretKey& next_key, const Compute& compute) {
  const PublicKey signer = declassified(public_key_of(next_key));  // The file names it.
  const bool changes_key = signer != history.key();
  if (!changes_key && std::ranges::equal(members, history.entries(history.newest()))) return;

  const std::uint32_t number = history.newest() + 1;
  std::vector<bool> stays(members.size());
  for (Record<Listing>& record : history.records) {
    if (record.revoked != 0) continue;
    const auto found = std::ranges::lower_bound(members, record.entry.member, {}, &Listing::member);
    if (found != members.end() && *found == record.entry) {
      stays[static_cast<std::size_t>(found - members.begin())] = true;
    } else {
      record.revoked = number;
    }
  }
  for (std::size_t i = 0; i < members.size(); ++i) {
    if (!stays[i]) history.records.push_back({members[i], number, 0});
  }
  const auto sum_up = [&](const auto& /*entries*/) {
    const Ring built(keys_in(history, number), compute);
    built.refuse_zero_key();
    return built.summary();
  };
  history.close_roster(sum_up, signer);
  if (changes_key) history.prove_key_change(kKind, key, compute);
  proof = statement_of(*this).prove(BitString(next_key), random_value<Entropy>(), compute);
}

void PublishedRing::check(const Compute& compute) const {
  if (!statement_of(*this).is_proven_by(proof, compute)) {
    throw Error(ErrorCode::kInvalidRoster,
                "the publisher's signature on the ring is not valid: it is damaged or forged");
  }
  history.check_key_changes(kKind, compute);
  // The records say who has left, so they must be those of the newest roster.
  const std::vector<PublicKey> keys = keys_in(history, history.newest());
  const Summary& newest = history.rosters.back();
  if (keys.empty() || keys.size() != newest.members || sha256(bytes_of(keys)) != newest.contents)
    refuse_roster(history.newest());
}

Ring PublishedRing::ring(std::uint32_t number, const Compute& compute) const {
  history.check_has(number);
  std::vector<PublicKey> keys = keys_in(history, number);
  if (keys.empty())
    throw Error(ErrorCode::kMissingInput, "roster " + std::to_string(number) + " has no members");
  Ring built(std::move(keys), compute);
  if (built.summary() != history.rosters[number]) refuse_roster(number);
  return built;
}

void PublishedRing::signed_fields(Fields& list) {
  list.key("founder", history.founder);
  list.hex("nonce", nonce);
  list.on_reading([&] { history.id = list_id(history.founder, nonce); });
  history.fields(list, true);
  if (history.first_dated() != 0) throw_malformed("one of its rosters has no day");
}

void PublishedRing::fields(Fields& list) {
  signed_fields(list);
  list.derived([&](Fields& shown) {
    PublicKey publisher = history.key();
    std::uint32_t number = history.newest();
    RosterId id = history.id_of(number);
    shown.hex("list_id", history.id);
    shown.key("publisher", publisher);
    shown.u32("roster_number", number);
    shown.hex("roster_id", id);
    ring_fields(shown, history.rosters.back());
  });
  proof.fields(list, key_proof_shape);
}

}  // namespace oneof::ring
