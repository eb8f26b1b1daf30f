#include "tests/ring/fixture.hpp"

namespace oneof::testing {
namespace {

TEST_CASE("ring: changing any one witness bit leaves a pen's circuits unsatisfied") {
  const KnownRing known(5);
  const ring::SecretKey& key = known.keys[3];
  const ring::Pen pen = ring::Pen::create(key, known.ring);
  for (const ring::Form form : {ring::Form::kDefault, ring::Form::kCompact, ring::Form::kVole}) {
    const ring::Signature signature = ring::sign_with_pen(key, pen, known.ring, {}, form, {});
    CHECK(tolerated_changes(
              ring::statement_of(signature, known.ring),
              ring::witness_of(key, known.ring, signature.cap_height, pen.secret_for(key))) == 0);
  }
  BitString witness(key);
  witness.append(pen.secret_for(key));
  CHECK(tolerated_changes(ring::statement_of(ring::claim_pen_name(key, pen, {}, Suite::kVole, {})),
                          witness) == 0);
}

TEST_CASE("ring: a proof under a pen name takes both the pen and its owner's key") {
  const KnownRing known(3);
  const ring::Pen pen = ring::Pen::create(known.keys[0], known.ring);
  // These cheaters prove past the check that an honest signer makes.
  const auto verdicts = [&](const ring::SecretKey& key, const ring::PenSecret& secret) {
    ring::Signature signature =
        ring::sign_with_pen(known.keys[0], pen, known.ring, {}, ring::Form::kVole, {});
    signature.proof = prove_anyway(ring::statement_of(signature, known.ring),
                                   ring::witness_of(key, known.ring, signature.cap_height, secret));
    ring::PenClaim claim{ring::public_key_of(key), {}, pen.name, signature.proof};
    BitString witness(key);
    witness.append(secret);
    claim.proof = prove_anyway(ring::statement_of(claim), witness);
    return std::array{ring::verify(signature, {}, known.ring, {}, {}),
                      ring::verify(claim, {}, claim.signer, {})};
  };
  const std::array refused{Verdict::kInvalidProof, Verdict::kInvalidProof};
  CHECK(verdicts(known.keys[0], pen.secret_for(known.keys[0])) ==
        std::array{Verdict::kValid, Verdict::kValid});
  CHECK(verdicts(known.keys[1], pen.secret_for(known.keys[0])) == refused);
  for (const ring::SecretKey& key : known.keys)
    CHECK(verdicts(key, random_value<ring::PenSecret>()) == refused);
}

TEST_CASE("ring: a pen is for one member, and a claim for one signer and message") {
  const KnownRing known(3);
  const ring::PublicKey owner = ring::public_key_of(known.keys[0]);
  const ring::Pen pen = ring::Pen::create(known.keys[0], known.ring);
  CHECK_ERROR(kNotAMember, ring::Pen::create({}, known.ring));
  CHECK_ERROR(kNotAMember, pen.secret_for(known.keys[1]));
  const ring::PenClaim claim = ring::claim_pen_name(known.keys[0], pen, {}, Suite::kVole, {});
  CHECK(ring::verify(claim, {}, known.ring.keys()[1], {}) == Verdict::kWrongSigner);
  CHECK(ring::verify(claim, digest_of("memo"), owner, {}) == Verdict::kWrongMessage);
}

TEST_CASE("ring: a pen's file names nobody, and nobody can make one for another's key") {
  const KnownRing known(3);
  const ring::Pen pen = ring::Pen::create(known.keys[0], known.ring);
  for (const ring::PublicKey& key : known.ring.keys())
    CHECK(ring::pen_name_of(pen.seed, key) != pen.name);

  ring::Pen planted = pen;
  planted.name = ring::pen_name_of(planted.seed, known.ring.keys()[0]);
  CHECK(!planted.belongs_to(known.keys[0]));
  planted.kind = ring::Pen::kOldKind;
  CHECK(planted.belongs_to(known.keys[0]));

  ring::Pen moved = pen;
  moved.ring = KnownRing(2).ring.id();
  CHECK(!moved.belongs_to(known.keys[0]));
  CHECK(ring::Pen::create(known.keys[0], known.ring).name != pen.name);
}

}  // namespace
}  // namespace oneof::testing
