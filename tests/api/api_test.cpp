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
  const Signature plain = sign(key, message);
  const Signature scoped = sign(key, ring, message, {.compact = true, .scope = "poll"});
  for (const Encoding encoding : kEncodings) {
    CHECK(verify(Signature::decode(plain.encode(encoding)), key.public_key(), message) ==
          Verdict::kValid);
    CHECK(verify(Signature::decode(scoped.encode(encoding)), Ring::decode(ring.encode(encoding)),
                 message, {.scope = "poll"}) == Verdict::kValid);
  }
  CHECK(scoped.kind() == "scoped_signature");
  CHECK(scoped.tag().has_value());
  CHECK(!plain.tag());
  CHECK(verify(scoped, ring, message) == Verdict::kWrongScope);
  CHECK(verify(plain, ring, message) == Verdict::kWrongKind);
  CHECK(verify(scoped, key.public_key(), message) == Verdict::kWrongKind);
  CHECK_ERROR(kUsage, verify(plain, key.public_key(), message, {.scope = "poll"}));
  CHECK_ERROR(kUsage, verify(scoped, ring, message, {.roster = 1}));
  CHECK_ERROR(kUsage, sign(key, ring, message, {.roster = 1}));
  CHECK(!scoped.roster());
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
  CHECK(verify(signature, group, message) == Verdict::kWrongRoster);
  CHECK(verify(sign(ben, message), group, message) == Verdict::kWrongKind);
  CHECK(!open(signature, group, Message::of("other"), admitted.tracing_keys));
  CHECK_ERROR(kNotFound, open(signature, group, message, {admitted.tracing_keys[0]}));
  const Opening opening = Opening::decode(
      open(signature, group, message, admitted.tracing_keys).value().encode(Encoding::kArmor));
  CHECK(opening.signer() == ben.public_key());
  CHECK(verify(opening, signature, group, message, {.roster = signature.roster()}) ==
        Verdict::kValid);
  CHECK_ERROR(kUsage, admit(group, manager, {ben.public_key()}, {.roster = 1}));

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
  const Options poll{.compact = true, .scope = "poll"};
  const Message yes = Message::of("yes");
  const Message no = Message::of("no");
  const Signature bens = sign(ben, ring, no, poll);
  const std::vector<SignedMessage> box{
      {sign(ana, ring, yes, poll), yes}, {bens, no}, {sign(ana, ring, no, poll), no}, {bens, yes}};
  const auto first = [&](std::size_t count) {
    const auto load = [&](std::size_t i) {
      return i < box.size() ? box[i] : SignedMessage{Signature::decode("junk"), yes};
    };
    return verify_many(count, load, ring, poll);
  };
  CHECK(first(2).verdict == Verdict::kValid);
  CHECK(first(3).verdict == Verdict::kRepeatedTag);
  const Batch all = first(5);
  CHECK(all.verdict == Verdict::kNotAllValid);
  CHECK(all.shared_tags == decltype(all.shared_tags){{box[0].signature.tag().value(), {0, 2}}});
  CHECK(std::get<Verdict>(all.results[3]) == Verdict::kWrongMessage);
  CHECK(std::get<Error>(all.results[4]).code() == ErrorCode::kMalformed);
  CHECK_ERROR(kUsage, first(0));
  CHECK_ERROR(kUsage, verify_many(1, {}, ana.public_key(), poll));
  CHECK_ERROR(kUsage, verify_many(1, {}, ring, {.roster = 1}));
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
  CHECK(check_request(request, without, Readmission::kAllow).key == applicant.key);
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

  const Message message = Message::of("memo");
  const Signature signature =
      sign(dealt.member_keys[1], dealt.tracing_keys[1], newer, message, {.compact = true});
  const auto verdict = [&](const Group& group, const Message& of, const Options& options = {}) {
    const Traced traced = trace(signature, group, of, dealt.tracing_keys, options);
    CHECK(traced.opening.has_value() == (traced.verdict == Verdict::kValid));
    return traced.verdict;
  };
  CHECK(verdict(newer, message) == Verdict::kValid);
  CHECK(verdict(newer, Message::of("other")) == Verdict::kWrongMessage);
  CHECK(verdict(dealt.group, message) == Verdict::kWrongRoster);
  CHECK(verdict(fork, message) == Verdict::kWrongRoster);
  CHECK(verdict(newer, message, {.roster = 1}) == Verdict::kWrongRoster);
  CHECK(verdict(deal("board", 2).group, message) == Verdict::kWrongGroup);
  CHECK(trace(sign(dealt.manager, message), newer, message, {}).verdict == Verdict::kWrongKind);
}

TEST_CASE("api: both suites serve every kind, and a verifier can insist on one") {
  const Dealt dealt = deal("board", 2);
  const SecretKey& key = dealt.member_keys[0];
  const Ring ring(dealt.group.members());
  const Message message = Message::of("memo");
  const Options vole{.suite = Suite::kVole};
  const Options kkw{.suite = Suite::kKkw};
  const Signature of_ring = sign(key, ring, message, vole);
  const Signature of_group = sign(key, dealt.tracing_keys[0], dealt.group, message, vole);
  for (const Encoding encoding : kEncodings) {
    const auto reread = [&](const Signature& made) {
      return Signature::decode(made.encode(encoding));
    };
    CHECK(reread(of_ring).suite() == Suite::kVole);
    CHECK(verify(reread(of_ring), ring, message, {.compact_only = true}) == Verdict::kValid);
    CHECK(verify(reread(of_group), dealt.group, message, vole) == Verdict::kValid);
    CHECK(verify(reread(sign(key, message, vole)), key.public_key(), message) == Verdict::kValid);
  }
  CHECK(verify(of_ring, ring, message, kkw) == Verdict::kWrongSuite);
  CHECK(verify(of_group, dealt.group, message, kkw) == Verdict::kWrongSuite);
  CHECK_ERROR(kRingNeeded, verify(of_ring, RingId::parse(ring.id()), message));
  CHECK_ERROR(kUsage, sign(key, message, {.suite = Suite{3}}));
  CHECK_ERROR(kUsage, verify(of_ring, key.public_key(), message, {.compact_only = true}));
  for (const Options& options : {vole, kkw}) {
    const Opening opening =
        open(of_group, dealt.group, message, dealt.tracing_keys, options).value();
    CHECK(verify(opening, of_group, dealt.group, message, vole) == Verdict::kValid);
  }

  const Signature usual = sign(key, ring, message);
  CHECK(usual.suite() == Suite::kKkw);
  CHECK(verify(usual, ring, message, vole) == Verdict::kWrongSuite);
  CHECK(verify(usual, ring, message, {.compact_only = true}) == Verdict::kNotCompact);
  CHECK(verify(usual, ring, message, {.compact = true}) == Verdict::kValid);  // It is for signing.
}

TEST_CASE("api: each verdict and error has a name of its own") {
  constexpr int kLastVerdict = static_cast<int>(Verdict::kBallotVoid);
  constexpr int kLastError = static_cast<int>(ErrorCode::kStatementsDiffer);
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
      const Options options{.threads = 2, .compact = true};
      const Signature made =
          sign(dealt.member_keys[i], dealt.tracing_keys[i], dealt.group, message, options);
      const auto opening = open(Signature::decode(made.encode(Encoding::kJson)), dealt.group,
                                message, dealt.tracing_keys, options);
      return opening && opening->signer() == dealt.member_keys[i].public_key();
    }));
  }
  for (auto& result : results) CHECK(result.get());
}

}  // namespace
}  // namespace oneof::testing
