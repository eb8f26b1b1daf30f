#include "ring/bech32m.hpp"
#include "ring/plain.hpp"
#include "tests/ring/fixture.hpp"

namespace oneof::testing {
namespace {

TEST_CASE("ring: Bech32m agrees with the vectors of BIP-350") {
  CHECK(ring::to_bech32m("a", {}) == "a1lqfn3a");
  CHECK(ring::from_bech32m("a", "A1LQFN3A") == Bytes{});
  const Bytes data = hex("ffbbcdeb38bdab49ca307b9ac5a928398a418820");
  CHECK(ring::to_bech32m("abcdef", data) == "abcdef1l7aum6echk45nj3s0wdvt2fg8x9yrzpqzd3ryx");
  // The first is valid in the older Bech32.
  for (const char* text : {"a12uel5l", "a1lqfn3A", "a1lqfn3b", "a1lqfn3", "b1lqfn3a", "a2lqfn3a"}) {
    CHECK(!ring::from_bech32m("a", text));
  }
}

TEST_CASE("ring: any one mistyped character of a public key is noticed") {
  const ring::PublicKey key = ring::public_key_of(ring::generate_key());
  const std::string text = ring::to_text(key);
  CHECK(ring::public_key_from_text(text) == key);
  for (std::size_t i = 0; i < text.size(); ++i) {
    std::string mistyped = text;
    mistyped[i] = text[i] == 'q' ? 'p' : 'q';
    CHECK(!ring::public_key_from_text(mistyped));
  }
  CHECK(!ring::public_key_from_text(ring::to_bech32m("oneof", Bytes(31))));
}

TEST_CASE("ring: a plain signature binds its signer, its message and each of its fields") {
  const auto key = Random(1).value<ring::SecretKey>();
  const Digest message = digest_of("message");
  ring::PlainSignature signature = ring::sign_plain(key, message, Suite::kKkw, {}, {});
  const ring::PublicKey signer = ring::public_key_of(key);
  CHECK(ring::verify(signature, digest_of("other"), signer, {}) == Verdict::kWrongMessage);
  CHECK(ring::verify(signature, message, {}, {}) == Verdict::kWrongSigner);
  CHECK(tolerated_changes(ring::key_statement({ring::PlainSignature::kKind}, signer, message),
                          BitString(key)) == 0);
  check_all_bound(signature.encode(), field_offsets({32, 32}, signature.proof), [&](ByteView file) {
    const auto decoded = formats::decode<ring::PlainSignature>(file);
    return ring::verify(decoded, decoded.message, decoded.signer, {}) == Verdict::kValid;
  });
}

}  // namespace
}  // namespace oneof::testing
