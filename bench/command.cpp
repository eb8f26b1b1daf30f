// What the whole command adds to the library's time, and its peak memory.
#include "bench/command.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <map>

#include "bench/processes.hpp"
#include "core/base/random.hpp"
#include "formats/kinds.hpp"
#include "formats/ring_file.hpp"
#include "ring/signature.hpp"
#include "storage/files.hpp"
#include "storage/output.hpp"
#include "storage/wallet/keys.hpp"

namespace oneof::bench {
namespace {

void make_wallet(const std::string& path, const ring::SecretKey& key) {
  storage::Wallet::create(path, std::nullopt);
  storage::Wallet wallet(path);
  wallet.unlock({});
  storage::add_key(wallet, "me", SecretKey::from_bytes(key.bytes));
}

Json measure_commands(const std::string& folder, std::size_t members, int repeats) {
  std::filesystem::create_directory(folder);
  std::vector<ring::SecretKey> keys(members);
  fill_random(writable_bytes_of(keys));
  const formats::KeyList list{ring::public_keys_of(keys, {}), std::vector<std::string>(members)};
  const ring::Ring ring(list.keys, {});
  storage::Output::unguarded(folder + "/ring", false)
      .write(bytes_of(formats::format_ring_file(list, ring.id())));
  make_wallet(folder + "/wallet", keys[0]);

  Json rows = Json::array();
  const std::string signature = folder + "/ring.oneof";
  const std::string program = command_path();
  for (const ring::Form form : {ring::Form::kDefault, ring::Form::kCompact, ring::Form::kVole}) {
    const bool compact = form == ring::Form::kCompact;
    const bool is_vole = form == ring::Form::kVole;
    const std::vector<std::string> verify{program,          "verify",   folder + "/ring",  "--ring",
                                          folder + "/ring", "--wallet", folder + "/wallet"};
    std::vector<std::string> sign = verify;
    sign[1] = "sign";
    if (compact) sign.emplace_back("--compact");
    if (is_vole) sign.insert(sign.end(), {"--suite", "vole"});
    // Differences of neighbouring runs, which drift in the machine's speed affects least.
    Samples sign_extra;
    Samples verify_extra;
    Samples verify_ratio;
    for (int i = 0; i < repeats; ++i) {
      Bytes file;
      const double signing =
          milliseconds([&] { file = ring::sign(keys[0], ring, {}, form, {}).encode(); });
      std::filesystem::remove(signature);
      sign_extra.add(milliseconds([&] { run_quietly(sign); }) - signing);
      const double verifying = milliseconds([&] {
        require_valid(ring::verify(formats::decode<ring::Signature>(file), {}, ring, {}, {}) ==
                      Verdict::kValid);
      });
      const double whole = milliseconds([&] { run_quietly(verify); });
      verify_extra.add(whole - verifying);
      verify_ratio.add(whole / verifying);
    }
    std::filesystem::remove(signature);
    const double sign_peak = peak_megabytes(sign, folder);
    const double peak = std::max(sign_peak, peak_megabytes(verify, folder));
    const char* const kkw_name = compact ? "compact" : "default";
    const char* const name = is_vole ? "suite 2" : kkw_name;
    fmt::print(
        "A ring file of {}, {}: the command adds {:.1f} ms to signing and {:.1f} ms to verifying, "
        "which then takes {:.1f} times as long; peak {:.0f} MB\n",
        members, name, sign_extra.median(), verify_extra.median(), verify_ratio.median(), peak);
    rows.push_back({{"members", members},
                    {"compact", compact},
                    {"form", name},
                    {"verify_ratio", verify_ratio.median()},
                    {"sign_extra_ms", sign_extra.median()},
                    {"verify_extra_ms", verify_extra.median()},
                    {"peak_mb", peak}});
  }
  return rows;
}

// Only a build's own benchmark can subtract the time of its own library, so the two take turns.
Json compare_additions(const std::string& other, const std::string& folder, int repeats) {
  const std::string results = folder + "/results.json";
  const std::array<std::string, 2> programs{command_path() + "_bench", other + "/oneof_bench"};
  std::map<std::string, std::array<Samples, 2>> added;
  for (int i = 0; i < repeats; ++i) {
    for (std::size_t build = 0; build < programs.size(); ++build) {
      run_quietly({programs[build], "command", "--repeats", "3", "--json", results});
      const Json measured = Json::parse(text_of(storage::read_file(results)));
      for (const Json& row : measured.at("command")) {
        if (row.value("form", "") == "suite 2") continue;  // An older build has no such row.
        for (const std::string job : {"sign", "verify"}) {
          const std::string name =
              fmt::format("{} members, {}, {}", row.at("members").get<int>(),
                          row.at("compact").get<bool>() ? "compact" : "default", job);
          added[name][build].add(row.at(job + "_extra_ms").get<double>());
        }
      }
    }
  }
  Json rows = Json::array();
  for (const auto& [name, samples] : added) {
    const double ours = samples[0].median();
    const double theirs = samples[1].median();
    fmt::print("{}: the command adds {:.1f} ms, the other {:.1f} ms; ratio {:.2f}\n", name, ours,
               theirs, ours / theirs);
    rows.push_back({{"name", name}, {"extra_ms", ours}, {"other_extra_ms", theirs}});
  }
  return rows;
}

void write_largest_ring(const std::string& path, const ring::PublicKey& signer, bool has_names) {
  std::vector<ring::PublicKey> keys(ring::kMaxMembers);
  fill_random(writable_bytes_of(keys));
  keys[0] = signer;
  std::string text;
  for (std::size_t i = 0; i < keys.size(); ++i)
    text += ring::to_text(keys[i]) + (has_names ? fmt::format(" Member number {}\n", i) : "\n");
  storage::Output::unguarded(path, true).write(bytes_of(text));
}

// The other build need not know suite 2, so it only reads the ring and builds its tree.
Json compare_largest_rings(const std::string& other, const std::string& folder, int repeats) {
  const ring::SecretKey key = ring::generate_key();
  const std::string wallet = folder + "/wallet";
  const std::string ring = folder + "/ring";
  const std::string message = folder + "/message";
  make_wallet(wallet, key);
  storage::Output::unguarded(message, false).write({});
  const std::vector<std::string> verify{command_path(), "verify",   message, "--ring",
                                        ring,           "--wallet", wallet};
  const std::vector<std::string> ring_id{other + "/oneof", "ring",          "id", ring,
                                         "--wallet",       folder + "/none"};
  Json rows = Json::array();
  for (const bool has_names : {false, true}) {
    write_largest_ring(ring, ring::public_key_of(key), has_names);
    run_quietly({command_path(), "sign", message, "--ring", ring, "--wallet", wallet, "--suite",
                 "vole", "--force"});
    Samples ours;
    Samples theirs;
    for (int i = 0; i < repeats; ++i) {
      ours.time([&] { run_quietly(verify); });
      theirs.time([&] { run_quietly(ring_id); });
    }
    const double peak = peak_megabytes(verify, folder);
    fmt::print(
        "A text ring of 2^20 keys {} names: verifying in suite 2 takes {:.0f} ms and {:.0f} MB, "
        "the other's `ring id` {:.0f} ms\n",
        has_names ? "with" : "without", ours.median(), peak, theirs.median());
    rows.push_back({{"names", has_names},
                    {"verify_ms", ours.median()},
                    {"peak_mb", peak},
                    {"other_ring_id_ms", theirs.median()}});
  }
  return rows;
}

}  // namespace

Json comparison_with(const std::string& other, int repeats) {
  const ScratchFolder folder;
  return {{"command", compare_additions(other, folder.path, repeats)},
          {"largest_ring", compare_largest_rings(other, folder.path, repeats)}};
}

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
