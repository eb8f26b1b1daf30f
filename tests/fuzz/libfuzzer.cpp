// ONEOF_FUZZ_TARGET names the target. Its seeds are written to the folder given first.
#include <cstdlib>
#include <fstream>

#include "oneof/error.hpp"
#include "tests/fuzz/targets.hpp"

namespace {

const oneof::testing::FuzzTarget& chosen_target() {
  static const auto* const target = [] {
    const char* name = secure_getenv("ONEOF_FUZZ_TARGET");
    for (const auto& known : oneof::testing::fuzz_targets()) {
      if (name != nullptr && known.name == name) return &known;
    }
    throw std::runtime_error("ONEOF_FUZZ_TARGET names no target");
  }();
  return *target;
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(const int* count, char*** words) {
  if (*count < 2) return 0;
  int number = 0;
  for (const oneof::Bytes& seed : chosen_target().seeds()) {
    std::ofstream(std::string((*words)[1]) + "/seed-" + std::to_string(number++))
        << oneof::text_of(seed);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    chosen_target().parse({data, size});
  } catch (const oneof::Error&) {
    // A refusal is a right answer.
  }
  return 0;
}
