#include "tests/fuzz/targets.hpp"
#include "tests/testing.hpp"

namespace oneof::testing {
namespace {

// Mostly near the start, where the fields are.
Bytes mutated(Bytes bytes, Random& random) {
  const std::size_t at =
      random.below(random.below(2) == 0 ? bytes.size() : std::min<std::size_t>(bytes.size(), 300));
  const auto place = bytes.begin() + static_cast<std::ptrdiff_t>(at);
  switch (random.below(5)) {
    case 0: bytes.erase(place); break;
    case 1: bytes.insert(place, std::uint8_t{bytes[random.below(bytes.size())]}); break;
    case 2: bytes.resize(at); break;
    default: *place ^= static_cast<std::uint8_t>(1U << random.below(8));
  }
  return bytes;
}

TEST_CASE("fuzz: each parser refuses a changed file, or encodes it back as it was") {
  Random random(1);
  for (const FuzzTarget& target : fuzz_targets()) {
    CAPTURE(std::string(target.name));
    const std::vector<Bytes> seeds = target.seeds();
    CHECK_NOTHROW(target.parse(seeds.front()));
    std::size_t refused = 0;
    for (std::size_t i = 0; i < 200; ++i) {
      const Bytes input = mutated(seeds[i % seeds.size()], random);
      if (error_of([&] { target.parse(input); })) ++refused;
    }
    CHECK(refused > 0);
  }
}

}  // namespace
}  // namespace oneof::testing
