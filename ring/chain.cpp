#include "ring/chain.hpp"

#include <utility>

#include "core/base/encoding.hpp"
#include "core/base/failure.hpp"
#include "core/hash/transcript.hpp"
#include "ring/plain.hpp"

namespace oneof::ring {
namespace {

void check_key_change_count(std::size_t count) {
  if (count > kMaxKeyChanges)
    throw Error(ErrorCode::kOverLimit, "a history changes its key at most 1,024 times");
}

// What the old key signs for the change of that number.
systems::Statement statement_of(const Chain& chain, Kind kind, std::size_t number) {
  const KeyChange& change = chain.key_changes[number];
  const PublicKey& old_key = number == 0 ? chain.founder : chain.key_changes[number - 1].key;
  return key_statement({kind}, old_key,
                       Transcript("key change")
                           .add("history", chain.id)
                           .add("roster", chain.id_of(change.roster))
                           .add("key", change.key)
                           .finish());
}

}  // namespace

RosterId roster_id(const HistoryId& history, std::uint32_t number, const RosterId& previous,
                   const Summary& summary) {
  return Transcript("roster id")
      .add("group", history)
      .add("number", number)
      .add("previous", previous)
      .add("members", summary.members)
      .add("root", summary.root)
      .add("contents", summary.contents)
      .finish<RosterId>();
}

void KeyChange::fields(Fields& list) {
  list.u32("roster", roster);
  list.key("key", key);
  proof.fields(list, key_proof_shape);
}

void Chain::check_has(std::uint32_t number) const {
  if (number <= newest()) return;
  throw Error(ErrorCode::kMissingInput, "roster " + std::to_string(number) +
                                            " is not known; the newest is " +
                                            std::to_string(newest()));
}

RosterId Chain::id_of(std::uint32_t number) const {
  check_has(number);
  return roster_id(id, number, previous[number], rosters[number]);
}

std::optional<Day> Chain::day_of(std::uint32_t number) const {
  check_has(number);
  return number < first_dated() ? std::nullopt : std::optional(days[number - first_dated()]);
}

void Chain::check_has_id(const Digest& wanted) const {
  if (HistoryId::from(wanted) == id) return;
  for (std::uint32_t number = 0; number <= newest(); ++number) {
    if (RosterId::from(wanted) == id_of(number)) return;
  }
  throw Error(ErrorCode::kWrongId,
              "neither '" + name + "' nor any of its rosters has the id " + to_hex(wanted) +
                  ": the file is too old, or is not the one that was announced. Or that id is a "
                  "ring id, which covers only the keys and does not count here");
}

Chain Chain::until(std::uint32_t number) const {
  check_has(number);
  Chain earlier = *this;
  earlier.days.resize(days.size() - std::min<std::size_t>(days.size(), newest() - number));
  earlier.rosters.resize(number + 1);
  earlier.previous.resize(number + 1);
  std::erase_if(earlier.key_changes,
                [number](const KeyChange& change) { return change.roster > number; });
  return earlier;
}

void Chain::link(std::span<const Digest> changes) {
  previous.resize(rosters.size());
  auto next_change = key_changes.begin();
  PublicKey signer = founder;
  for (std::uint32_t number = 0; number <= newest(); ++number) {
    previous[number] = number == 0 ? RosterId() : id_of(number - 1);
    if (number < first_dated()) continue;
    if (next_change != key_changes.end() && next_change->roster == number)
      signer = (next_change++)->key;
    previous[number] = Transcript("roster link")
                           .add("earlier", previous[number])
                           .add("name", bytes_of(name))
                           .add("key", signer)
                           .add("day", days[number - first_dated()])
                           .add("changes", changes[number - first_dated()])
                           .finish<RosterId>();
  }
}

void Chain::add_roster(const Summary& summary, const PublicKey& key) {
  // A clock that is behind must not make a file that no reader takes.
  const Day day = std::max(today(), days.empty() ? 0 : days.back());
  check_day(day);
  days.push_back(day);
  rosters.push_back(summary);
  if (key != this->key()) key_changes.push_back({newest(), key, {}});
  check_key_change_count(key_changes.size());
}

void Chain::prove_key_change(Kind kind, const SecretKey& old_key, const Compute& compute) {
  key_changes.back().proof = statement_of(*this, kind, key_changes.size() - 1)
                                 .prove(BitString(old_key), random_value<Entropy>(), compute);
}

void Chain::check_key_changes(Kind kind, const Compute& compute) const {
  for (std::size_t i = 0; i < key_changes.size(); ++i) {
    if (!statement_of(*this, kind, i).is_proven_by(key_changes[i].proof, compute)) {
      throw Error(ErrorCode::kInvalidRoster, "the old key did not sign the new one of roster " +
                                                 std::to_string(key_changes[i].roster) +
                                                 ": it is damaged or forged");
    }
  }
}

void Chain::dated_fields(Fields& list) {
  const std::size_t day_count = list.length_of("days", days.size());
  if (day_count > rosters.size()) throw_malformed("it has more days than rosters");
  list.list("days", days, day_count, [](Fields& item, Day& day) {
    item.u32(Fields::kItem, day);
    check_day(day);
  });
  if (!std::ranges::is_sorted(days)) throw_malformed("a roster is dated before an earlier one");

  const std::size_t change_count = list.length_of("key_changes", key_changes.size());
  check_key_change_count(change_count);
  std::uint32_t earliest = std::max(first_dated(), 1U);
  PublicKey signer = founder;
  list.list("key_changes", key_changes, change_count, [&](Fields& item, KeyChange& change) {
    change.fields(item);
    if (change.roster < earliest || change.roster > newest())
      throw_malformed("a change of key has an impossible roster number");
    earliest = change.roster + 1;
    // It would change no id, so two files with the same ids would look like a fork.
    if (std::exchange(signer, change.key) == change.key)
      throw_malformed("a change of key names the key that it replaces");
  });
}

}  // namespace oneof::ring
