// Clocks, the floor, and the time that each kernel takes.
#pragma once

#include <functional>
#include <nlohmann/json.hpp>

#include "core/circuit/clear.hpp"
#include "core/kkw/parameters.hpp"
#include "core/systems/circuit_statement.hpp"
#include "core/vole/parameters.hpp"

namespace oneof::bench {

using Json = nlohmann::json;

double milliseconds(const std::function<void()>& work);

class Samples {
 public:
  void time(const std::function<void()>& work) { add(milliseconds(work)); }
  void add(double value) { values_.insert(std::ranges::upper_bound(values_, value), value); }

  [[nodiscard]] double median() const { return values_.at(values_.size() / 2); }
  [[nodiscard]] double best() const { return values_.at(0); }

 private:
  std::vector<double> values_;
};

// The time that one core needs for only the AES blocks and SHA-256 compressions of a proof,
// with the instruction sets of the kernels in use. Each cost is the best of all its samples.
class Floor {
 public:
  // Call it between the other measurements, so that it sees the machine as they do.
  void sample();
  [[nodiscard]] double of(const kkw::Parameters& parameters, const circuit::Shape& shape) const;
  [[nodiscard]] double of(const vole::Parameters& parameters, const circuit::Shape& shape) const;

 private:
  Samples aes_block_;
  Samples sha_block_;
};

// Milliseconds by kernel, and "other", for work on one thread.
Json phases_of(const std::function<void(const Compute&)>& work);

// Throws unless a benchmark's own proof was accepted.
void require_valid(bool valid);

// The value in the line "name: value" of a file in /proc.
std::string system_fact(const char* path, std::string_view name);
void reset_peak_memory();
double peak_memory_megabytes();

// A temporary folder, removed with all that it holds.
struct ScratchFolder {
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  std::string path;
};

// A true statement about a program, with a random witness.
struct Instance {
  explicit Instance(const circuit::Program& program,
                    const circuit::PublicInputs& inputs = circuit::PublicInputs(1));

  [[nodiscard]] circuit::Assignment evaluate() const {
    return circuit::evaluate(statement.circuit, witness, Kernels::best());
  }

  systems::CircuitStatement statement;
  BitString witness;
};

enum class Cases : std::uint8_t { kAll, kRingOf1024 };
Json signature_benchmark(int repeats, Cases cases);
Json vole_benchmark(int repeats, Cases cases);
Json command_benchmark(int repeats);
Json ballot_benchmark(int repeats);
Json poll_benchmark(int repeats);
Json election_benchmark(int repeats);
Json admission_benchmark();
Json history_benchmark();
Json published_benchmark(int repeats);
Json ssh_benchmark(int repeats);
Json opening_benchmark();
Json kkw_benchmark(int repeats);
Json million_benchmark();
Json zkboo_benchmark(int repeats);
Json garbled_benchmark(int repeats);

}  // namespace oneof::bench
