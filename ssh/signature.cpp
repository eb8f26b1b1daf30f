#include "ssh/signature.hpp"

#include <sodium.h>

#include "core/base/constant_time.hpp"
#include "core/base/parallel.hpp"
#include "core/hash/hedged.hpp"

namespace oneof::ssh {
namespace {

using Point = Bytes32<struct SshPointTag>;

// A challenge as a scalar. It is far below the group's order.
Secret<Scalar> widened(const Challenge& challenge) {
  Secret<Scalar> scalar;
  put(scalar, challenge);
  return scalar;
}

Secret<Scalar> reduced(ByteView number) {
  std::array<std::uint8_t, crypto_core_ed25519_NONREDUCEDSCALARBYTES> wide{};
  put(wide, number);
  Secret<Scalar> scalar;
  crypto_core_ed25519_scalar_reduce(scalar.data(), wide.data());
  wipe(wide.data(), wide.size());
  return scalar;
}

void xor_into(ByteSpan sum, ByteView term) {
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] ^= term[i];
}

// R = s·B − c·A. It fails if c or s is zero, or if A is not a usable key. libsodium branches on
// just those conditions, so the test of constant time finds this function by its name.
[[gnu::noinline]] bool commit_to_one(Point& commitment, const PublicKey& key,
                                     const Challenge& challenge, const Scalar& response) {
  Secret<Point> left;
  Secret<Point> right;
  int status = crypto_scalarmult_ed25519_base_noclamp(left.data(), response.data());
  status |= crypto_scalarmult_ed25519_noclamp(right.data(), widened(challenge).data(), key.data());
  status |= crypto_core_ed25519_sub(commitment.data(), left.data(), right.data());
  // Honest coins make it fail with a chance of 2^-128, and for every key alike.
  return declassified(status) == 0;
}

// Steps 1 and 2, which the signer and the verifier share. Gives nothing if step 1 fails.
std::optional<Challenge> challenge_for(std::span<const PublicKey> keys, const Digest& message,
                                       std::span<const Challenge> challenges,
                                       std::span<const Scalar> responses, unsigned threads) {
  std::vector<Point> commitments(keys.size());
  std::atomic<bool> has_failed = false;
  share_jobs(threads, keys.size(), [&](Jobs& jobs) {
    while (const auto i = jobs.next()) {
      if (commit_to_one(commitments[*i], keys[*i], challenges[*i], responses[*i])) continue;
      has_failed = true;
      jobs.cancel();
    }
  });
  if (has_failed) return std::nullopt;
  const Digest digest = Transcript("ssh ring")
                            .add("version", kFormatVersion)
                            .add("suite", static_cast<std::uint8_t>(Signature::header().suite))
                            .add("kind", static_cast<std::uint8_t>(Signature::kKind))
                            .add("keys", bytes_of(keys))
                            .add("message", message)
                            .add("commitments", bytes_of(commitments))
                            .finish();
  return Reader(digest).value<Challenge>();
}

// Until step 3, the signer's own c and s are as secret as their key.
struct Coins {
  SecretVector<Challenge> challenges;
  SecretVector<Scalar> responses;
};

Coins draw_coins(const SecretKey& key, std::span<const PublicKey> keys, const Digest& message,
                 const Entropy& entropy) {
  HedgedCoins hedged("ssh ring coins", entropy, key.scalar);
  hedged.bind("keys", bytes_of(keys));
  hedged.bind("message", message);
  const auto expand = [&](std::string_view use, ByteSpan out) {
    randombytes_buf_deterministic(out.data(), out.size(), hedged.draw(use).data());
  };
  Coins coins{SecretVector<Challenge>(keys.size()), SecretVector<Scalar>(keys.size())};
  expand("challenges", writable_bytes_of(coins.challenges));
  constexpr std::size_t kWide = crypto_core_ed25519_NONREDUCEDSCALARBYTES;
  SecretBytes wide(keys.size() * kWide);
  expand("responses", wide);
  for (std::size_t i = 0; i < keys.size(); ++i)
    put(coins.responses[i], reduced(ByteView(wide).subspan(i * kWide, kWide)));
  return coins;
}

// Step 3. Each pass reads or writes every member's values, and a mask picks out the signer's.
void answer(Coins& coins, const Challenge& total, const Scalar& secret, std::uint64_t signer) {
  Secret<Scalar> drawn;
  Secret<Scalar> response;
  Secret<Scalar> wanted = widened(total);
  for (std::size_t i = 0; i < coins.challenges.size(); ++i) {
    ct::copy_if(ct::equal(i, signer), widened(coins.challenges[i]), drawn);
    ct::copy_if(ct::equal(i, signer), coins.responses[i], response);
    xor_into(wanted, widened(coins.challenges[i]));
  }
  xor_into(wanted, drawn);

  Secret<Scalar> difference;
  Secret<Scalar> product;
  Secret<Scalar> answered;
  crypto_core_ed25519_scalar_sub(difference.data(), wanted.data(), drawn.data());
  crypto_core_ed25519_scalar_mul(product.data(), difference.data(), secret.data());
  crypto_core_ed25519_scalar_add(answered.data(), response.data(), product.data());

  for (std::size_t i = 0; i < coins.challenges.size(); ++i) {
    Secret<Scalar> challenge = widened(coins.challenges[i]);
    ct::copy_if(ct::equal(i, signer), wanted, challenge);
    put(coins.challenges[i], ByteView(challenge).first(sizeof(Challenge)));
    ct::copy_if(ct::equal(i, signer), answered, coins.responses[i]);
  }
}

}  // namespace

