#include <fmt/format.h>

#include <fstream>

#include "bench/command.hpp"

namespace oneof::bench {
namespace {

struct Section {
  std::string_view name;
  Json (*run)(int repeats);
};

constexpr auto kSections = std::to_array<Section>({
    {"ring", [](int repeats) { return signature_benchmark(repeats, Cases::kRingOf1024); }},
    {"vole-ring", [](int repeats) { return vole_benchmark(repeats, Cases::kRingOf1024); }},
    {"signatures", [](int repeats) { return signature_benchmark(repeats, Cases::kAll); }},
    {"vole", [](int repeats) { return vole_benchmark(repeats, Cases::kAll); }},
    {"command", command_benchmark},
    {"ballot", ballot_benchmark},
    {"poll", poll_benchmark},
    {"election", election_benchmark},
    {"admission", [](int /*repeats*/) { return admission_benchmark(); }},
    {"history", [](int /*repeats*/) { return history_benchmark(); }},
    {"published", published_benchmark},
    {"ssh", ssh_benchmark},
    {"opening", [](int /*repeats*/) { return opening_benchmark(); }},
    {"kkw", kkw_benchmark},
    {"million", [](int /*repeats*/) { return million_benchmark(); }},
    {"zkboo", zkboo_benchmark},
    {"garbled", garbled_benchmark},
});

void run(std::span<char*> words) {
  int repeats = 15;
  std::string json_path;
  std::string other_build;
  std::vector<Section> chosen;
  for (std::size_t i = 1; i < words.size(); ++i) {
    const std::string_view word = words[i];
    const auto* section = std::ranges::find(kSections, word, &Section::name);
    if (section != kSections.end()) {
      chosen.push_back(*section);
    } else if (word == "--repeats" && i + 1 < words.size()) {
      repeats = std::max(1, std::stoi(words[++i]));
    } else if (word == "--json" && i + 1 < words.size()) {
      json_path = words[++i];
    } else if (word == "--against" && i + 1 < words.size()) {
      other_build = words[++i];
    } else {
      std::string usage = "usage: oneof_bench [--repeats N] [--json FILE] [--against BUILD_FOLDER]";
      for (const Section& known : kSections) usage += fmt::format(" [{}]", known.name);
      throw std::runtime_error(usage);
    }
  }
  // The first two are quick parts of the next two.
  if (chosen.empty() && other_build.empty()) chosen.assign(kSections.begin() + 2, kSections.end());

  const std::string processor = system_fact("/proc/cpuinfo", "model name");
  Json results{
      {"processor", processor}, {"kernels", Kernels::best().describe()}, {"repeats", repeats}};
  fmt::print("{}; {}; medians of {}\n", processor, Kernels::best().describe(), repeats);
  for (const Section& section : chosen) {
    fmt::print("\n");
    results[std::string(section.name)] = section.run(repeats);
  }
  if (!other_build.empty()) {
    fmt::print("\n");
    results["against"] = comparison_with(other_build, repeats);
  }
  if (!json_path.empty() && !(std::ofstream(json_path) << results.dump(1) << std::endl)) {
    throw std::runtime_error("cannot write " + json_path);
  }
}

}  // namespace
}  // namespace oneof::bench

int main(int argc, char** argv) try {
  oneof::bench::run({argv, argv + argc});
  return 0;
} catch (const std::exception& error) {
  static_cast<void>(std::fprintf(stderr, "%s\n", error.what()));
  return 1;
}
