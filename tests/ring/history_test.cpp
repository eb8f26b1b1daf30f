// The signed history, by way of a published ring.
#include "ring/plain.hpp"
#include "ring/published.hpp"
#include "tests/refusal.hpp"
#include "tests/ring/fixture.hpp"

namespace oneof::testing {
namespace {

using ring::PublishedRing;

// Roster 1 has Ana and Ben. Roster 2 adds Cy, and renames Ben. Roster 3 changes the key.
struct Staff {
  Staff() {
    std::ranges::sort(keys);
    publish({{keys[0], "Ana"}, {keys[1], "Ben"}}, founder, founder);
    publish({{keys[0], "Ana"}, {keys[1], "Ben Ode"}, {keys[2], "Cy"}}, founder, founder);
    publish(list.history.entries(2), founder, heir);
  }

  void publish(const std::vector<ring::Listing>& members, const ring::SecretKey& key,
               const ring::SecretKey& next) {
    list.publish(members, key, next, {});
  }

  // The file after a change, as a reader gets it if `signer` has signed it again.
  PublishedRing reread(const std::function<void(ring::History<ring::Listing>&)>& change,
                       const ring::SecretKey* signer = nullptr) const {
    PublishedRing changed = list;
    change(changed.history);
    const Header header{PublishedRing::kKind};
    if (signer != nullptr) {
      const Digest body = sha256(encode_file(header, changed, &PublishedRing::signed_fields));
      changed.proof = ring::key_statement(header, ring::public_key_of(*signer), body)
                          .prove(BitString(*signer), {}, {});
    }
    return formats::decode<PublishedRing>(changed.encode());
  }

