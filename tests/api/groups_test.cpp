// A group over the years, through the shared library alone.
#include "oneof/groups.hpp"

#include "tests/testing.hpp"

namespace oneof::testing {
namespace {

// Roster 1 has Ana and Ben, roster 2 Cy too, and roster 3 revokes Ben.
struct Years {
  [[nodiscard]] Signature by_ana(const Group& under, const Message& message) const {
    return sign(ana, first.tracing_keys[0], under, message, {.suite = Suite::kVole});
  }

  SecretKey manager = SecretKey::generate();
  SecretKey seed = SecretKey::generate();
  SecretKey ana = SecretKey::generate();
  PublicKey ben = SecretKey::generate().public_key();
  PublicKey cy = SecretKey::generate().public_key();
  Admitted first =
      admit(Group::create("board", manager), manager, {ana.public_key(), ben}, {.seed = seed});
  Group second = admit(first.group, manager, {cy}).group;
  Group third = revoke(second, manager, {ben});
};

TEST_CASE("api: a history accepts an older roster until it loses a member, and a seal after") {
  const Years years;
  const Message memo = Message::of("memo");
  const Signature early = years.by_ana(years.first.group, memo);
  const Signature late = years.by_ana(years.first.group, memo);
  CHECK(verify(early, years.second, memo) == Verdict::kValid);
  CHECK(verify(early, {years.second, {.accept = NewestRoster()}}, memo) == Verdict::kWrongRoster);
  CHECK(verify(early, {years.second, {.accept = RosterNumber{2}}}, memo) == Verdict::kWrongRoster);
  CHECK(verify(early, years.third, memo) == Verdict::kSinceRevoked);
  CHECK(verify(early, {years.third, {.accept = RosterNumber{1}}}, memo) == Verdict::kValid);

  const auto load = [&](std::size_t i) {
    return i == 0 ? SignedMessage{early, memo} : SignedMessage{late, Message::of("other")};
  };
  const Sealed sealed = seal(years.second, years.manager, {}, 2, load);
  CHECK(std::get<Verdict>(sealed.batch.results[1]) == Verdict::kWrongMessage);
  const Seal carried = seal(years.third, years.manager, {sealed.seal}, 0, {}).seal;
  for (const Encoding encoding : {Encoding::kArmor, Encoding::kBinary, Encoding::kJson}) {
    const Verifier verifier(
        years.third, {.accept = SafeRosters{Seal::decode(carried.encode(encoding), years.third)}});
    CHECK(verify(early, verifier, memo) == Verdict::kValid);
    CHECK(verify(late, verifier, memo) == Verdict::kSinceRevoked);
  }

  // After a revocation, the manager must vouch for a signature, and it must still be genuine.
  CHECK(seal(years.third, years.manager, {}, 2, load).seal.size() == 0);
  CHECK(seal(years.third, years.manager, {}, 2, load, {.from_before = true}).seal.size() == 1);

  // A seal that was checked for one history must not count in another.
  const Group fork = revoke(years.first.group, years.manager, {years.ben});
  CHECK_ERROR(kInvalidSeal, Verifier(fork, {.accept = SafeRosters{sealed.seal}}));
  CHECK_ERROR(kInvalidSeal, seal(fork, years.manager, {sealed.seal}, 0, {}));
  CHECK_ERROR(kNotManager, seal(years.third, years.ana, {}, 0, {}));
}

TEST_CASE("api: a group carries its seal, and keeps it through a renewal") {
  const Years years;
  const Message memo = Message::of("memo");
  const std::vector both{years.by_ana(years.second, memo), years.by_ana(years.second, memo)};
  const auto seal_of = [&](std::size_t i) {
    const auto load = [&](std::size_t) { return SignedMessage{both[i], memo}; };
    return seal(years.third, years.manager, {}, 1, load, {.from_before = true}).seal;
  };
  const auto passing_in = [&](const Group& group) {
    const Group read = Group::decode(group.encode(Encoding::kJson));
    return std::ranges::count_if(
        both, [&](const Signature& one) { return verify(one, read, memo) == Verdict::kValid; });
  };
  const Group sealed = years.third.with_seal(seal_of(0));
  const Group other = years.third.with_seal(seal_of(1));
  CHECK(passing_in(sealed) == 1);
  CHECK(passing_in(admit(sealed, years.manager, {years.ben}).group) == 1);
  CHECK(passing_in(reconcile(years.third, sealed)) == 1);
  CHECK(passing_in(reconcile(other, sealed)) == 2);

  // What the old key seals counts no more, whether it comes before the renewal or after it.
  const Group renewed = renew(sealed, years.manager).group;
  CHECK(passing_in(renewed) == 1);
  CHECK(passing_in(reconcile(renewed, other)) == 1);
  CHECK_ERROR(kRosterRollback, reconcile(other, renewed));
  CHECK_ERROR(kInvalidSeal, renewed.with_seal(other.seals().at(0)));
  CHECK_ERROR(kInvalidSeal, Verifier(renewed, {.accept = SafeRosters{other.seals().at(0)}}));
  std::string forged = sealed.encode(Encoding::kBinary);
  forged[forged.size() - 100] ^= 1;
  CHECK_ERROR(kInvalidSeal, Group::decode(forged));
}

TEST_CASE("api: after a renewal, the old secrets extend nothing and trace nothing new") {
  const Years years;
  const Message memo = Message::of("memo");
  const Signature early = years.by_ana(years.first.group, memo);
  const Renewed renewed = renew(years.first.group, years.manager);
  const Group& group = renewed.group;
  CHECK((group.id() == years.third.id() && group.manager() == renewed.manager.public_key()));
  CHECK(verify(early, group, memo) == Verdict::kValid);
  CHECK_ERROR(kNotAMember, years.by_ana(group, memo));

  const std::size_t place = group.members()[0] == years.ana.public_key() ? 0 : 1;
  const Signature late =
      sign(years.ana, renewed.tracing_keys[place], group, memo, {.suite = Suite::kVole});
  const std::vector<SecretKey> old_keys = tracing_keys_from({years.seed}, group);
  CHECK(trace(early, group, memo, old_keys, {.suite = Suite::kVole}).verdict == Verdict::kValid);
  CHECK_ERROR(kNotFound, trace(late, group, memo, old_keys));
  // No present member has an old tracing key, so there is nobody to rule out either.
  for (const MemberRecord& record : group.records()) {
    const auto is_theirs = [&](const SecretKey& key) { return key.public_key() == record.tracing; };
    CHECK(std::ranges::any_of(old_keys, is_theirs) == (record.revoked != 0));
    CHECK(record.removed == 0);
  }

  CHECK_ERROR(kNotManager, admit(group, years.manager, {years.cy}));
  CHECK_ERROR(kRosterConflict, reconcile(years.third, group));
  CHECK_ERROR(kWrongId, years.third.check_id(group.roster_id()));
  CHECK(verify(early, revoke(group, renewed.manager, {years.ben}), memo) == Verdict::kSinceRevoked);
  std::string forged = group.encode(Encoding::kBinary);
  forged[forged.size() / 3] ^= 1;
  CHECK_ERROR(kInvalidRoster, Group::decode(forged));
}

TEST_CASE("api: a seed traces its members, and a slim credential needs the group") {
  const Years years;
  const Message memo = Message::of("memo");
  const std::vector<SecretKey> keys = tracing_keys_from({years.seed}, years.third);
  CHECK(keys.size() == 2);
  const auto opening =
      trace(years.by_ana(years.third, memo), years.third, memo, keys, {.suite = Suite::kVole})
          .opening;
  CHECK((opening && opening->signer() == years.ana.public_key()));

  const SecretKey& tracing_key = years.first.tracing_keys[0];
  const Issued slim =
      issue_credential(years.second, years.ana.public_key(), tracing_key, {.slim = true});
  const Credential read = Credential::decode(slim.credential.encode(Encoding::kArmor));
  CHECK(redeem(read, slim.code, {.known = years.third}).tracing_key.public_key() ==
        tracing_key.public_key());
  CHECK_ERROR(kMissingInput, redeem(read, slim.code));
  CHECK_ERROR(kMissingInput, redeem(read, slim.code, {.known = years.first.group}));
  CHECK_ERROR(kNotAMember, issue_credential(years.second, years.cy, tracing_key, {.slim = true}));

  const Issued whole = issue_credential(years.second, years.ana.public_key(), tracing_key);
  CHECK(redeem(whole.credential, whole.code, {.known = years.third}).group.roster() == 3);
  CHECK(redeem(whole.credential, whole.code, {.known = years.first.group}).group.roster() == 2);
  CHECK_ERROR(kInvalidCredential,
              redeem(whole.credential, whole.code, {.known = Group::create("club", years.ana)}));
}

}  // namespace
}  // namespace oneof::testing
