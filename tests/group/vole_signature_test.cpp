// Signatures of every kind in suite 2.
#include <cmath>
#include <set>

#include "group/manager.hpp"
#include "group/opening.hpp"
#include "ring/plain.hpp"
#include "tests/ring/fixture.hpp"

namespace oneof::testing {
namespace {

constexpr ring::Form kVole = ring::Form::kVole;

bool within_one_percent(std::size_t bytes, double kilobytes) {
  return std::abs(static_cast<double>(bytes) - 1000 * kilobytes) <= 10 * kilobytes;
}

// Also checks that each of these members can sign, and that all signatures have one length.
std::size_t ring_signature_size(std::size_t members, const ring::Scope& scope) {
  const KnownRing known(members);
  std::set<std::size_t> sizes;
  for (const std::size_t signer : {std::size_t{0}, members / 2, members - 1}) {
    const ring::SecretKey& key = known.keys[signer];
    const Bytes file = (scope ? ring::sign_in_scope(key, known.ring, {}, *scope, Suite::kVole, {})
                              : ring::sign(key, known.ring, {}, kVole, {}))
                           .encode();
    CHECK(ring::verify(formats::decode<ring::Signature>(file), {}, known.ring, scope, {}) ==
          Verdict::kValid);
    sizes.insert(file.size());
  }
  CHECK(sizes.size() == 1);
  return *sizes.begin();
}

std::size_t group_signature_size(std::size_t members) {
  const group::DealtGroup dealt = group::deal_group("board", members, {});
  const group::Roster roster = group::roster_of(dealt.file.history, 1, {});
  const Bytes file =
      group::sign({dealt.tracing_keys.back(), dealt.member_keys.back()}, roster, {}, kVole, {})
          .encode();
  const auto signature = formats::decode<group::Signature>(file);
  CHECK(group::verify(signature, {}, roster, {}) == Verdict::kValid);
  CHECK(group::find_signer(signature, roster, dealt.tracing_keys, {}) == members - 1);
  return file.size();
}

TEST_CASE("vole: rings and groups of each size sign, at the designed sizes" *
          doctest::test_suite("repetitive")) {
  for (const auto& [members, ring, scoped, group] : {std::tuple(8U, 16.9, 22.4, 28.7),
                                                     {128U, 17.3, 22.8, 29.1},
                                                     {1024U, 17.9, 23.4, 30.5},
                                                     {8192U, 18.3, 23.8, 30.9},
                                                     {65'536U, 19.3, 24.8, 31.9}}) {
    CHECK(within_one_percent(ring_signature_size(members, {}), ring));
    CHECK(within_one_percent(ring_signature_size(members, "poll"), scoped));
    CHECK(within_one_percent(group_signature_size(members), group));
  }
  for (const std::size_t members : {2U, 3U, 256U, 257U, 512U, 513U}) {
    CHECK(ring_signature_size(members, {}) < 18'000);
    CHECK(group_signature_size(members) < 31'000);
  }
}

TEST_CASE("vole: a key has one tag in a scope whatever the suite") {
  const KnownRing known(3);
  const auto signature =
      ring::sign_in_scope(known.keys[1], known.ring, {}, "poll", Suite::kVole, {});
  CHECK(signature.tag() ==
        ring::sign_in_scope(known.keys[1], known.ring, {}, "poll", Suite::kKkw, {}).tag());
  CHECK_ERROR(kRingNeeded, ring::verify(signature, {}, known.ring.id(), "poll", {}));
  CHECK(ring::verify(signature, {}, KnownRing(3, 2).ring.id(), "poll", {}) == Verdict::kWrongRing);
}

TEST_CASE("vole: neither an outsider nor a second tag passes") {
  const KnownRing known(3);
  ring::Signature signature =
      ring::sign_in_scope(known.keys[0], known.ring, {}, "poll", Suite::kVole, {});
  const auto verdict_with = [&](const BitString& witness) {
    signature.proof = prove_anyway(ring::statement_of(signature, known.ring), witness);
    return ring::verify(signature, {}, known.ring, "poll", {});
  };
  const BitString honest = ring::witness_of(known.keys[0], known.ring, 2);
  CHECK(verdict_with(honest) == Verdict::kValid);
  CHECK(tolerated_changes(ring::statement_of(signature, known.ring), honest) == 0);
  scope_of(signature).tag.bytes[0] ^= 1;
  CHECK(verdict_with(honest) == Verdict::kInvalidProof);

  const KnownRing outside(2, 9);
  const auto input = Transcript("ring scope")
                         .add("ring", known.ring.id())
                         .add("scope", bytes_of(std::string_view("poll")))
                         .finish<lowmc::Block>();
  scope_of(signature).tag = ring::tag_of(known.keys[0], input);
  CHECK(verdict_with(honest) == Verdict::kValid);
  scope_of(signature).tag = ring::tag_of(outside.keys[0], input);
  for (std::size_t index = 0; index < 4; ++index) {  // The last is padding.
    BitString witness(outside.keys[0]);
    known.ring.tree().append_path(witness, index, 2);
    CHECK(verdict_with(witness) == Verdict::kInvalidProof);
  }
}

TEST_CASE("vole: a group's entry is taken whole, so two members' halves make no signer") {
  const group::DealtGroup dealt = group::deal_group("board", 2, {});
  const group::Roster roster = group::roster_of(dealt.file.history, 1, {});
  const group::MemberKeys own{dealt.tracing_keys[0], dealt.member_keys[0]};
  group::Signature signature = group::sign(own, roster, {}, kVole, {});
  CHECK(tolerated_changes(group::statement_of(signature, roster),
                          group::witness_of(own, roster, 1)) == 0);
  CHECK_ERROR(kNotAMember, group::sign({dealt.tracing_keys[1], own.member}, roster, {}, kVole, {}));

  signature.tag = ring::Tag::from(
      lowmc::encrypt(dealt.tracing_keys[1],
                     group::tagged_block(signature.tag_input(), roster.entries()[0].member)));
  for (const unsigned index : {0U, 1U}) {
    BitString witness(dealt.tracing_keys[1]);
    witness.append(own.member);
    witness.append_bit(index);
    signature.proof = prove_anyway(group::statement_of(signature, roster), witness);
    CHECK(group::verify(signature, {}, roster, {}) == Verdict::kInvalidProof);
  }
}

TEST_CASE("vole: each byte before the proof is bound, the suite and the kind too" *
          doctest::test_suite("repetitive")) {
  const KnownRing known(3);
  const auto scoped = ring::sign_in_scope(known.keys[0], known.ring, {}, "poll", Suite::kVole, {});
  check_all_bound(
      scoped.encode(), offsets_before_proof(scoped.encode(), scoped.proof), [&](ByteView file) {
        const auto decoded = formats::decode<ring::Signature>(file);
        return ring::verify(decoded, decoded.message, known.ring, decoded.scope(), {}) ==
               Verdict::kValid;
      });

  const group::DealtGroup dealt = group::deal_group("board", 2, {});
  const group::Roster roster = group::roster_of(dealt.file.history, 1, {});
  const auto traced =
      group::sign({dealt.tracing_keys[0], dealt.member_keys[0]}, roster, {}, kVole, {});
  check_all_bound(traced.encode(), offsets_before_proof(traced.encode(), traced.proof),
                  [&](ByteView file) {
                    const auto decoded = formats::decode<group::Signature>(file);
                    const group::Roster believed(
                        decoded.roster, {roster.entries().begin(), roster.entries().end()}, {});
                    return group::verify(decoded, decoded.message, believed, {}) == Verdict::kValid;
                  });
}

TEST_CASE("vole: a proof serves no other kind or suite, and the cap is the whole ring") {
  const KnownRing known(4);
  const ring::PublicKey signer = known.ring.keys()[0];
  const ring::PlainSignature plain = ring::sign_plain(known.keys[0], {}, Suite::kVole, {});
  CHECK(ring::key_statement(plain.header(), signer, {}).is_proven_by(plain.proof, {}));
  for (const Header& other :
       {Header{group::GroupFile::kKind, Suite::kVole}, Header{ring::PlainSignature::kKind}}) {
    CHECK(!ring::key_statement(other, signer, {}).is_proven_by(plain.proof, {}));
  }
  CHECK_ERROR(kUnsupportedVersion,
              formats::kind_of(start_file({group::GroupFile::kKind, Suite::kVole}).written()));

  ring::Signature signature = ring::sign(known.keys[0], known.ring, {}, kVole, {}, {});
  for (const int height : {0, 1, 3}) {
    signature.cap_height = static_cast<std::uint8_t>(height);
    CHECK_ERROR(kMalformed, formats::decode<ring::Signature>(signature.encode()));
  }
}

}  // namespace
}  // namespace oneof::testing
