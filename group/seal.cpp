#include "group/seal.hpp"

#include "ring/plain.hpp"

namespace oneof::group {
namespace {

void check_sealed_count(std::size_t count) {
  if (count > kMaxSealed) {
    throw Error(ErrorCode::kOverLimit, "a seal lists at most 1,048,576 signatures");
  }
}

systems::Statement statement_of(const Seal& seal, const ring::PublicKey& manager) {
  const Header header{Seal::kKind};
  return ring::key_statement(header, manager,
                             sha256(encode_file(header, seal, &Seal::signed_fields)));
}

}  // namespace

Seal Seal::sign(const History& history, std::vector<Digest> signatures,
                const ring::SecretKey& manager, const Compute& compute) {
  std::ranges::sort(signatures);
  signatures.erase(std::unique(signatures.begin(), signatures.end()), signatures.end());
  check_sealed_count(signatures.size());
  Seal seal{header_of(history, history.newest()).mark(), std::move(signatures), {}};
  seal.proof =
      statement_of(seal, history.key()).prove(BitString(manager), random_value<Entropy>(), compute);
  return seal;
}

void Seal::check_branch(const History& history) const {
  const std::string made = "the seal was made under roster " + std::to_string(roster.number);
  if (roster.group != history.id) {
    throw Error(ErrorCode::kInvalidSeal, "the seal is for another group");
  }
  if (roster.number > history.newest()) {
    throw Error(ErrorCode::kInvalidSeal, made + ", but the newest known is " +
                                             std::to_string(history.newest()) +
                                             "; get the newer group file");
  }
  if (roster.id != history.id_of(roster.number)) {
    throw Error(ErrorCode::kInvalidSeal, made + " of another history of the group");
  }
  if (roster.number < history.key_since()) {
    throw Error(ErrorCode::kInvalidSeal,
                made + ", and its signer is not trusted since the key changed in roster " +
                    std::to_string(history.key_since()) + "; the group file has the seal now");
  }
}

void Seal::check(const History& history, const Compute& compute) const {
  check_branch(history);
  if (!statement_of(*this, history.key()).is_proven_by(proof, compute)) {
    throw Error(ErrorCode::kInvalidSeal,
                "the manager's signature on the seal is not valid: it is damaged or forged");
  }
}

void Seal::signed_fields(Fields& list) {
  roster.fields(list);
  const std::size_t count = list.length_of("signatures", signatures.size());
  check_sealed_count(count);
  list.list("signatures", signatures, count,
            [](Fields& item, Digest& digest) { item.hex(Fields::kItem, digest); });
  list.on_reading([&] {
    if (std::ranges::adjacent_find(signatures, std::greater_equal<>()) != signatures.end())
      throw_malformed("its signatures are not in order");
  });
}

void Seal::fields(Fields& list) {
  signed_fields(list);
  proof.fields(list, ring::key_proof_shape);
}

}  // namespace oneof::group
