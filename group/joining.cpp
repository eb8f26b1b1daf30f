#include "group/joining.hpp"

#include "core/base/text.hpp"
#include "oneof/error.hpp"
#include "ring/plain.hpp"

namespace oneof::group {
namespace {

constexpr std::size_t kAdmissionBytes = ring::SecretKey::kSize + ring::PublicKey::kSize;

Writer signed_part(const JoinRequest& request) {
  Writer out = start_file(Kind::kJoinRequest);
  out.bytes(request.group);
  out.bytes(request.member);
  out.text(request.name);
  return out;
}

ring::Claim claim_of(const JoinRequest& request) {
  return ring::key_claim(Kind::kJoinRequest, request.member,
                         sha256(signed_part(request).written()));
}

Bytes sealing_context(const GroupId& group) {
  Writer out = start_file(Kind::kCredential);
  out.bytes(group);
  return out.finish();
}

}  // namespace

JoinRequest JoinRequest::sign(const GroupId& group, const ring::SecretKey& member,
                              std::string_view name, const Compute& compute) {
  JoinRequest request{group, ring::public_key_of(member), normalized_name(name), {}};
  request.proof = claim_of(request).prove(BitString(member), random_value<Entropy>(), compute);
  return request;
}

void JoinRequest::check(const GroupId& expected, const Compute& compute) const {
  if (!claim_of(*this).is_proven_by(proof, compute)) {
    throw Error(ErrorCode::kInvalidRequest,
                "the request's signature is not valid: it is damaged or forged");
  }
  if (group != expected)
    throw Error(ErrorCode::kInvalidRequest, "the request is for another group");
}

Bytes JoinRequest::encode() const {
  Writer out = signed_part(*this);
  proof.write(out);
  return out.finish();
}

JoinRequest JoinRequest::decode(ByteView file) {
  Reader in(file);
  expect_kind(read_header(in), Kind::kJoinRequest);
  JoinRequest request{in.value<GroupId>(), in.value<ring::PublicKey>(), in.text(), {}};
  check_text(request.name, kMaxNameBytes, "a name");
  request.proof = ring::read_final_proof(in, ring::kKeyShape);
  return request;
}

Credential Credential::issue(const Admission& admission, const OneTimeCode& code, GroupFile group) {
  SecretBytes plaintext(kAdmissionBytes);
  put(put(plaintext, admission.tracing_key), admission.member);
  return {seal(code, plaintext, sealing_context(group.history.id())), std::move(group)};
}

Admission Credential::redeem(const OneTimeCode& code, const Compute& compute) const {
  group.check_signature(compute);
  const auto plaintext = unseal(code, sealed, sealing_context(group.history.id()));
  if (!plaintext) {
    throw Error(ErrorCode::kWrongCode, "the one-time code does not belong to this credential");
  }
  Reader in(*plaintext);
  Admission admission{in.value<ring::SecretKey>(), in.value<ring::PublicKey>()};
  const Entry entry{ring::public_key_of(admission.tracing_key), admission.member};
  if (!group.history.roster(group.history.newest(), compute).contains_var(entry)) {
    throw Error(ErrorCode::kInvalidCredential,
                "the credential's keys are not in its signed roster");
  }
  return admission;
}

Bytes Credential::encode() const {
  Writer out = start_file(Kind::kCredential);
  out.bytes(sealed);
  out.bytes(group.encode());
  return out.finish();
}

Credential Credential::decode(ByteView file) {
  Reader in(file);
  expect_kind(read_header(in), Kind::kCredential);
  return {in.values<std::uint8_t>(kAdmissionBytes + kSealingOverhead),
          GroupFile::decode(in.take_rest())};
}

}  // namespace oneof::group
