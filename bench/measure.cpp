#include "bench/measure.hpp"

#include <chrono>
#include <filesystem>
#include <fstream>

#include "bench/floor_loops.hpp"
#include "core/hash/sha256.hpp"

namespace oneof::bench {
namespace {

using Clock = std::chrono::steady_clock;

double since(Clock::time_point start) {
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

// Without the instructions, the floor is OpenSSL's speed on long input.
constexpr std::size_t kLongInput = std::size_t{1} << 18;

double spin_openssl_aes() {
  static Bytes stream(kLongInput);
  const std::array<std::uint8_t, 32> zeros{};
  kernels::kAesOpenSsl.fold({zeros.data(), zeros.data(), 1}, {stream.size(), stream.data()});
  return kLongInput / 16.0;
}

double spin_openssl_sha() {
  static const Bytes input(kLongInput);
  sha256(input);
  return kLongInput / 64.0;
}

#ifdef __x86_64__
// Nor does AVX-512 have any for SHA-256, so its floor is our kernel's speed on long input.
double spin_sha_in_lanes() {
  constexpr std::size_t kLanes = 16;
  constexpr std::size_t kSize = kLongInput / kLanes;
  static const Bytes input(kSize + 64);
  std::array<std::uint8_t, 32 * kLanes> digests{};
  kernels::kShaNiAvx512.hash(input.data(), {input.data(), kSize, 0, kLanes}, digests.data());
  return kLongInput / 64.0;
}
#endif

double per_block(double (*spin)()) {
  const auto start = Clock::now();
  const double blocks = spin();
  return since(start) / blocks;
}

// Stands in for one kernel function, and adds up its time.
template <auto kTable, auto kFunction>
struct Timed {
  static inline double total = 0;

  template <class... Arguments>
  static void call(Arguments... arguments) {
    const auto start = Clock::now();
    (Kernels::best().*kTable->*kFunction)(arguments...);
    total += since(start);
  }
};

}  // namespace

double milliseconds(const std::function<void()>& work) {
  const auto start = Clock::now();
  work();
  return since(start);
}

void Floor::sample() {
  double (*aes)() = spin_openssl_aes;
  double (*sha)() = spin_openssl_sha;
#ifdef __x86_64__
  if (Kernels::best().aes == &kernels::kAesVaes512) aes = spin_vaes512;
  if (Kernels::best().aes == &kernels::kAesVaes) aes = spin_vaes;
  if (Kernels::best().aes == &kernels::kAesNi) aes = spin_aes_ni;
  if (Kernels::best().sha == &kernels::kShaNi) sha = spin_sha_ni;
  if (Kernels::best().sha == &kernels::kShaNiAvx512) sha = spin_sha_in_lanes;
#endif
  for (int i = 0; i < 2; ++i) {
    aes_block_.add(per_block(aes));
    sha_block_.add(per_block(sha));
  }
}

double Floor::of(const kkw::Parameters& parameters, const circuit::Shape& shape) const {
  const auto parties = static_cast<double>(parameters.parties);
  const auto gates = static_cast<double>(shape.gates);
  const auto witness = static_cast<double>(shape.witness_bits);
  const double tape_blocks = parties * (2 * gates + witness) / 128;
  const double tree_blocks = 4 * (parties - 1);
  const double commitment_blocks = 1.5 * parties;
  // The message streams, the corrections and the masked values.
  const double message_blocks =
      (static_cast<double>(parameters.splits() + 2) * gates + witness) / 512;
  return static_cast<double>(parameters.executions) *
         ((tape_blocks + tree_blocks) * aes_block_.best() +
          (commitment_blocks + message_blocks) * sha_block_.best());
}

double Floor::of(const vole::Parameters& parameters, const circuit::Shape& shape) const {
  const auto trees = static_cast<double>(parameters.trees);
  const auto leaves = static_cast<double>(parameters.leaves());
  const auto rows = static_cast<double>(vole::all_rows(shape));
  const double tape_blocks = leaves * rows / 128;
  const double tree_blocks = 4 * (leaves - 1);
  const double commitment_blocks = 1.5 * leaves;
  const double correction_blocks = rows / 512;
  return trees * ((tape_blocks + tree_blocks) * aes_block_.best() +
                  (commitment_blocks + correction_blocks) * sha_block_.best());
}

Json phases_of(const std::function<void(const Compute&)>& work) {
  using Tapes = Timed<&Kernels::aes, &kernels::Aes::fold>;
  using Trees = Timed<&Kernels::aes, &kernels::Aes::expand>;
  using Hashing = Timed<&Kernels::sha, &kernels::Sha::hash>;
  using Linear = Timed<&Kernels::slices, &kernels::Slices::add_product>;
  using Transposing = Timed<&Kernels::slices, &kernels::Slices::transpose>;
  using AddingTransposed = Timed<&Kernels::slices, &kernels::Slices::add_transposed>;
  const kernels::Aes aes{"", Trees::call, Tapes::call};
  const kernels::Sha sha{"", Hashing::call};
  kernels::Slices slices = *Kernels::best().slices;
  slices.add_product = Linear::call;
  slices.transpose = Transposing::call;
  slices.add_transposed = AddingTransposed::call;

  Tapes::total = Trees::total = Hashing::total = Linear::total = 0;
  Transposing::total = AddingTransposed::total = 0;
  const double total = milliseconds([&] {
    work({1, {&aes, &sha, &slices, Kernels::best().field}});
  });
  Transposing::total += AddingTransposed::total;
  return {{"tapes", Tapes::total},
          {"seed_trees", Trees::total},
          {"hashing", Hashing::total},
          {"linear", Linear::total},
          {"transposing", Transposing::total},
          {"other", total - Tapes::total - Trees::total - Hashing::total - Linear::total -
                        Transposing::total},
          {"total", total}};
}

ScratchFolder::ScratchFolder()
    : path(std::filesystem::temp_directory_path() / "oneof-bench-XXXXXX") {
  if (mkdtemp(path.data()) == nullptr) throw std::runtime_error("cannot make " + path);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path, ignored);
}

void reset_peak_memory() { std::ofstream("/proc/self/clear_refs") << "5"; }

double peak_memory_megabytes() {
  return std::stod(system_fact("/proc/self/status", "VmHWM")) * 1024 / 1e6;
}

std::string system_fact(const char* path, std::string_view name) {
  std::ifstream facts(path);
  for (std::string line; std::getline(facts, line);) {
    if (line.starts_with(name)) return line.substr(line.find(':') + 2);
  }
  return "unknown";
}

void require_valid(bool valid) {
  if (!valid) throw std::runtime_error("a proof made by the benchmark was refused");
}

}  // namespace oneof::bench
