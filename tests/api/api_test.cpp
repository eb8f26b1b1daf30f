// Through the public header and the shared library alone.
#include <fstream>
#include <future>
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
  CHECK(scoped.kind() == "scoped_ring");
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
