// Every path that runs on several threads, in a program small enough to build again for TSan.
#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <future>

#include "core/garble/transfer.hpp"
#include "core/kkw/prover.hpp"
#include "core/kkw/verifier.hpp"
#include "core/zkboo/zkboo.hpp"
#include "group/manager.hpp"
#include "group/opening.hpp"
#include "oneof/oneof.hpp"
#include "ring/plain.hpp"
#include "tests/testing.hpp"

namespace oneof::testing {
namespace {

TEST_CASE("threads: callers share a roster, and each spreads its own work") {
  const Compute compute{3};
  const group::DealtGroup dealt = group::deal_group("board", 3000, compute);
  const group::Roster roster = group::roster_of(dealt.file.history, 1, compute);
  const auto round_trip = [&](std::size_t i, ring::Form form) {
    const auto signature =
        group::sign({dealt.tracing_keys[i], dealt.member_keys[i]}, roster, {}, form, compute);
    return group::verify(signature, {}, roster, compute) == Verdict::kValid &&
           group::find_signer(signature, roster, dealt.tracing_keys, compute) == i;
  };
  auto other = std::async(std::launch::async, round_trip, 7, ring::Form::kVole);
  CHECK(round_trip(2999, ring::Form::kCompact));
  CHECK(other.get());
}

TEST_CASE("threads: a batch shares a group whose rosters are built on demand") {
  const Dealt dealt = deal("board", 2);
  const GroupSigning options{.threads = 3, .suite = Suite::kVole};
  const auto load = [&](std::size_t i) {
    return SignedMessage{
        sign(dealt.member_keys[i % 2], dealt.tracing_keys[i % 2], dealt.group, {}, options), {}};
  };
  CHECK(verify_many(4, load, {dealt.group, {.threads = 3}}).verdict == Verdict::kValid);
}

TEST_CASE("threads: the offline phase, ZKBoo and the transfers") {
  const Compute compute{3, Kernels::without("aes,sha")};
  const ring::SecretKey key = ring::generate_key();
  const systems::Statement claim =
      ring::key_statement({ring::PlainSignature::kKind}, ring::public_key_of(key), {});
  const auto values = circuit::evaluate(claim.circuit, BitString(key), compute.kernels);
  const kkw::Parameters parameters = kkw::kSound128[0];
  CHECK(kkw::verify(parameters, claim.circuit, claim.output, {},
                    kkw::Precomputed(parameters, claim.circuit, compute).prove(values, {}),
                    compute));
  CHECK(zkboo::verify(219, claim.circuit, claim.output, {},
                      zkboo::prove(219, claim.circuit, key, {}, {}, compute), compute));

  const Bytes choices{0x40};
  const std::vector<garble::Label> zeros(8);
  const garble::Receiver receiver({}, choices, 8, {}, 3);
  const auto labels = receiver.open(garble::answer({}, {}, receiver.request(), zeros, {1, 2}, 3));
  CHECK(labels[0] == garble::Label{0, 0});
  CHECK(labels[1] == garble::Label{1, 2});
}

}  // namespace
}  // namespace oneof::testing
