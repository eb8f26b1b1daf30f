// Run under valgrind with every secret marked undefined, so that a branch or an address that
// depends on one is an error. With the argument "leak", it makes one on purpose. With "kernels",
// it stops when each proof system has run once, and so every kernel.
#include <cstdio>

#include "core/circuit/clear.hpp"
#include "core/zkboo/zkboo.hpp"
#include "formats/kinds.hpp"
#include "group/manager.hpp"
#include "group/opening.hpp"
#include "ring/plain.hpp"

namespace oneof::testing {
namespace {

template <class Value>
Value secret(Value value) {
  classify({reinterpret_cast<const std::uint8_t*>(&value), sizeof value});
  return value;
}

// A signature is published whole.
template <class Signature>
Signature published(const Signature& signature) {
  const Bytes file = signature.encode();
  declassify(file);
  return formats::decode<Signature>(file);
}

bool run(std::string_view mode) {
  const Compute compute{1};
  std::printf("%s\n", compute.kernels.describe().c_str());
  const ring::SecretKey key = secret(ring::generate_key());
  const std::uint64_t index = secret(std::uint64_t{5});
  std::vector<ring::PublicKey> keys(600);
  fill_random(writable_bytes_of(keys));
  keys[0] = declassified(ring::public_key_of(key));
  const ring::Ring large(keys, compute);
  if (mode == "leak") return std::puts(ring::to_text(large.keys()[index]).c_str()) >= 0;

  BitString path;
  large.tree().append_path(path, index, 0);
  const auto entropy = [] { return secret(random_value<Entropy>()); };
  const ring::Ring small({keys[0], keys[1]}, compute);
  ring::sign(key, large, {}, ring::Form::kCompact, "poll", compute, entropy());
  ring::sign(key, large, {}, ring::Form::kVole, "poll", compute, entropy());
  zkboo::prove(5, ring::key_statement({ring::PlainSignature::kKind}, keys[0], {}).circuit, key, {},
               entropy(), compute);
  if (mode == "kernels") return true;

  ring::sign(key, small, {}, ring::Form::kDefault, {}, compute, entropy());
  ring::Pen pen = ring::Pen::create(keys[0], small);
  classify(bytes_of(pen.secret));
  ring::sign_with_pen(key, pen, small, {}, ring::Form::kVole, compute, entropy());
  ring::claim_pen_name(key, pen, {}, Suite::kVole, compute, entropy());
  ring::sign_plain(key, {}, Suite::kKkw, compute, entropy());

  group::History history = group::found_group("board", keys[2]);
  std::vector<ring::SecretKey> tracing =
      group::admit(history, std::array{keys[0], keys[1]}, compute);
  const group::Roster roster = history.roster(1, compute);
  group::recover_tracing_keys(history, std::array{secret(ring::generate_key())}, compute);
  const group::MemberKeys member{secret(tracing[0]), key};
  if (roster.entries()[0].member != keys[0]) std::swap(tracing[0], tracing[1]);
  classify(bytes_of(tracing));
  const auto signature =
      published(group::sign(member, roster, {}, ring::Form::kCompact, compute, entropy()));
  group::sign(member, roster, {}, ring::Form::kVole, compute, entropy());
  const std::size_t signer = group::find_signer(signature, roster, tracing, compute).value();
  group::prove_opening(signature, roster.entries()[signer], tracing[signer], Suite::kKkw, compute,
                       entropy());
  return roster.entries()[signer].member == keys[0];
}

}  // namespace
}  // namespace oneof::testing

int main(int argc, char** argv) try {
  return oneof::testing::run(argc > 1 ? argv[1] : "") ? 0 : 1;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
