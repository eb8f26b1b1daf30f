#include "poll/teller.hpp"

#include "core/base/text.hpp"

namespace oneof::polls {
namespace {

constexpr std::array<std::string_view, 1> kAlgorithms{"x25519"};

}  // namespace

Recipient recipient_for(const ring::SecretKey& key) {
  return Recipient::from_seed(Transcript("teller key").add("secret", key).finish<Secret<Digest>>());
}

Teller Teller::sign(const ring::SecretKey& key, std::string_view name, const Compute& compute) {
  Teller teller{.name = normalized_name(without_margins(name)),
                .key = ring::public_key_of(key),
                .encryption_key = recipient_for(key).key,
                .proof = {}};
  teller.proof = ring::key_statement(kHeader, teller.key, teller.digest())
                     .prove(BitString(key), random_value<Entropy>(), compute);
  return teller;
}

void Teller::check(const Compute& compute) const {
  const std::string subject = "the file of the teller '" + name + "' ";
  if (!ring::key_statement(kHeader, key, digest()).is_proven_by(proof, compute))
    throw Error(ErrorCode::kInvalidTeller, subject + "is damaged or forged");
  if (!encrypt_to(encryption_key, key))
    throw Error(ErrorCode::kInvalidTeller, subject + "has a key that would hide nothing");
}

Digest Teller::digest() const {
  return sha256(encode_file(kHeader, *this, &Teller::signed_fields));
}

void Teller::signed_fields(Fields& list) {
  list.text("name", name);
  list.on_reading([&] { check_name(name); });
  list.key("key", key);
  list.choice("algorithm", algorithm, kAlgorithms, "algorithm for envelopes");
  list.hex("encryption_key", encryption_key);
}

void Teller::fields(Fields& list) {
  signed_fields(list);
  proof.fields(list, ring::key_proof_shape);
}

}  // namespace oneof::polls
