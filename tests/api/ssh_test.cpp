// ssh.hpp, through the shared library alone.
#include "oneof/oneof.hpp"
#include "tests/refusal.hpp"
#include "tests/ssh/sample.h"

namespace oneof::testing {
namespace {

TEST_CASE("api: a signature by SSH keys passes for its own list, or on request for a larger one") {
  const std::string lines = SAMPLE_SSH_LIST;
  const SshRing team = SshRing::decode(lines);
  const SshRing pair = SshRing::decode(lines.substr(0, lines.rfind("ssh-ed25519")));
  const SshKey ana = SshKey::decode(SAMPLE_SSH_KEY);
  const Message memo = Message::of("memo");
  CHECK((is_ssh_list(lines) && team.size() == 3 && team.name_of(ana.public_key()) == "ana"));

  const Signature signature = Signature::decode(sign(ana, pair, memo).encode(Encoding::kJson));
  const Facts shown = verify(signature, pair, memo).shown.value_or(Facts());
  CHECK((!shown.post_quantum && shown.suite == Suite::kEd25519 && shown.ring_id == pair.id()));
  CHECK(verify(signature, pair, Message::of("other")) == Verdict::kWrongMessage);
  CHECK(verify(signature, team, memo) == Verdict::kWrongRing);
  const Facts part = verify(signature, {team, {.subset = true}}, memo).shown.value_or(Facts());
  REQUIRE(part.missing_keys.size() == 1);
  CHECK((team.name_of(part.missing_keys[0]) == "cy" && pair.name_of(part.missing_keys[0]).empty()));
  CHECK(verify(sign(ana, team, memo), {pair, {.subset = true}}, memo) == Verdict::kWrongRing);

  std::string forged = signature.encode(Encoding::kBinary);
  forged[forged.size() - 2] ^= 1;
  CHECK(verify(Signature::decode(forged), pair, memo) == Verdict::kInvalidProof);
}

TEST_CASE("api: SSH keys and oneof keys never pass for each other") {
  const std::string lines = SAMPLE_SSH_LIST;
  const SshRing team = SshRing::decode(lines);
  const SecretKey key = SecretKey::generate();
  const Ring ring({key.public_key(), SecretKey::generate().public_key()});
  const Signature by_ssh = sign(SshKey::decode(SAMPLE_SSH_KEY), team, {});
  CHECK(verify(by_ssh, ring, {}) == Verdict::kWrongKind);
  CHECK(verify(by_ssh, RingId::parse(team.id()), {}) == Verdict::kWrongKind);
  CHECK(verify(by_ssh, key.public_key(), {}) == Verdict::kWrongKind);
  CHECK(verify(sign(key, ring, {}, {.suite = Suite::kVole}), team, {}) == Verdict::kWrongKind);

  CHECK_REFUSAL(kUsage, "not post-quantum", Ring::decode(lines));
  for (const std::string& ours : {key.public_key().to_string(), ring.encode(Encoding::kArmor)}) {
    CHECK_FALSE(is_ssh_list(lines + ours));
    CHECK_REFUSAL(kMalformed, "both", Ring::decode(lines + ours));
    CHECK_REFUSAL(kMalformed, "both", SshRing::decode(lines + ours));
  }
  CHECK_ERROR(kUsage, sign(key, ring, {}, {.suite = Suite::kEd25519}));
  CHECK_ERROR(kUsage, Verifier(ring, {.suite_only = Suite::kEd25519}));
  CHECK_ERROR(kRingTooSmall, Verifier(SshRing::decode(lines.substr(0, lines.find('\n')))));
}

}  // namespace
}  // namespace oneof::testing
