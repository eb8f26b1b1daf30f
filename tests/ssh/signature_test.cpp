#include "ssh/signature.hpp"

#include <sodium.h>

#include <set>

#include "core/hash/transcript.hpp"
#include "formats/kinds.hpp"
#include "tests/refusal.hpp"

namespace oneof::testing {
namespace {

struct SshTeam {
  SshTeam() {
    Random random(7);
    for (int i = 0; i < 4; ++i) {
      secrets.push_back(ssh::SecretKey::from_seed(random.bytes(32)));
      keys.push_back(secrets.back().public_key);
    }
    std::ranges::sort(keys);
  }

  std::vector<ssh::SecretKey> secrets;
  std::vector<ssh::PublicKey> keys;
  const Digest memo = digest_of("memo");
};

ssh::Scalar scalar_of(const ssh::Challenge& challenge) {
  ssh::Scalar scalar;
  put(scalar, challenge);
  return scalar;
}

// s·B − c·A.
Digest ssh_commitment(const ssh::Scalar& s, const ssh::Scalar& c, const ssh::PublicKey& key) {
  Digest left;
  Digest right;
  REQUIRE(crypto_scalarmult_ed25519_base_noclamp(left.data(), s.data()) == 0);
  REQUIRE(crypto_scalarmult_ed25519_noclamp(right.data(), c.data(), key.data()) == 0);
  REQUIRE(crypto_core_ed25519_sub(left.data(), left.data(), right.data()) == 0);
  return left;
}

TEST_CASE("ssh: a key follows from its seed as in RFC 8032") {
  const auto key = ssh::SecretKey::from_seed(
      hex("9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60"));
  CHECK(to_hex(key.public_key) ==
        "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a");
  ssh::PublicKey product;
  CHECK(crypto_scalarmult_ed25519_base_noclamp(product.data(), key.scalar.data()) == 0);
  CHECK(product.bytes == key.public_key.bytes);
}

TEST_CASE_FIXTURE(SshTeam, "ssh: every member signs, on any number of threads, and nobody else") {
  for (const ssh::SecretKey& key : secrets) {
    const ssh::Signature signature = ssh::sign(key, keys, memo, 1, {});
    CHECK(ssh::has_valid_proof(signature, 2));
    CHECK(ssh::sign(key, keys, memo, 3, {}).encode() == signature.encode());
    CHECK(signature.encode().size() == 80 * keys.size() + 45);
  }
  CHECK_ERROR(kNotAMember, ssh::sign(ssh::SecretKey::from_seed(Bytes(32)), keys, memo, 1));
  CHECK_ERROR(kRingTooSmall, ssh::sign(secrets[0], std::span(keys).first(1), memo, 1));
  CHECK_ERROR(kOverLimit, ssh::sign(secrets[0], std::vector(65'537, keys[0]), memo, 1));
}

// For each member and any challenge that they might have drawn, there is a response that they might
// have drawn with it, which gives this very signature. So the secret keys say nothing of who
// signed.
TEST_CASE_FIXTURE(SshTeam, "ssh: any member's key explains the same signature") {
  const ssh::Signature signature = ssh::sign(secrets[2], keys, memo, 1);
  Random random(1);
  for (const ssh::SecretKey& key : secrets) {
    const auto i = static_cast<std::size_t>(
        std::ranges::find(keys, ssh::PublicKey{key.public_key.bytes}) - keys.begin());
    const ssh::Scalar published = scalar_of(signature.challenges[i]);
    const ssh::Scalar drawn = scalar_of(random.value<ssh::Challenge>());
    ssh::Scalar difference;
    ssh::Scalar product;
    ssh::Scalar response;
    crypto_core_ed25519_scalar_sub(difference.data(), published.data(), drawn.data());
    crypto_core_ed25519_scalar_mul(product.data(), difference.data(), key.scalar.data());
    crypto_core_ed25519_scalar_sub(response.data(), signature.responses[i].data(), product.data());
    CHECK(ssh_commitment(response, drawn, keys[i]) ==
          ssh_commitment(signature.responses[i], published, keys[i]));
  }
}

TEST_CASE_FIXTURE(SshTeam, "ssh: the coins follow from fresh entropy, the key and the statement") {
  std::set<ssh::Challenge> challenges;
  std::set<ssh::Scalar> responses;
  std::size_t total = 0;
  std::vector<ssh::PublicKey> fewer = keys;
  std::erase(fewer, ssh::PublicKey{secrets[3].public_key.bytes});
  for (const ssh::Signature& signature :
       {ssh::sign(secrets[0], keys, memo, 1), ssh::sign(secrets[0], keys, memo, 1),
        ssh::sign(secrets[0], keys, memo, 1, {}), ssh::sign(secrets[1], keys, memo, 1, {}),
        ssh::sign(secrets[0], keys, {}, 1, {}), ssh::sign(secrets[0], fewer, memo, 1, {})}) {
    challenges.insert(signature.challenges.begin(), signature.challenges.end());
    responses.insert(signature.responses.begin(), signature.responses.end());
    total += signature.keys.size();
  }
  CHECK((challenges.size() == total && responses.size() == total));
}

TEST_CASE_FIXTURE(SshTeam, "ssh: any changed byte is refused") {
  keys = {secrets[0].public_key, secrets[1].public_key};
  std::ranges::sort(keys);
  const Bytes file = ssh::sign(secrets[0], keys, memo, 1).encode();
  const auto passes = [](ByteView bytes) {
    bool is_valid = false;
    error_of([&] { is_valid = ssh::has_valid_proof(formats::decode<ssh::Signature>(bytes), 1); });
    return is_valid;
  };
  CHECK(passes(file));
  for (std::size_t i = 0; i < file.size(); ++i) {
    for (const int bit : {0x01, 0x80}) {
      Bytes changed = file;
      changed[i] ^= static_cast<std::uint8_t>(bit);
      CHECK_FALSE(passes(changed));
    }
  }
}

TEST_CASE_FIXTURE(SshTeam, "ssh: a signature has one spelling") {
  const ssh::Signature honest = ssh::sign(secrets[0], keys, memo, 1);
  ssh::Signature changed = honest;
  const Bytes order = hex("edd3f55c1a631258d69cf7a2def9de1400000000000000000000000000000010");
  sodium_add(changed.responses[1].data(), order.data(), order.size());
  CHECK_FALSE(ssh::has_valid_proof(changed, 1));

  const auto decode = [&](std::vector<ssh::PublicKey> listed) {
    changed = honest;
    changed.challenges.resize(listed.size());
    changed.responses.resize(listed.size());
    changed.keys = std::move(listed);
    return formats::decode<ssh::Signature>(changed.encode());
  };
  CHECK_REFUSAL(kMalformed, "order", decode({keys[1], keys[0]}));
  CHECK_REFUSAL(kMalformed, "order", decode({keys[0], keys[0]}));
  CHECK_REFUSAL(kMalformed, "fewer than two", decode({keys[0]}));
  CHECK_ERROR(kOverLimit, decode(std::vector(65'537, keys[0])));
}

// With a zero challenge for everyone, a forger's commitments would not depend on any key.
TEST_CASE_FIXTURE(SshTeam, "ssh: a zero challenge or response is refused") {
  ssh::Signature zero{keys, memo, std::vector<ssh::Challenge>(4), std::vector<ssh::Scalar>(4)};
  CHECK_FALSE(ssh::has_valid_proof(zero, 1));
  zero.responses = ssh::sign(secrets[0], keys, memo, 1).responses;
  CHECK_FALSE(ssh::has_valid_proof(zero, 1));
}

// A zero challenge makes libsodium fail at the first key. Hashing what the commitments then hold
// would let anyone sign.
TEST_CASE_FIXTURE(SshTeam, "ssh: a multiplication that fails is not hashed") {
  std::vector<ssh::PublicKey> commitments(keys.size());
  commitments[0].bytes[0] = 1;
  const Digest digest = Transcript("ssh ring")
                            .add("version", kFormatVersion)
                            .add("suite", 3)
                            .add("kind", 28)
                            .add("keys", bytes_of(keys))
                            .add("message", memo)
                            .add("commitments", bytes_of(commitments))
                            .finish();
  ssh::Signature forged{keys, memo, std::vector<ssh::Challenge>(4), std::vector<ssh::Scalar>(4)};
  forged.challenges[1] = Reader(digest).value<ssh::Challenge>();
  CHECK_FALSE(ssh::has_valid_proof(forged, 1));
  const std::vector<ssh::PublicKey> with_neutral{commitments[0], secrets[0].public_key};
  CHECK_ERROR(kSystem, ssh::sign(secrets[0], with_neutral, memo, 1));
}

// libsodium 1.0.18 takes some points of mixed order, unless it has Debian's patch.
TEST_CASE_FIXTURE(SshTeam, "ssh: a point of small or mixed order is no key") {
  const auto point = [](std::string_view digits) {
    return Reader(hex(digits)).value<ssh::PublicKey>();
  };
  const auto generator = point("26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05");
  ssh::PublicKey small = generator;
  for (int multiple = 1; multiple <= 8; ++multiple) {
    ssh::PublicKey mixed;
    REQUIRE(crypto_core_ed25519_add(mixed.data(), keys[0].data(), small.data()) == 0);
    CHECK_FALSE(ssh::is_usable(small));
    CHECK(ssh::is_usable(mixed) == (multiple == 8));
    REQUIRE(crypto_core_ed25519_add(small.data(), small.data(), generator.data()) == 0);
  }
  // The neutral point with a y that is not reduced, and a y that is on no point.
  CHECK_FALSE(
      ssh::is_usable(point("eeffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f")));
  CHECK_FALSE(ssh::is_usable({{2}}));
}

}  // namespace
}  // namespace oneof::testing