void Signature::fields(Fields& list) {
  std::size_t count = keys.size();
  list.object("ring", [&](Fields& ring) {
    ring.u32("members", count);
    ring.on_reading([&] {
      if (count < 2) throw_malformed("it has fewer than two keys");
      check_ring_size(count);
    });
    ring.base64("keys", keys, count);
    ring.on_reading([&] {
      if (std::ranges::adjacent_find(keys, std::greater_equal()) != keys.end())
        throw_malformed("its keys are not in ascending order");
    });
    ring.derived([&](Fields& shown) {
      Digest id = ring_id(keys);
      shown.hex("id", id);
    });
  });
  list.hex("message_sha256", message);
  list.object("proof", [&](Fields& proof) {
    proof.base64("challenges", challenges, count);
    proof.base64("responses", responses, count);
  });
}

void check_ring_size(std::size_t keys) {
  if (keys < 2) throw Error(ErrorCode::kRingTooSmall, "a ring needs at least two Ed25519 keys");
  if (keys > kMaxKeys) throw Error(ErrorCode::kOverLimit, "a ring has at most 65,536 SSH keys");
}

Signature sign(const SecretKey& key, std::span<const PublicKey> keys, const Digest& message,
               unsigned threads, const Entropy& entropy) {
  start_sodium();
  check_ring_size(keys.size());
  const ct::Position signer = ct::find(keys, key.public_key);
  // Whether there is a signature at all is public.
  if (declassified(signer.found) == 0)
    throw Error(ErrorCode::kNotAMember, "this SSH key is not in the list");
  Coins coins = draw_coins(key, keys, message, entropy);
  const auto total = challenge_for(keys, message, coins.challenges, coins.responses, threads);
  if (!total) throw Error(ErrorCode::kSystem, "libsodium refused a key of the list");
  answer(coins, *total, key.scalar, signer.index);
  wipe_stack();
  return {{keys.begin(), keys.end()},
          message,
          {coins.challenges.begin(), coins.challenges.end()},
          {coins.responses.begin(), coins.responses.end()}};
}

bool has_valid_proof(const Signature& signature, unsigned threads) {
  start_sodium();
  // libsodium takes a scalar that is not reduced, which would give one signature many spellings.
  const auto is_reduced = [](const Scalar& scalar) {
    return reduced(scalar).bytes == scalar.bytes;
  };
  if (!std::ranges::all_of(signature.responses, is_reduced)) return false;
  if (std::ranges::any_of(signature.keys, slips_past_sodium)) return false;
  Challenge total{};
  for (const Challenge& challenge : signature.challenges) xor_into(total, challenge);
  return total == challenge_for(signature.keys, signature.message, signature.challenges,
                                signature.responses, threads);
}

}  // namespace oneof::ssh
