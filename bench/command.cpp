// What the whole command adds to the library's time, and its peak memory.
#include <fmt/format.h>

#include <filesystem>

#include "bench/measure.hpp"
#include "bench/processes.hpp"
#include "core/base/random.hpp"
#include "formats/kinds.hpp"
#include "formats/ring_file.hpp"
#include "ring/signature.hpp"
#include "storage/output.hpp"
#include "storage/wallet_keys.hpp"

namespace oneof::bench {
namespace {

Json measure_commands(const std::string& folder, std::size_t members, int repeats) {
  std::filesystem::create_directory(folder);
  std::vector<ring::SecretKey> keys(members);
  fill_random(writable_bytes_of(keys));
  const formats::KeyList list{ring::public_keys_of(keys, {}), std::vector<std::string>(members)};
  const ring::Ring ring(list.keys, {});
  storage::Output::unguarded(folder + "/ring", false)
      .write(bytes_of(formats::format_ring_file(list, ring.id())));
  storage::Wallet::create(folder + "/wallet", std::nullopt);
  storage::Wallet wallet(folder + "/wallet");
  wallet.unlock({});
  storage::add_key(wallet, "me", SecretKey::from_bytes(keys[0].bytes));

  Json rows = Json::array();
  const std::string signature = folder + "/ring.oneof";
  const std::string program = command_path();
  for (const ring::Form form : {ring::Form::kDefault, ring::Form::kCompact}) {
    const bool compact = form == ring::Form::kCompact;
    const std::vector<std::string> verify{program,          "verify",   folder + "/ring",  "--ring",
                                          folder + "/ring", "--wallet", folder + "/wallet"};
    std::vector<std::string> sign = verify;
    sign[1] = "sign";
    if (compact) sign.emplace_back("--compact");
    // Differences of neighbouring runs, which drift in the machine's speed affects least.
    Samples sign_extra;
    Samples verify_extra;
    for (int i = 0; i < repeats; ++i) {
      Bytes file;
      const double signing =
          milliseconds([&] { file = ring::sign(keys[0], ring, {}, form, {}, {}).encode(); });
      std::filesystem::remove(signature);
      sign_extra.add(milliseconds([&] { run_quietly(sign); }) - signing);
      const double verifying = milliseconds([&] {
        require_valid(ring::verify(formats::decode<ring::Signature>(file), {}, ring, {}, {}) ==
                      Verdict::kValid);
      });
      verify_extra.add(milliseconds([&] { run_quietly(verify); }) - verifying);
    }
    std::filesystem::remove(signature);
    const double sign_peak = peak_megabytes(sign, folder);
    const double peak = std::max(sign_peak, peak_megabytes(verify, folder));
    fmt::print(
        "A ring file of {}, {}: the command adds {:.1f} ms to signing and {:.1f} ms to verifying; "
        "peak {:.0f} MB\n",
        members, compact ? "compact" : "default", sign_extra.median(), verify_extra.median(), peak);
    rows.push_back({{"members", members},
                    {"compact", compact},
                    {"sign_extra_ms", sign_extra.median()},
                    {"verify_extra_ms", verify_extra.median()},
                    {"peak_mb", peak}});
  }
  return rows;
}

}  // namespace

Json command_benchmark(int repeats) {
  const ScratchFolder folder;
  Json rows = Json::array();
  for (const std::size_t members : {1024U, 8192U}) {
    for (Json& row :
         measure_commands(folder.path + "/" + std::to_string(members), members, repeats))
      rows.push_back(row);
  }
  return rows;
}

}  // namespace oneof::bench
