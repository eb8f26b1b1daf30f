// Rings of SSH keys, against the group operations that libsodium needs for them.
#include <fmt/format.h>
#include <sodium.h>

#include "bench/measure.hpp"
#include "ssh/signature.hpp"

namespace oneof::bench {
namespace {

// Two multiplications and one addition for each key.
void do_group_operations(const ssh::Signature& signature) {
  for (std::size_t i = 0; i < signature.keys.size(); ++i) {
    ssh::PublicKey left;
    ssh::PublicKey right;
    const std::uint8_t* scalar = signature.responses[i].data();
    require_valid(
        crypto_scalarmult_ed25519_base_noclamp(left.data(), scalar) == 0 &&
        crypto_scalarmult_ed25519_noclamp(right.data(), scalar, signature.keys[i].data()) == 0 &&
        crypto_core_ed25519_add(left.data(), left.data(), right.data()) == 0);
  }
}

}  // namespace

Json ssh_benchmark(int repeats) {
  constexpr std::size_t kKeys = 1024;
  const auto new_key = [] { return ssh::SecretKey::from_seed(random_value<Digest>()); };
  const ssh::SecretKey signer = new_key();
  std::vector<ssh::PublicKey> keys{signer.public_key};
  while (keys.size() < kKeys) keys.push_back(new_key().public_key);
  std::ranges::sort(keys);

  ssh::Signature signature = ssh::sign(signer, keys, {}, 1);
  Samples floor, checking;
  std::array<Samples, 2> signing, verifying;
  for (int i = 0; i < repeats; ++i) {
    floor.time([&] { do_group_operations(signature); });
    checking.time([&] { require_valid(std::ranges::all_of(keys, ssh::is_usable)); });
    for (const unsigned threads : {1U, 2U}) {
      signing[threads - 1].time([&] { signature = ssh::sign(signer, keys, {}, threads); });
      verifying[threads - 1].time([&] { require_valid(ssh::has_valid_proof(signature, threads)); });
    }
  }
  Json results{{"bytes", signature.encode().size()},
               {"check_list", checking.median() / floor.median()}};
  fmt::print(
      "A ring of {} SSH keys: {} bytes. Checking its keys costs {:.2f} times libsodium's work\n",
      kKeys, signature.encode().size(), checking.median() / floor.median());
  for (const auto& [job, times] : {std::pair("sign", signing), std::pair("verify", verifying)}) {
    const double cost = times[0].median() / floor.median();
    const double speed_up = times[0].median() / times[1].median();
    fmt::print(
        "{}: {:.1f} ms, or {:.2f} times libsodium's work; {:.2f} times as fast on two threads\n",
        job, times[0].median(), cost, speed_up);
    results[job] = {{"ms", times[0].median()}, {"against_floor", cost}, {"two_threads", speed_up}};
  }
  return results;
}

}  // namespace oneof::bench
