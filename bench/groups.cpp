// A large group: admitting through the command, and checking an archive through the library.
#include "oneof/groups.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include <numeric>

#include "bench/measure.hpp"
#include "bench/processes.hpp"
#include "core/base/parallel.hpp"
#include "storage/files.hpp"
#include "storage/wallet/manager.hpp"

namespace oneof::bench {
namespace {

// On all cores, as the command is.
Json measure_admission(std::size_t count) {
  const ScratchFolder folder;
  const std::string wallet_path = folder.path + "/wallet";
  const std::string inbox = folder.path + "/inbox";
  std::filesystem::create_directory(inbox);
  storage::Wallet::create(wallet_path, std::nullopt);
  storage::Wallet wallet(wallet_path);
  wallet.unlock({});
  const Group group = storage::create_group(wallet, "board", {}).group;
  const auto path_of = [&](std::size_t i) { return fmt::format("{}/{}", inbox, i); };
  const auto for_all = [&](const std::function<void(std::size_t)>& work) {
    share_jobs(available_cores(), count, [&](Jobs& jobs) {
      while (const auto job = jobs.next()) work(*job);
    });
  };
  for_all([&](std::size_t i) {
    std::ofstream(path_of(i)) << JoinRequest::create(SecretKey::generate(), group,
                                                     fmt::format("member {}", i), {.threads = 1})
                                     .encode(Encoding::kArmor);
  });

  std::vector<double> checks(count);
  for_all([&](std::size_t i) {
    const auto request = JoinRequest::decode(text_of(storage::read_file(path_of(i))));
    checks[i] = milliseconds(
        [&] { require_valid(!check_request(request, group, {.threads = 1}).name.empty()); });
  });
  const double verifying = std::reduce(checks.begin(), checks.end()) / available_cores();
  double peak = 0;
  const double admitting = milliseconds([&] {
    peak = peak_megabytes({command_path(), "group", "admit", "board", inbox, "--slim", "--codes",
                           folder.path + "/codes", "--json", "--wallet", wallet_path},
                          folder.path);
  });
  const std::size_t bytes = std::filesystem::file_size(path_of(0) + ".credential");
  fmt::print(
      "Admitting {} requests: {:.1f} s, or {:.2f} times their verification; peak {:.0f} MB; "
      "credentials of {} bytes\n",
      count, admitting / 1000, admitting / verifying, peak, bytes);

  // A backup must come between the two steps of renewing.
  const auto run = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {command_path(), "--json", "--wallet", wallet_path});
    return peak_megabytes(std::move(words), folder.path);
  };
  double renewal_peak = 0;
  const double renewing = milliseconds([&] {
    renewal_peak =
        std::max({run({"group", "renew", "board"}),
                  run({"wallet", "backup", "--unencrypted", "-o", folder.path + "/backup"}),
                  run({"group", "credential", "board", "--all", "--slim", "-o",
                       folder.path + "/all", "--codes", folder.path + "/all-codes"})});
  });
  fmt::print(
      "Renewing, with a backup and all credentials: {:.1f} s, or {:.2f} times admitting; peak "
      "{:.0f} MB\n",
      renewing / 1000, renewing / admitting, renewal_peak);
  return {{"requests", count},        {"renew_ms", renewing},   {"renew_peak_mb", renewal_peak},
          {"admit_ms", admitting},    {"verify_ms", verifying}, {"peak_mb", peak},
          {"credential_bytes", bytes}};
}

}  // namespace

Json admission_benchmark() {
  const Json small = measure_admission(1'000);
  const Json large = measure_admission(10'000);
  const auto growth = [&](const char* field) {
    return large[field].get<double>() / small[field].get<double>();
  };
  fmt::print("Ten times the members take {:.1f} times as long to admit, and {:.1f} to renew\n",
             growth("admit_ms"), growth("renew_ms"));
  return {small, large};
}

Json history_benchmark() {
  constexpr std::size_t kMembers = 10'000;
  constexpr std::size_t kRosters = 100;
  constexpr std::size_t kSignatures = 1'000;
  const Dealt dealt = deal("board", kMembers);
  Group group = dealt.group;
  std::vector<std::vector<Signature>> by_roster(kRosters);
  for (std::vector<Signature>& signatures : by_roster) {
    group = admit(group, dealt.manager, {SecretKey::generate().public_key()}).group;
    for (std::size_t i = 0; i < kSignatures / kRosters; ++i) {
      signatures.push_back(
          sign(dealt.member_keys[i], dealt.tracing_keys[i], group, {}, {.suite = Suite::kVole}));
    }
  }
  // No two neighbours share a roster.
  const auto load = [&](std::size_t i) {
    return SignedMessage{by_roster[i % kRosters][i / kRosters], {}};
  };
  const Group fresh = Group::decode(group.encode(Encoding::kBinary));
  const double time = milliseconds([&] {
    require_valid(verify_many(kSignatures, load, {fresh, {.threads = 1}}).verdict ==
                  Verdict::kValid);
  });
  fmt::print("{} signatures over {} rosters of {} members: {:.1f} s\n", kSignatures, kRosters,
             kMembers, time / 1000);
  return {{"signatures", kSignatures}, {"rosters", kRosters}, {"verify_ms", time}};
}

}  // namespace oneof::bench
