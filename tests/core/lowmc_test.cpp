#include "core/lowmc/lowmc.hpp"

#include "core/base/cursor.hpp"
#include "tests/core/textbook_lowmc.hpp"
#include "tests/testing.hpp"

namespace oneof::testing {
namespace {

struct KnownAnswer {
  std::size_t rounds;
  const char* key;
  const char* block;
  const char* ciphertext;
};

// Computed with the reference implementation of LowMC's designers. The first is also Picnic's.
constexpr auto kKnownAnswers = std::to_array<KnownAnswer>({
    {38, "8000000000000000000000000000000000000000000000000000000000000000",
     "abff000000000000000000000000000000000000000000000000000000000000",
     "b8f20a888a0a9ec4e495f1fb439abdde18c1d3d29cf20df4b10a567aa02c7267"},
    {38, "0000000000000000000000000000000000000000000000000000000000000000",
     "0000000000000000000000000000000000000000000000000000000000000000",
     "50a2e1a9d3e8b22cf1fb5f76c0c054634b2e3d0d3e5130168d5fa3b5160f4da4"},
    {38, "ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff",
     "ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff",
     "e71a183953ea4b9620e383159ddd7fd0b1a4c1c3216fe2a48fe69ac817719346"},
    {58, "8000000000000000000000000000000000000000000000000000000000000000",
     "abff000000000000000000000000000000000000000000000000000000000000",
     "b5612313c36708b85a0967a5f5e5d4df418b994f32845e20f343cdd01ea9703f"},
    {58, "0000000000000000000000000000000000000000000000000000000000000000",
     "0000000000000000000000000000000000000000000000000000000000000000",
     "a72a44da31993890cd40c2b2f4a0958fbffe520e317284435c1b4dd670bf333c"},
    {58, "ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff",
     "ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff",
     "c58feb995f571a5faea34e78d9e2e3ee3f7fb80133fccf0902dbf89d8343944a"},
    {58, "a819408ce5010ca2e09ef59ac3d89f5ff8595d02b524e61bf8afa894a95d594f",
     "0000000000000000000000000000000000000000000000000000000000000000",
     "89471a8dd4ff967901f74e88128e03a4edebb98e62bce6dfcfc1ddf4d9a0ac8d"},
    {58, "8174099687a26621f4e2cdd7cc03b3dacedb3fb962255b1aafd033cabe831530",
     "9a59c5f8229aab55e9f855173ef94485aab8497eea0588f365c871d6d0561722",
     "85cb2b01a2cb06ea547a0b3838455bfa3af1a882aea83adafbef6e6f1883a8e5"},
    {58, "b10253764c8b233fb37542e23401c7b450e5a6f9751f3b5a014f6f67e8bc999d",
     "6d0b07ee773591f2a1b492d3ca65afdefc90e1cadfcc542a74048bb0ae7daa27",
     "c0c983144710ae7ead7dae51cdd741c54993878af3fe73866c9cffb0ed9a20bf"},
    {58, "f576104eebeab09651d83acffc77c8b8c6eaa4b767aeab24d7da80f83f51d865",
     "0000000000000000000000000000000000000000000000000000000000000000",
     "61cc40a8f59abf44fbb73f2e57fdcabbf2c8831ddf658a07ee5eb47f2af926f5"},
    {58, "a4b3504c2769fce9547f6dda310dd8b094d630a044d65f5324d4b37310aab714",
     "215008ba416eb06b8cfd53814660a43255e4ccc8703080af501ea0eaf7b7fdea",
     "3b0294d16be2e0cdb44d63952ad7319f26c67ff308958f8800343bafb5d74167"},
});

TEST_CASE("core: LowMC gives the known answers, and the reduced cipher equals the textbook one") {
  const lowmc::Instance short_instance = lowmc::draw_instance(38);
  const lowmc::Instance& instance = instance_of_58_rounds();
  for (const auto& [rounds, key, block, ciphertext] : kKnownAnswers) {
    CHECK(to_hex(textbook_encrypt(rounds == 38 ? short_instance : instance, hex(key),
                                  hex(block))) == ciphertext);
    if (rounds != lowmc::kRounds) continue;
    CHECK(to_hex(lowmc::encrypt(hex(key), Reader(hex(block)).value<lowmc::Block>())) == ciphertext);
  }

  const auto inputs = Random(1).values<lowmc::Input>(300);
  std::vector<lowmc::Block> expected;
  expected.reserve(inputs.size());
  for (const auto& [key, block] : inputs)
    expected.push_back(textbook_encrypt(instance, key, block));
  for (const Kernels& kernels : all_kernels()) {
    std::vector<lowmc::Block> outputs(inputs.size());
    lowmc::encrypt_many(outputs, [&](std::size_t i, lowmc::Input& in) { in = inputs[i]; },
                        {2, kernels});
    CHECK(outputs == expected);
  }
}

}  // namespace
}  // namespace oneof::testing
