// Through the public header and the shared library alone.
#include <fstream>
#include <future>
#include <set>
#include <sstream>

#include "oneof/oneof.hpp"
#include "tests/testing.hpp"

namespace oneof::testing {
namespace {

constexpr std::array kEncodings{Encoding::kArmor, Encoding::kBinary, Encoding::kJson};

TEST_CASE("api: keys and messages") {
  const SecretKey key = SecretKey::generate();
  CHECK(PublicKey::parse(key.public_key().to_string()) == key.public_key());
  CHECK_ERROR(kMalformed, PublicKey::parse("ana"));
  std::array<std::uint8_t, 32> bytes{};
  key.to_bytes(bytes);
  CHECK(SecretKey::from_bytes(bytes).public_key() == key.public_key());
  CHECK(SecretKey::decode(key.encode("me", "horse"), "horse").public_key() == key.public_key());
  CHECK_ERROR(kUsage, key.encode("me", ""));

  std::istringstream stream(std::string(100'000, 'x'));
  CHECK(Message::of(stream).sha256 == Message::of(stream.str()).sha256);
  CHECK_ERROR(kMissingInput, Message::of(stream));  // It is at its end.
  std::istringstream throwing("memo");
  throwing.exceptions(std::ios::failbit | std::ios::badbit);
  CHECK(Message::of(throwing).sha256 == Message::of("memo").sha256);
  std::ifstream missing("/no/such/file");
  CHECK_ERROR(kMissingInput, Message::of(missing));
}

TEST_CASE("api: plain and ring signatures in every encoding") {
  const SecretKey key = SecretKey::generate();
  const Ring ring({key.public_key(), SecretKey::generate().public_key()});
  const Message message = Message::of("memo");
  const Signature plain = sign_plain(key, message);
  const Signature scoped = sign(key, ring, message, {.link = InScope{"poll"}});
  const Verifier in_poll(ring, {.expect = InScope{"poll"}});
  for (const Encoding encoding : kEncodings) {
    CHECK(verify(Signature::decode(plain.encode(encoding)), key.public_key(), message) ==
          Verdict::kValid);
    CHECK(verify(Signature::decode(scoped.encode(encoding)), in_poll, message) == Verdict::kValid);
    CHECK(Ring::decode(ring.encode(encoding)).id() == ring.id());
  }
  const Facts shown = verify(scoped, in_poll, message).shown.value_or(Facts());
  CHECK(shown.kind == "scoped_signature");
  CHECK(shown.members == 2);
  CHECK(shown.ring_id == ring.id());
  CHECK((shown.tag && !shown.roster && !shown.signer));
  CHECK(!plain.unverified_claims().tag);
  CHECK(!verify(scoped, in_poll, Message::of("other")).shown);
  CHECK(verify(scoped, ring, message) == Verdict::kWrongScope);
  CHECK(verify(plain, ring, message) == Verdict::kWrongKind);
  CHECK(verify(scoped, key.public_key(), message) == Verdict::kWrongKind);
  CHECK_ERROR(kMalformed, Signature::decode(ring.encode(Encoding::kArmor)));

  std::vector<std::string> warnings;
  CHECK(Ring::decode("Staff\n" + ring.keys()[1].to_string() + "\n" + ring.keys()[0].to_string(),
                     &warnings)
            .id() == ring.id());
  CHECK(warnings.size() == 1);
}

TEST_CASE("api: the life of a group") {
  const SecretKey manager = SecretKey::generate();
  const SecretKey ana = SecretKey::generate();
  const SecretKey ben = SecretKey::generate();
  const Message message = Message::of("memo");
  const Admitted admitted =
      admit(Group::create("board", manager), manager, {ana.public_key(), ben.public_key()});
  const Signature signature =
      sign(ben, admitted.tracing_keys[1], admitted.group, message, {.compact = true});
  CHECK(verify(signature, admitted.group, message) == Verdict::kValid);
  CHECK_ERROR(kNotManager, revoke(admitted.group, ana, {ben.public_key()}));

  const Group group =
      Group::decode(revoke(admitted.group, manager, {ben.public_key()}).encode(Encoding::kJson));
  CHECK(group.id() == admitted.group.id());
  CHECK(group.members() == std::vector{ana.public_key()});
  CHECK(verify(signature, group, message) == Verdict::kSinceRevoked);
  CHECK(verify(sign_plain(ben, message), group, message) == Verdict::kWrongKind);
  CHECK_ERROR(kNotFound, trace(signature, group, message, {admitted.tracing_keys[0]}));
  const Opening opening = Opening::decode(trace(signature, group, message, admitted.tracing_keys)
                                              .opening.value()
                                              .encode(Encoding::kArmor));
  const Verifier with_opening(group, {.accept = RosterNumber{1}, .opening = opening});
  const Facts shown = verify(signature, with_opening, message).shown.value_or(Facts());
  CHECK(shown.signer == ben.public_key());
  CHECK(shown.roster == 1);

  std::string forged = group.encode(Encoding::kBinary);
  forged[forged.find("board")] = 'h';
  CHECK_ERROR(kInvalidRoster, Group::decode(forged));
}

TEST_CASE("api: a ring's id checks a default signature, and says when it takes the keys") {
  const SecretKey key = SecretKey::generate();
  const Ring ring({key.public_key(), SecretKey::generate().public_key()});
  const RingId id = RingId::parse(ring.id());
  const Message message = Message::of("memo");
  const Signature signature = sign(key, ring, message);
  CHECK(verify(signature, id, message) == Verdict::kValid);
  CHECK(verify(signature, id, Message::of("other")) == Verdict::kWrongMessage);
  CHECK(verify(signature, RingId::parse(std::string(64, '0')), message) == Verdict::kWrongRing);
  CHECK_ERROR(kRingNeeded, verify(sign(key, ring, message, {.compact = true}), id, message));
  CHECK_ERROR(kMalformed, RingId::parse(ring.id().substr(2)));
}

TEST_CASE("api: a batch finds a repeated tag among its valid signatures only") {
  const SecretKey ana = SecretKey::generate();
  const SecretKey ben = SecretKey::generate();
  const Ring ring({ana.public_key(), ben.public_key()});
  const RingSigning poll{.link = InScope{"poll"}};
  const Message yes = Message::of("yes");
  const Message no = Message::of("no");
  const Signature bens = sign(ben, ring, no, poll);
  const std::vector<SignedMessage> box{
      {sign(ana, ring, yes, poll), yes}, {bens, no}, {sign(ana, ring, no, poll), no}, {bens, yes}};
  const auto first = [&](std::size_t count) {
    const auto load = [&](std::size_t i) {
      return i < box.size() ? box[i] : SignedMessage{Signature::decode("junk"), yes};
    };
    return verify_many(count, load, {ring, {.expect = InScope{"poll"}}});
  };
  CHECK(first(2).verdict == Verdict::kValid);
  CHECK(first(3).verdict == Verdict::kRepeatedTag);
  const Batch all = first(5);
  CHECK(all.verdict == Verdict::kNotAllValid);
  CHECK(all.shared_tags == decltype(all.shared_tags){{all.shown[0].value().tag.value(), {0, 2}}});
  CHECK(std::get<Verdict>(all.results[3]) == Verdict::kWrongMessage);
  CHECK(std::get<Error>(all.results[4]).code() == ErrorCode::kMalformed);
  CHECK_ERROR(kUsage, first(0));
  CHECK(!all.shown[3]);
}

TEST_CASE("api: a member joins by a request and a credential") {
  const SecretKey manager = SecretKey::generate();
  const SecretKey ana = SecretKey::generate();
  const Group founded = Group::create("board", manager);
  const JoinRequest request =
      JoinRequest::decode(JoinRequest::create(ana, founded, "Ana").encode(Encoding::kJson));
  const Applicant applicant = check_request(request, founded);
  CHECK(applicant.key == ana.public_key());
  CHECK(applicant.name == "Ana");
  CHECK_ERROR(kInvalidRequest, check_request(request, Group::create("board", ana)));
  std::string forged = request.encode(Encoding::kBinary);
  forged[9 + 32 + 32 + 2] = 'E';
  CHECK_ERROR(kInvalidRequest, check_request(JoinRequest::decode(forged), founded));

  const auto admitted = admit(founded, manager, {applicant.key, manager.public_key()});
  const Group& group = admitted.group;
  const auto& tracing_keys = admitted.tracing_keys;
  const Issued issued = issue_credential(group, applicant.key, tracing_keys[0]);
  const auto credential = Credential::decode(issued.credential.encode(Encoding::kArmor));
  const Membership joined = redeem(credential, OneTimeCode::parse(issued.code.to_string()));
  CHECK(joined.member == ana.public_key());
  const Message message = Message::of("memo");
  CHECK(verify(sign(ana, joined.tracing_key, joined.group, message, {.compact = true}), group,
               message) == Verdict::kValid);
  CHECK_ERROR(kWrongCode, redeem(credential, OneTimeCode::parse(std::string(64, '0'))));
  CHECK_ERROR(kWrongCode, OneTimeCode::parse("1234"));
  CHECK_ERROR(kNotAMember, issue_credential(group, applicant.key, tracing_keys[1]));

  const Group without = revoke(group, manager, {applicant.key});
  CHECK_ERROR(kNotAMember, issue_credential(without, applicant.key, tracing_keys[0]));
  CHECK_ERROR(kRevoked, check_request(request, without));
  CHECK(check_request(request, without, {.readmit = true}).key == applicant.key);
  CHECK_NOTHROW(
      static_cast<void>(check_request(request, admit(without, manager, {applicant.key}).group)));
}

TEST_CASE("api: a rolled-back or forked group is noticed, and tracing says why it refuses") {
  const Dealt dealt = deal("board", 3);
  const auto without = [&](std::size_t i) {
    return revoke(dealt.group, dealt.manager, {dealt.member_keys[i].public_key()});
  };
  const Group newer = without(0);
  const Group fork = without(2);
  CHECK_NOTHROW(check_continues(newer, dealt.group));
  CHECK_ERROR(kRosterRollback, check_continues(dealt.group, newer));
  CHECK_ERROR(kRosterConflict, check_continues(fork, newer));
  CHECK(reconcile(dealt.group, newer).roster() == newer.roster());
  CHECK(reconcile(newer, dealt.group).roster() == newer.roster());
  CHECK_ERROR(kRosterConflict, reconcile(fork, newer));

  const Message message = Message::of("memo");
  const Signature signature =
      sign(dealt.member_keys[1], dealt.tracing_keys[1], newer, message, {.compact = true});
  const auto verdict = [&](const Group& group, const Message& of, const Tracing& options = {}) {
    const Traced traced = trace(signature, group, of, dealt.tracing_keys, options);
    CHECK(traced.opening.has_value() == (traced.verdict == Verdict::kValid));
    return traced.verdict;
  };
  CHECK(verdict(newer, message) == Verdict::kValid);
  CHECK(verdict(newer, Message::of("other")) == Verdict::kWrongMessage);
  CHECK(verdict(dealt.group, message) == Verdict::kWrongRoster);
  CHECK(verdict(fork, message) == Verdict::kWrongRoster);
  CHECK(verdict(newer, message, {.roster_only = 1}) == Verdict::kWrongRoster);
  CHECK(verdict(deal("board", 2).group, message) == Verdict::kWrongGroup);
  CHECK(trace(sign_plain(dealt.manager, message), newer, message, {}).verdict ==
        Verdict::kWrongKind);
}

TEST_CASE("api: both suites serve every kind, and a verifier can insist on one") {
  const Dealt dealt = deal("board", 2);
  const SecretKey& key = dealt.member_keys[0];
  const Ring ring(dealt.group.members());
  const Message message = Message::of("memo");
  const Signature of_ring = sign(key, ring, message, {.suite = Suite::kVole});
  const Signature of_group =
      sign(key, dealt.tracing_keys[0], dealt.group, message, {.suite = Suite::kVole});
  const Signature plain = sign_plain(key, message, {.suite = Suite::kVole});
  for (const Encoding encoding : kEncodings) {
    const auto passes = [&](const Signature& made, const Verifier& verifier) {
      return verify(Signature::decode(made.encode(encoding)), verifier, message) == Verdict::kValid;
    };
    CHECK(passes(of_ring, {ring, {.suite_only = Suite::kVole, .compact_only = true}}));
    CHECK(passes(of_group, {dealt.group, {.suite_only = Suite::kVole}}));
    CHECK(passes(plain, {key.public_key(), {.suite_only = Suite::kVole}}));
  }
  CHECK(verify(of_ring, {ring, {.suite_only = Suite::kKkw}}, message) == Verdict::kWrongSuite);
  CHECK(verify(of_group, {dealt.group, {.suite_only = Suite::kKkw}}, message) ==
        Verdict::kWrongSuite);
  CHECK_ERROR(kRingNeeded, verify(of_ring, RingId::parse(ring.id()), message));
  CHECK_ERROR(kUsage, sign_plain(key, message, {.suite = Suite{3}}));
  CHECK_ERROR(kUsage, Verifier(ring, {.suite_only = Suite{3}}));
  for (const Suite suite : {Suite::kVole, Suite::kKkw}) {
    const Traced traced =
        trace(of_group, dealt.group, message, dealt.tracing_keys, {.suite = suite});
    const Verifier verifier(dealt.group, {.suite_only = Suite::kVole, .opening = traced.opening});
    CHECK(verify(of_group, verifier, message).shown.value().signer == key.public_key());
  }

  const Signature usual = sign(key, ring, message);
  CHECK(usual.unverified_claims().suite == Suite::kKkw);
  CHECK(verify(usual, {ring, {.suite_only = Suite::kVole}}, message) == Verdict::kWrongSuite);
  CHECK(verify(usual, {ring, {.compact_only = true}}, message) == Verdict::kNotCompact);
}

TEST_CASE("api: each verdict and error has a name of its own") {
  constexpr int kLastVerdict = static_cast<int>(Verdict::kNoValidBallot);
  constexpr int kLastError = static_cast<int>(ErrorCode::kWrongId);
  std::set<std::string_view> names;
  for (int i = 0; i <= kLastVerdict; ++i) names.insert(stable_name(static_cast<Verdict>(i)));
  for (int i = 1; i <= kLastError; ++i) names.insert(stable_name(static_cast<ErrorCode>(i)));
  CHECK(names.size() == kLastVerdict + 1 + kLastError);
  CHECK(stable_name(Verdict::kTooWeak) == "weak_proof");
  CHECK(stable_name(ErrorCode::kNotAMember) == "not_a_member");
}

TEST_CASE("api: threads share objects") {
  const Dealt dealt = deal("board", 4);
  const Message message = Message::of("memo");
  std::vector<std::future<bool>> results;
  for (std::size_t i = 0; i < 4; ++i) {
    results.push_back(std::async(std::launch::async, [&, i] {
      const GroupSigning options{.threads = 2, .compact = true};
      const Signature made =
          sign(dealt.member_keys[i], dealt.tracing_keys[i], dealt.group, message, options);
      const auto opening = trace(Signature::decode(made.encode(Encoding::kJson)), dealt.group,
                                 message, dealt.tracing_keys, {.threads = 2})
                               .opening;
      return opening && opening->signer() == dealt.member_keys[i].public_key();
    }));
  }
  for (auto& result : results) CHECK(result.get());
}

}  // namespace
}  // namespace oneof::testing
