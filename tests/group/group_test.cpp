#include "group/joining.hpp"
#include "group/manager.hpp"
#include "group/opening.hpp"
#include "ring/plain.hpp"
#include "tests/core/textbook_lowmc.hpp"
#include "tests/refusal.hpp"
#include "tests/ring/fixture.hpp"

namespace oneof::testing {
namespace {

struct KnownGroup : group::DealtGroup {
  explicit KnownGroup(std::size_t size)
      : group::DealtGroup(group::deal_group("board", size, {})),
        roster(group::roster_of(file.history, 1, {})) {}

  [[nodiscard]] group::MemberKeys keys(std::size_t i) const {
    return {tracing_keys[i], member_keys[i]};
  }
  [[nodiscard]] group::Signature sign(std::size_t i, ring::Form form = ring::Form::kCompact) const {
    return group::sign(keys(i), roster, {}, form, {});
  }
  [[nodiscard]] group::OpeningProof prove(const group::Signature& signature, std::size_t i) const {
    return group::prove_opening(signature, roster.entries()[i], tracing_keys[i], Suite::kKkw, {});
  }

  group::Roster roster;
};

TEST_CASE("group: every member of a group of 17 is opened correctly" *
          doctest::test_suite("repetitive")) {
  const KnownGroup known(17);
  for (std::size_t i = 0; i < 17; ++i) {
    const auto signature = formats::decode<group::Signature>(known.sign(i, kForms[i % 2]).encode());
    CHECK(group::find_signer(signature, known.roster, known.tracing_keys, {}) == i);
    const auto opening = formats::decode<group::OpeningProof>(known.prove(signature, i).encode());
    CHECK(opening.entry.member == ring::public_key_of(known.member_keys[i]));
    CHECK(group::verify(opening, signature, known.roster, {}) == Verdict::kValid);
  }
  CHECK(!group::find_signer(known.sign(0), known.roster, known.member_keys, {}));
  CHECK_ERROR(kUsage, group::find_signer(known.sign(0), known.roster, {}, {}));
}

TEST_CASE("group: two signatures by one member on one message share no tag") {
  const KnownGroup known(2);
  CHECK(known.sign(0).tag != known.sign(0).tag);
}

TEST_CASE("group: signatures have the designed sizes" * doctest::test_suite("repetitive")) {
  for (const auto& [members, plain, compact] :
       {std::tuple(128U, 267U, 105U), std::tuple(1024U, 337U, 107U),
        std::tuple(8192U, 407U, 108U)}) {
    const KnownGroup known(members);
    // The size varies with the challenge, and the dealer's keys are fresh; so take a median.
    const auto size = [&](ring::Form form) {
      std::array<std::size_t, 3> sizes{};
      for (std::size_t& one : sizes) one = known.sign(0, form).encode().size();
      std::ranges::sort(sizes);
      return sizes[1];
    };
    CHECK(within_3_kb(size(ring::Form::kDefault), plain));
    CHECK(within_3_kb(size(ring::Form::kCompact), compact));
  }
}

TEST_CASE("group: the manager cannot sign as a member") {
  const KnownGroup known(3);
  std::vector<ring::SecretKey> held = known.tracing_keys;
  held.push_back(known.manager);
  for (const ring::SecretKey& guess : held) {
    CHECK_ERROR(kNotAMember,
                group::sign({known.tracing_keys[0], guess}, known.roster, {}, kForms[1], {}));
    CHECK_ERROR(kNotAMember, group::witness_of({known.tracing_keys[0], guess}, known.roster, 0));
    group::Signature signature = known.sign(0);  // With the very tag that opens to the member.
    BitString witness(known.tracing_keys[0]);
    witness.append(guess);
    known.roster.tree().append_path(witness, 0, 2);
    signature.proof = prove_anyway(group::statement_of(signature, known.roster), witness);
    CHECK(group::verify(signature, {}, known.roster, {}) == Verdict::kInvalidProof);
  }
}

TEST_CASE("group: a puppet with a victim's tracing key does not open to the victim") {
  const KnownGroup known(2);
  const ring::SecretKey puppet = ring::generate_key();
  const group::Entry victim = known.roster.entries()[0];
  const group::Entry twin{victim.tracing, ring::public_key_of(puppet)};
  CHECK_ERROR(kInvalidRoster,
              group::Roster({}, {std::min(victim, twin), std::max(victim, twin)}, {}));

  // Nor can the manager bring the victim's entry along from another roster.
  const group::Entry other = known.roster.entries()[1];
  const group::Roster rigged(known.roster.header(), {std::min(twin, other), std::max(twin, other)},
                             {});
  const auto signature = group::sign({known.tracing_keys[0], puppet}, rigged, {}, kForms[1], {});
  CHECK_ERROR(kNotAMember,
              group::prove_opening(signature, victim, known.tracing_keys[0], Suite::kKkw, {}));
  const systems::Statement claim = group::opening_statement(signature, victim, Suite::kKkw);
  CHECK(!claim.is_proven_by(prove_anyway(claim, BitString(known.tracing_keys[0])), {}));
}

TEST_CASE("group: an opening proof fits one member and one signature") {
  const KnownGroup known(3);
  const group::Signature signature = known.sign(1);
  const group::Signature again = known.sign(1);
  const auto verdict = [&](const group::OpeningProof& opening, const group::Signature& of) {
    return group::verify(opening, of, known.roster, {});
  };
  group::OpeningProof opening = known.prove(signature, 1);
  CHECK(verdict(opening, again) == Verdict::kWrongOpening);
  check_all_bound(opening.encode(), field_offsets({32, 32, 32}, opening.proof), [&](ByteView file) {
    return verdict(formats::decode<group::OpeningProof>(file), signature) == Verdict::kValid;
  });
  opening.signature = sha256(again.encode());
  CHECK(verdict(opening, again) == Verdict::kWrongOpening);

  CHECK_ERROR(kNotAMember, known.prove(signature, 2));
  const group::Entry framed = known.roster.entries()[2];
  opening = {sha256(signature.encode()), framed,
             prove_anyway(group::opening_statement(signature, framed, Suite::kKkw),
                          BitString(known.tracing_keys[2]))};
  CHECK(verdict(opening, signature) == Verdict::kWrongOpening);
}

TEST_CASE("group: an opening proof needs an entry of its roster") {
  const KnownGroup known(2);
  // Any key k gives the tag for some y1: decrypt it. Only the roster stops that.
  const group::Signature signature = known.sign(0);
  const ring::SecretKey invented = ring::generate_key();
  const group::Entry entry{
      ring::public_key_of(invented),
      ring::PublicKey::from(group::tagged_block(textbook_decrypt(invented, signature.tag),
                                                ring::PublicKey::from(signature.tag_input())))};
  CHECK(group::verify(group::prove_opening(signature, entry, invented, Suite::kKkw, {}), signature,
                      known.roster, {}) == Verdict::kWrongOpening);
}

TEST_CASE("group: a signature binds its group, its roster, its message and each of its fields") {
  KnownGroup known(3);
  const group::Signature signature = known.sign(1);
  CHECK(group::verify(signature, digest_of("other"), known.roster, {}) == Verdict::kWrongMessage);
  CHECK(group::verify(signature, {}, KnownGroup(3).roster, {}) == Verdict::kWrongGroup);
  check_all_bound(
      signature.encode(), field_offsets({32, 4, 32, 4, 32, 32, 1, 32, 32, 32}, signature.proof),
      [&](ByteView file) {
        const auto decoded = formats::decode<group::Signature>(file);
        const auto entries = known.roster.entries();
        const group::Roster believed(decoded.roster, {entries.begin(), entries.end()}, {});
        return group::verify(decoded, decoded.message, believed, {}) == Verdict::kValid;
      });

  group::Signature of_a_fork = signature;
  of_a_fork.roster.previous = {};
  CHECK(group::verify(of_a_fork, {}, known.roster, {}) == Verdict::kWrongRoster);

  group::History& history = known.file.history;
  group::revoke(history, {&known.roster.entries()[1].member, 1}, {});
  CHECK(group::verify(signature, {}, group::roster_of(history, 2, {}), {}) ==
        Verdict::kWrongRoster);
  CHECK(group::verify(signature, {}, group::roster_of(history, 1, {}), {}) == Verdict::kValid);
  CHECK_ERROR(kNotAMember,
              group::sign(known.keys(1), group::roster_of(history, 2, {}), {}, kForms[1], {}));
}

TEST_CASE("group: changing any one witness bit leaves the circuits unsatisfied") {
  const KnownGroup known(5);
  for (const ring::Form form : kForms) {
    const group::Signature signature = known.sign(2, form);
    CHECK(tolerated_changes(group::statement_of(signature, known.roster),
                            group::witness_of(known.keys(2), known.roster, signature.cap_height)) ==
          0);
    CHECK(tolerated_changes(
              group::opening_statement(signature, known.roster.entries()[2], Suite::kKkw),
              BitString(known.tracing_keys[2])) == 0);
  }
}

TEST_CASE("group: no signature passes for another kind") {
  KnownGroup known(2);
  Bytes body = known.file.encode();
  Writer proof;
  write_fields(proof, known.file.proof, &ring::key_proof_shape);
  body.resize(body.size() - proof.written().size() - 4);  // The count of seals comes last.
  const ring::PublicKey& manager = known.file.history.key();
  CHECK(ring::key_statement({group::GroupFile::kKind}, manager, sha256(body))
            .is_proven_by(known.file.proof, {}));
  known.file.proof = ring::sign_plain(known.manager, sha256(body), Suite::kKkw, {}).proof;
  CHECK_ERROR(kInvalidRoster, known.file.check_signature({}));

  const KnownRing ring(2);
  const auto ring_signature = ring::sign(ring.keys[0], ring.ring, {}, kForms[1], {});
  CHECK_ERROR(kMalformed, formats::decode<group::Signature>(ring_signature.encode()));
  group::Signature dressed = known.sign(0);
  CHECK_ERROR(kMalformed, formats::decode<ring::Signature>(dressed.encode()));
  dressed.proof = ring_signature.proof;
  CHECK(group::verify(dressed, {}, known.roster, {}) == Verdict::kInvalidProof);
}

TEST_CASE("group: a history rebuilds every roster, and shows a rollback or a fork") {
  const auto keys = Random(1).values<ring::PublicKey>(4);
  const group::History founded = group::found_group("board", keys[3]);
  group::History history = founded;
  group::admit(history, std::span(keys).first(2), {});
  const group::History first = history;
  group::revoke(history, {keys.data(), 1}, {});
  group::admit(history, std::span(keys).subspan(2, 1), {});
  group::admit(history, {keys.data(), 1}, {});
  for (const auto& [number, members] : {std::pair(0U, 0U), {1, 2}, {2, 1}, {3, 2}, {4, 3}}) {
    CHECK(group::roster_of(history, number, {}).entries().size() == members);
  }
  CHECK(history.records.size() == 4);
  CHECK(history.until(1) == first);
  CHECK_ERROR(kMissingInput, group::roster_of(history, 5, {}));
  CHECK_ERROR(kInvalidRoster, group::admit(history, {keys.data(), 1}, {}));
  CHECK_ERROR(kNotFound, group::revoke(history, {&keys[3], 1}, {}));
  CHECK(history.newest() == 4);

  CHECK_NOTHROW(ring::check_continues(history, first));
  CHECK_ERROR(kRosterRollback, ring::check_continues(first, history));
  group::History fork = founded;
  group::admit(fork, std::span(keys).first(2), {});
  CHECK_ERROR(kRosterConflict, ring::check_continues(fork, first));
  CHECK_ERROR(kRosterConflict, ring::check_continues(history, fork));
  history.rosters[2] = history.rosters[1];
  CHECK_ERROR(kInvalidRoster, group::roster_of(history, 2, {}));
}

TEST_CASE("group: a history that differs in any one field is a fork") {
  const auto keys = Random(1).values<ring::PublicKey>(4);
  group::History known = group::found_group("board", keys[3]);
  group::admit(known, {keys.data(), 1}, {});
  group::admit(known, {&keys[1], 1}, {});
  const auto continues = [&](const std::function<void(group::History&)>& change) {
    group::History newer = known;
    change(newer);
    ring::check_continues(newer, known);
  };
  CHECK_ERROR(kRosterConflict, continues([](auto& h) { h.name = "other"; }));
  CHECK_ERROR(kRosterConflict, continues([&](auto& h) { h.founder = keys[2]; }));
  CHECK_ERROR(kRosterConflict, continues([](auto& h) { h.days[0] = 19700101; }));
  CHECK_ERROR(kRosterConflict, continues([](auto& h) { h.rosters[1].contents = {}; }));
  CHECK_ERROR(kRosterConflict, continues([&](auto& h) { h.records[0].entry.member = keys[2]; }));
  CHECK_ERROR(kRosterConflict, continues([](auto& h) { h.records[0].joined ^= 3; }));
  CHECK_ERROR(kRosterConflict, continues([](auto& h) { h.records[0].revoked = 2; }));
}

TEST_CASE("group: the last rosters are kept for revoking") {
  const auto keys = Random(1).values<ring::PublicKey>(3);
  group::History history = group::found_group("board", keys[2]);
  history.rosters.resize(ring::kMaxRosters - 1025, history.rosters[0]);
  history.days.resize(history.rosters.size(), history.days[0]);
  group::admit(history, {keys.data(), 1}, {});
  CHECK_ERROR(kOverLimit, group::admit(history, {&keys[1], 1}, {}));
  group::revoke(history, {keys.data(), 1}, {});
  CHECK(history.entries(history.newest()).empty());
}

TEST_CASE("group: a group file obeys its rules and binds each of its fields") {
  const KnownGroup known(2);
  const auto reread = [&](const std::function<void(group::History&)>& change) {
    group::GroupFile file = known.file;
    change(file.history);
    return formats::decode<group::GroupFile>(file.encode());
  };
  CHECK_ERROR(kMalformed, reread([](auto& h) { std::swap(h.records[0], h.records[1]); }));
  CHECK_ERROR(kMalformed, reread([](auto& h) { h.records[0].joined = 0; }));
  CHECK_ERROR(kMalformed, reread([](auto& h) { h.records[0].joined = 2; }));
  CHECK_ERROR(kMalformed, reread([](auto& h) { h.records[0].revoked = 1; }));
  CHECK_ERROR(kMalformed, reread([](auto& h) { h.name = ""; }));
  CHECK_ERROR(kMalformed, reread([](auto& h) {
                h.rosters.clear();
                h.days.clear();
                h.records.clear();
              }));
  CHECK_ERROR(kOverLimit, reread([](auto& h) { h.rosters.resize(ring::kMaxRosters + 1); }));
  Bytes too_many_seals = known.file.encode();
  too_many_seals.back() = group::kMaxSeals + 1;
  CHECK_ERROR(kOverLimit, formats::decode<group::GroupFile>(too_many_seals));
  group::GroupFile undated = known.file;
  undated.history.days.clear();
  CHECK_REFUSAL(kMalformed, "neither a day nor a seal",
                formats::decode<group::GroupFile>(encode_file({group::GroupFile::kKind}, undated)));
  check_all_bound(
      known.file.encode(),
      field_offsets({32, 2, 5, 4, 4, 68, 68, 64, 8, 64, 8, 4, 4, 4, 4}, known.file.proof),
      [](ByteView file) {
        formats::decode<group::GroupFile>(file).check_signature({});
        return true;
      });
}

TEST_CASE("group: a request is for one group, and a credential for one code") {
  const KnownGroup known(2);
  const group::GroupId id = known.file.history.id;
  const auto request = group::JoinRequest::sign(id, known.member_keys[0], "Ana", {});
  CHECK_ERROR(kInvalidRequest, request.check(group::group_id({}), {}));
  check_all_bound(request.encode(), field_offsets({32, 32, 2, 3}, request.proof),
                  [](ByteView file) {
                    const auto decoded = formats::decode<group::JoinRequest>(file);
                    decoded.check(decoded.group, {});
                    return true;
                  });

  const auto code = random_value<group::OneTimeCode>();
  const auto issue = [&](std::size_t key) {
    return formats::decode<group::Credential>(
        group::Credential::issue({known.tracing_keys[key], request.member}, code, known.file)
            .encode());
  };
  group::Credential credential = issue(0);
  CHECK(credential.redeem(code, {}).tracing_key.bytes == known.tracing_keys[0].bytes);
  CHECK_ERROR(kWrongCode, credential.redeem(random_value<group::OneTimeCode>(), {}));
  CHECK_ERROR(kInvalidCredential, issue(1).redeem(code, {}));
  credential.group.history.name = "other";
  CHECK_ERROR(kInvalidRoster, credential.redeem(code, {}));
}

}  // namespace
}  // namespace oneof::testing