  const ring::SecretKey founder = ring::generate_key();
  const ring::SecretKey heir = ring::generate_key();
  std::vector<ring::PublicKey> keys = Random(1).values<ring::PublicKey>(4);
  PublishedRing list = PublishedRing::found("staff", ring::public_key_of(founder));
};

TEST_CASE_FIXTURE(Staff, "ring: a published ring obeys the rules of its form") {
  CHECK(reread([](auto&) {}).history == list.history);
  const auto refuses = [&](const char* words, const auto& change) {
    CHECK_REFUSAL(kMalformed, words, reread(change));
  };
  refuses("no day", [](auto& h) { h.days.pop_back(); });
  refuses("more days", [](auto& h) { h.days.push_back(h.days.back()); });
  refuses("dated before", [](auto& h) { h.days[2] = 19991231; });
  for (const ring::Day day : {19691231U, 20310229U, 100000101U})
    refuses("not a date", [day](auto& h) { h.days.assign(4, day); });
  refuses("change of key", [](auto& h) { h.key_changes[0].roster = 0; });
  refuses("change of key", [](auto& h) { h.key_changes[0].roster = 4; });
  refuses("change of key",
          [](auto& h) { h.key_changes.push_back(ring::KeyChange(h.key_changes[0])); });
  refuses("the key that it replaces", [](auto& h) { h.key_changes[0].key = h.founder; });
  refuses("name", [](auto& h) { h.records[0].entry.name = ""; });
  // Records 1 and 2 are Ben's, under his two names.
  refuses("not in order", [](auto& h) { h.records[1].revoked = 0; });
  refuses("not in order", [](auto& h) { h.records[1].revoked = 3; });
  refuses("not in order", [](auto& h) { std::swap(h.records[0], h.records[3]); });
  CHECK_ERROR(kOverLimit, reread([](auto& h) { h.key_changes.resize(ring::kMaxKeyChanges + 1); }));
}

TEST_CASE_FIXTURE(Staff, "ring: a roster's id pins the whole history up to it") {
  const auto first_id_changed_by = [&](const auto& change) {
    const PublishedRing changed = reread(change);
    std::uint32_t number = 0;
    while (number < 4 && changed.history.id_of(number) == list.history.id_of(number)) ++number;
    return number;
  };
  CHECK(first_id_changed_by([](auto& h) { h.name = "board"; }) == 0);
  CHECK(first_id_changed_by([&](auto& h) { h.founder = keys[3]; }) == 0);
  CHECK(first_id_changed_by([](auto& h) { h.days[0] = 19700101; }) == 0);
  CHECK(first_id_changed_by([](auto& h) { h.records[0].entry.name = "The CEO"; }) == 1);
  CHECK(first_id_changed_by([](auto& h) { h.rosters[1].root = {}; }) == 1);
  CHECK(first_id_changed_by([](auto& h) { h.records[0].revoked = 2; }) == 2);
  CHECK(first_id_changed_by([](auto& h) { h.records[3].joined = 3; }) == 2);
  CHECK(first_id_changed_by([](auto& h) { h.days[3] = 99991231; }) == 3);
  CHECK(first_id_changed_by([&](auto& h) { h.key_changes[0].key = keys[3]; }) == 3);
  // The newest id follows from the earlier ones, and not only from its own changes.
  CHECK(reread([](auto& h) { h.days[0] = 19700101; }).history.id_of(3) != list.history.id_of(3));
  CHECK(PublishedRing::found("staff", list.history.founder).history.id != list.history.id);

  CHECK_NOTHROW(list.history.check_has_id(Digest::from(list.history.id)));
  CHECK_NOTHROW(list.history.check_has_id(Digest::from(list.history.id_of(3))));
  CHECK_ERROR(kWrongId, list.history.until(2).check_has_id(Digest::from(list.history.id_of(3))));
}

TEST_CASE_FIXTURE(Staff,
                  "ring: only the newest key signs a list, and only the old key makes a new one") {
  const auto nothing = [](auto&) {};
  CHECK_NOTHROW(reread(nothing, &heir).check({}));
  CHECK_REFUSAL(kInvalidRoster, "publisher's signature", reread(nothing, &founder).check({}));
  CHECK_REFUSAL(kInvalidRoster, "publisher's signature",
                reread([](auto& h) { h.records[0].entry.name = "The CEO"; }).check({}));

  const ring::SecretKey thief = ring::generate_key();
  const auto steal = [&](auto& h) { h.key_changes[0].key = ring::public_key_of(thief); };
  CHECK_REFUSAL(kInvalidRoster, "old key", reread(steal, &thief).check({}));
  // The heir cannot rewrite the past that the old key vouched for.
  CHECK_REFUSAL(kInvalidRoster, "old key",
                reread([](auto& h) { h.records[0].entry.name = "The CEO"; }, &heir).check({}));
}

TEST_CASE_FIXTURE(Staff, "ring: a list's records must give the rosters that are used") {
  publish({{keys[0], "Ana"}, {keys[2], "Cy"}}, heir, heir);
  const auto hide_leaving = [](auto& h) { h.records[2].revoked = 0; };
  CHECK_REFUSAL(kInvalidRoster, "roster 4", reread(hide_leaving, &heir).check({}));
  CHECK_REFUSAL(kInvalidRoster, "roster 1",
                reread([](auto& h) { h.records[3].joined = 1; }).ring(1, {}));
  CHECK_REFUSAL(kInvalidRoster, "roster 4",
                reread([](auto& h) { h.rosters.back().members = 1000; }, &heir).check({}));
  CHECK_ERROR(kMissingInput, list.ring(0, {}));
  CHECK_ERROR(kMissingInput, list.ring(5, {}));
  const auto empty = [](auto& h) {
    h.records.clear();
    h.key_changes.clear();
    h.rosters.back().contents = sha256({});
  };
  CHECK_REFUSAL(kInvalidRoster, "roster 4", reread(empty, &founder).check({}));
}

TEST_CASE_FIXTURE(
    Staff, "ring: a new name is no loss, but leaving is, even after a new name or a return") {
  using Losses = std::vector<bool>;
  CHECK(list.history.rosters_with_losses() == Losses{false, false, false, false});
  publish({{keys[0], "Ana"}, {keys[2], "Cy"}}, heir, heir);
  publish({{keys[0], "Ana"}, {keys[1], "Ben Ode"}, {keys[2], "Cy"}}, heir, heir);
  CHECK(list.history.rosters_with_losses() == Losses{false, true, true, true, false, false});

  // Release 0.2 knew no replacing, so in a roster without a day the same records are a removal.
  ring::History<ring::Listing> undated = list.history.until(2);
  undated.days.clear();
  CHECK(undated.rosters_with_losses() == Losses{false, true, false});
}

TEST_CASE_FIXTURE(Staff, "ring: a clock that is behind dates no roster before an earlier one") {
  list.history.days.back() = 99991231;
  publish({{keys[0], "Ana"}}, heir, heir);
  CHECK(ring::day_to_text(list.history.day_of(4).value()) == "9999-12-31");
}

}  // namespace
}  // namespace oneof::testing
