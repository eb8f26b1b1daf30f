#include "api/opening.hpp"

#include "tests/testing.hpp"

namespace oneof::testing {
namespace {

TEST_CASE("storage: tracing keys are asked for only once a signature is valid") {
  const Dealt dealt = deal("board", 2);
  const TracingKeys keys({{}, dealt.tracing_keys}, dealt.group, {});
  int requests = 0;
  const auto source = [&]() -> const TracingKeys& {
    ++requests;
    return keys;
  };
  const auto search_in = [&](const std::string& file) {
    return find_signer(Signature::decode(file), dealt.group, {}, source, {});
  };
  const std::string genuine =
      sign(dealt.member_keys[1], dealt.tracing_keys[1], dealt.group, {}, {.suite = Suite::kVole})
          .encode(Encoding::kBinary);
  std::string forged = genuine;
  forged[forged.size() / 2] ^= 1;

  const Search refused = search_in(forged);
  CHECK(refused.verdict == Verdict::kInvalidProof);
  CHECK(!refused.signer);
  CHECK(requests == 0);
  CHECK(search_in(genuine).signer.has_value());
  CHECK(requests == 1);
}

}  // namespace
}  // namespace oneof::testing
