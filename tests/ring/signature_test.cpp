#include "oneof/verifying.hpp"
#include "tests/ring/fixture.hpp"

namespace oneof::testing {
namespace {

ring::Signature sign_memo(const KnownRing& known, std::size_t signer, ring::Form form) {
  return ring::sign(known.keys[signer], known.ring, digest_of("memo"), form, {});
}

ring::Signature sign_scoped_memo(const KnownRing& known, std::size_t signer,
                                 const std::string& scope) {
  return ring::sign_in_scope(known.keys[signer], known.ring, digest_of("memo"), scope, Suite::kKkw,
                             {});
}

Verdict verify_memo(const ring::Signature& signature, const ring::Ring& ring,
                    const ring::Scope& scope = {}) {
  return ring::verify(formats::decode<ring::Signature>(signature.encode()), digest_of("memo"), ring,
                      scope, {});
}

TEST_CASE("ring: the first, middle and last member of each size of ring can sign" *
          doctest::test_suite("repetitive")) {
  for (const std::size_t size : {2U, 3U, 5U, 127U, 128U, 129U, 1024U}) {
    const KnownRing known(size);
    for (const ring::Form form : kForms) {
      for (const std::size_t signer : {std::size_t{0}, size / 2, size - 1}) {
        CHECK(verify_memo(sign_memo(known, signer, form), known.ring) == Verdict::kValid);
      }
    }
  }
}

TEST_CASE("ring: signatures have the designed sizes" * doctest::test_suite("repetitive")) {
  for (const auto& [members, plain, compact] :
       {std::tuple(128U, 208U, 46U), std::tuple(1024U, 278U, 48U), std::tuple(8192U, 348U, 49U)}) {
    const KnownRing known(members);
    const auto size = [&](ring::Form form) {
      return ring::sign(known.keys[0], known.ring, {}, form, {}, {}).encode().size();
    };
    CHECK(within_3_kb(size(ring::Form::kDefault), plain));
    CHECK(within_3_kb(size(ring::Form::kCompact), compact));
  }
}

TEST_CASE("ring: with fixed entropy, all kernels and thread counts give the same bytes") {
  const KnownRing known(5);
  const auto signed_with = [&](const Compute& compute) {
    const auto signature =
        ring::sign(known.keys[1], known.ring, {}, ring::Form::kDefault, compute, {});
    CHECK(ring::verify(signature, {}, known.ring, {}, compute) == Verdict::kValid);
    return signature.encode();
  };
  const Bytes expected = signed_with({1});
  for (const Kernels& kernels : all_kernels()) CHECK(signed_with({2, kernels}) == expected);
  for (const unsigned threads : {3U, 7U}) CHECK(signed_with({threads}) == expected);
  CHECK(kkw_of(sign_memo(known, 1, ring::Form::kCompact).proof).salt !=
        kkw_of(sign_memo(known, 1, ring::Form::kCompact).proof).salt);
}

TEST_CASE("ring: shuffling or repeating keys changes nothing") {
  const KnownRing known(37);
  std::vector<ring::PublicKey> keys(known.ring.keys().begin(), known.ring.keys().end());
  Random random(1);
  for (ring::PublicKey& key : keys) std::swap(key, keys[random.below(keys.size())]);
  keys.push_back(keys[3]);
  const ring::Ring shuffled(keys, {});
  CHECK(shuffled.id() == known.ring.id());
  CHECK(ring::sign(known.keys[9], shuffled, {}, ring::Form::kCompact, {}, {}).encode() ==
        ring::sign(known.keys[9], known.ring, {}, ring::Form::kCompact, {}, {}).encode());
}

TEST_CASE("ring: too few and too many members are refused") {
  CHECK_ERROR(kMalformed, ring::Ring({}, {}));
  CHECK_ERROR(kRingTooSmall, sign_memo(KnownRing(1), 0, ring::Form::kDefault));
  CHECK_ERROR(kOverLimit, ring::check_member_count(ring::kMaxMembers + 1));

  // With a proof that holds, so that only the rule refuses it.
  const KnownRing alone(1);
  ring::Signature signature{alone.ring.summary(), 0, {}, {}, {}};
  signature.proof =
      ring::statement_of(signature, alone.ring).prove(BitString(alone.keys[0]), {}, {});
  CHECK_ERROR(kMalformed, formats::decode<ring::Signature>(signature.encode()));
  const Bytes seventeen{17};
  Reader height(seventeen);
  BinaryReader fields(height);
  CHECK_ERROR(kMalformed, ring::cap_height_field(fields, signature.cap_height, {1U << 20, {}, {}}));
}

TEST_CASE("ring: a non-member cannot sign") {
  const KnownRing known(5);
  const auto outsider = Random(9).value<ring::SecretKey>();
  CHECK(!known.ring.contains(ring::public_key_of(outsider)));
  CHECK(known.ring.contains(known.ring.keys()[4]));
  CHECK_ERROR(kNotAMember, ring::witness_of(outsider, known.ring, 0));
  for (const ring::Form form : kForms) {
    CHECK_ERROR(kNotAMember, ring::sign(outsider, known.ring, {}, form, {}));
    ring::Signature signature = sign_memo(known, 0, form);
    BitString witness(outsider);
    known.ring.tree().append_path(witness, 0, signature.cap_height);
    const systems::Statement claim = ring::statement_of(signature, known.ring);
    CHECK_ERROR(kNotAMember, claim.prove(witness, {}, {}));
    signature.proof = prove_anyway(claim, witness);
    CHECK(verify_memo(signature, known.ring) == Verdict::kInvalidProof);
  }
}

TEST_CASE("ring: another message, another ring and damage are told apart") {
  const KnownRing known(5);
  const KnownRing other(5, 2);
  const Digest memo = digest_of("memo");
  for (const ring::Form form : kForms) {
    ring::Signature signature = sign_memo(known, 2, form);
    CHECK(ring::verify(signature, digest_of("other"), known.ring, {}, {}) ==
          Verdict::kWrongMessage);
    CHECK(verify_memo(signature, other.ring) == Verdict::kWrongRing);
    CHECK(ring::verify(signature, memo, other.ring.id(), {}, {}) == Verdict::kWrongRing);
    if (form == ring::Form::kDefault) {
      CHECK(ring::verify(signature, memo, known.ring.id(), {}, {}) == Verdict::kValid);
    } else {
      CHECK_ERROR(kRingNeeded, ring::verify(signature, memo, known.ring.id(), {}, {}));
    }
    signature.ring.root.bytes[0] ^= 1;
    CHECK(verify_memo(signature, known.ring) == Verdict::kInvalidProof);
    signature.ring = other.ring.summary();
    CHECK(verify_memo(signature, other.ring) == Verdict::kInvalidProof);
  }
}

// H(a, 0) is the public key of the public value a. So a leaf of zeros makes a node
// whose "secret" key anybody can read, and a path from that node is one level short.
TEST_CASE("ring: a shortened path is refused") {
  const auto values = Random(1).values<merkle::Node>(3);
  const merkle::Tree tree({values[0], {}, values[1], values[2]}, {});
  const merkle::Tree upper(tree.cap(1), {});
  BitString witness(values[0]);
  upper.append_path(witness, 0, 0);
  const ring::Summary summary{4, tree.root(), {}};

  ring::Signature forged{{2, tree.root(), {}}, 0, {}, {}, {}};
  systems::Statement claim = ring::statement_of(forged, bytes_of(upper.cap(0)));
  forged.proof = claim.prove(witness, {}, {});
  CHECK(ring::verify(forged, {}, ring::ring_id(summary), {}, {}) == Verdict::kWrongRing);

  forged.ring = summary;
  claim.digest = ring::statement_of(forged, bytes_of(upper.cap(0))).digest;
  forged.proof = claim.prove(witness, {}, {});
  CHECK(ring::verify(forged, {}, ring::ring_id(summary), {}, {}) == Verdict::kInvalidProof);
  CHECK_ERROR(kMalformed, formats::decode<ring::Signature>(forged.encode()));
}

TEST_CASE("ring: a changed bit in any field fails, even for a verifier who believes the rest") {
  const KnownRing known(3);
  for (const ring::Form form : kForms) {
    const ring::Signature signature =
        form == ring::Form::kCompact
            ? sign_scoped_memo(known, 1, "poll")
            : sign_in_old_scope(known.keys[1], known.ring, {}, form, "poll");
    check_all_bound(
        signature.encode(), field_offsets({4, 32, 32, 1, 32, 2, 4, 32}, signature.proof),
        [&](ByteView file) {
          const auto decoded = formats::decode<ring::Signature>(file);
          const Verdict verdict =
              form == ring::Form::kCompact
                  ? ring::verify(decoded, decoded.message, known.ring, decoded.scope(), {})
                  : ring::verify(decoded, decoded.message, ring::ring_id(decoded.ring),
                                 decoded.scope(), {});
          return verdict == Verdict::kValid;
        });
  }
}

TEST_CASE("ring: changing any one witness bit leaves the circuit unsatisfied") {
  const KnownRing known(600);
  const std::array signatures{sign_memo(known, 77, ring::Form::kCompact),
                              sign_scoped_memo(known, 77, "poll")};
  for (const int cap_height : {0, 4, 9, 10}) {
    for (ring::Signature signature : signatures) {
      signature.cap_height = static_cast<std::uint8_t>(cap_height);
      CHECK(tolerated_changes(ring::statement_of(signature, known.ring),
                              ring::witness_of(known.keys[77], known.ring, signature.cap_height)) ==
            0);
    }
  }
}

TEST_CASE("ring: one key has one tag for each ring and scope") {
  const KnownRing known(3);
  const ring::Ring smaller({known.ring.keys()[0], known.ring.keys()[1]}, {});
  const auto tag_in = [&](const ring::Ring& ring, const char* scope) {
    return ring::sign_in_scope(known.keys[0], ring, {}, scope, Suite::kVole, {}).tag();
  };
  ring::Signature signature = sign_scoped_memo(known, 0, "caf\u00e9");
  CHECK(signature.tag() == tag_in(known.ring, "cafe\u0301"));
  CHECK(signature.tag() != tag_in(smaller, "caf\u00e9"));
  CHECK(signature.tag() != tag_in(known.ring, "cafe"));
  CHECK(signature.tag() != sign_scoped_memo(known, 1, "caf\u00e9").tag());

  CHECK(verify_memo(signature, known.ring, "cafe\u0301") == Verdict::kValid);
  CHECK(verify_memo(signature, known.ring, "cafe") == Verdict::kWrongScope);
  CHECK(verify_memo(signature, known.ring) == Verdict::kWrongScope);
  CHECK(verify_memo(sign_memo(known, 0, ring::Form::kCompact), known.ring, "cafe") ==
        Verdict::kWrongScope);
  CHECK_ERROR(kMalformed, sign_scoped_memo(known, 0, ""));

  scope_of(signature).tag.bytes[0] ^= 1;  // A second voice.
  signature.proof = prove_anyway(ring::statement_of(signature, known.ring),
                                 ring::witness_of(known.keys[0], known.ring, 2));
  CHECK(verify_memo(signature, known.ring, "caf\u00e9") == Verdict::kInvalidProof);
  scope_of(signature).scope = "\xFF";
  CHECK_ERROR(kMalformed, formats::decode<ring::Signature>(signature.encode()));
}

TEST_CASE("ring: a genuine signature with an old tag passes only if old tags are taken") {
  const KnownRing known(3);
  const Bytes file =
      sign_in_old_scope(known.keys[0], known.ring, {}, ring::Form::kVole, "poll").encode();
  std::vector<PublicKey> keys;
  for (const ring::PublicKey& key : known.ring.keys()) keys.push_back({key.bytes});
  for (const bool old_tags : {false, true}) {
    const Verifier verifier(Ring(keys), {.expect = InScope{"poll"}, .old_tags = old_tags});
    CHECK(verify(Signature::decode(text_of(file)), verifier, {}) ==
          (old_tags ? Verdict::kValid : Verdict::kOldTag));
  }
}

TEST_CASE("ring: keys that do not give their summary, or are out of order, are refused") {
  const KnownRing known(3);
  std::vector<ring::PublicKey> keys(known.ring.keys().begin(), known.ring.keys().end());
  CHECK(ring::checked_ring(known.ring.summary(), keys).id() == known.ring.id());
  CHECK_ERROR(kMalformed, ring::checked_ring(KnownRing(4).ring.summary(), keys));
  std::swap(keys[0], keys[1]);
  CHECK_ERROR(kMalformed, ring::checked_ring(known.ring.summary(), keys));
}

TEST_CASE("ring: a tag is old if it is of the old kind, or if its proof hashes a level") {
  const KnownRing known(3);
  const ring::SecretKey& key = known.keys[0];
  CHECK(sign_in_old_scope(key, known.ring, {}, ring::Form::kVole, "poll").has_old_tag());
  CHECK(!sign_memo(known, 0, ring::Form::kDefault).has_old_tag());
  ring::Signature cosigned = ring::cosign(key, known.ring, {}, Suite::kKkw, {});
  CHECK(!cosigned.has_old_tag());
  cosigned.cap_height = 1;
  CHECK(cosigned.has_old_tag());
  // The compact form of a ring this large still hashes one level.
  cosigned.ring.members = 65'537;
  cosigned.cap_height = ring::max_cap_height(cosigned.ring, Suite::kKkw);
  CHECK(cosigned.has_old_tag());
  CHECK_ERROR(kOverLimit, ring::form_for_tags(cosigned.ring, Suite::kKkw));
  CHECK(ring::form_for_tags(cosigned.ring, Suite::kVole) == ring::Form::kVole);
  CHECK(ring::form_for_tags({65'536, {}, {}}, Suite::kKkw) == ring::Form::kCompact);

  // With a proof that holds, so that only the rule refuses it.
  ring::Signature scoped = sign_scoped_memo(known, 0, "poll");
  scoped.cap_height = 1;
  scoped.proof =
      ring::statement_of(scoped, known.ring).prove(ring::witness_of(key, known.ring, 1), {}, {});
  CHECK_ERROR(kMalformed, formats::decode<ring::Signature>(scoped.encode()));
}

TEST_CASE("ring: nobody signs for a ring that has the key of the all-zero secret") {
  const KnownRing known(2);
  const ring::Ring open({known.ring.keys()[0], known.ring.keys()[1], ring::public_key_of({})}, {});
  CHECK_ERROR(kUnsafeRing, ring::sign({}, open, {}, ring::Form::kVole, {}));
  CHECK_ERROR(kUnsafeRing, ring::Pen::create(known.keys[0], open));
  CHECK_ERROR(kUnsafeRing, ring::live_statement(open));
}

}  // namespace
}  // namespace oneof::testing
