#include "merkle/lookup.hpp"
#include "tests/testing.hpp"

namespace oneof::testing {
namespace {

TEST_CASE("merkle: a lookup takes only whole entries that its index can reach") {
  const auto look_up = [](std::uint32_t entry_bits, std::uint32_t depth, std::size_t list_bytes) {
    circuit::Builder builder;
    merkle::check_lookup(builder, builder.input(entry_bits), depth, Bytes(list_bytes));
  };
  CHECK_NOTHROW(look_up(256, 1, 64));
  CHECK_THROWS_AS(look_up(256, 1, 96), std::logic_error);
  CHECK_THROWS_AS(look_up(256, 1, 63), std::logic_error);
  CHECK_THROWS_AS(look_up(128, 1, 32), std::logic_error);
}

}  // namespace
}  // namespace oneof::testing
