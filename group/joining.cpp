#include "group/joining.hpp"

#include "core/base/text.hpp"
#include "oneof/error.hpp"
#include "ring/plain.hpp"

namespace oneof::group {
namespace {

constexpr std::size_t kAdmissionBytes = ring::SecretKey::kSize + ring::PublicKey::kSize;

systems::Statement statement_of(const JoinRequest& request) {
  const Header header{JoinRequest::kKind};
  return ring::key_statement(header, request.member,
                             sha256(encode_file(header, request, &JoinRequest::signed_fields)));
}

Bytes encryption_context(const Credential& credential) {
  Writer out = start_file({credential.kind()});
  out.bytes(credential.group.history.id);
  return out.finish();
}

Bytes encryption_context(const SlimCredential& credential) {
  return encode_file({SlimCredential::kKind}, credential, &SlimCredential::clear_fields);
}

Bytes encrypt_admission(const Admission& admission, const OneTimeCode& code, ByteView context) {
  SecretBytes plaintext(kAdmissionBytes);
  put(put(plaintext, admission.tracing_key), admission.member);
  return encrypt(code, plaintext, context);
}

Admission open_admission(ByteView encrypted, const OneTimeCode& code, ByteView context) {
  const auto plaintext = decrypt(code, encrypted, context);
  if (!plaintext) {
    throw Error(ErrorCode::kWrongCode,
                "the one-time code does not belong to this credential; check it, or ask the "
                "manager for a new credential");
  }
  Reader in(*plaintext);
  return {in.value<ring::SecretKey>(), in.value<ring::PublicKey>()};
}

void check_admitted(const Admission& admission, const Roster& roster) {
  if (!roster.contains_var({ring::public_key_of(admission.tracing_key), admission.member})) {
    throw Error(ErrorCode::kInvalidCredential,
                "the credential's keys are not in its signed roster");
  }
}

}  // namespace

JoinRequest JoinRequest::sign(const GroupId& group, const ring::SecretKey& member,
                              std::string_view name, const Compute& compute) {
  JoinRequest request{group, ring::public_key_of(member), normalized_name(name), {}};
  request.proof = statement_of(request).prove(BitString(member), random_value<Entropy>(), compute);
  return request;
}

void JoinRequest::check(const GroupId& expected, const Compute& compute) const {
  if (!statement_of(*this).is_proven_by(proof, compute)) {
    throw Error(ErrorCode::kInvalidRequest,
                "the request's signature is not valid: it is damaged or forged");
  }
  if (group != expected)
    throw Error(ErrorCode::kInvalidRequest,
                "the request is for another group; send its owner this group's file, and ask for a "
                "new request");
}

void JoinRequest::signed_fields(Fields& list) {
  list.hex("group_id", group);
  list.key("member", member);
  list.text("name", name);
  list.on_reading([&] { check_name(name); });
}

void JoinRequest::fields(Fields& list) {
  signed_fields(list);
  proof.fields(list, ring::key_proof_shape);
}

Credential Credential::issue(const Admission& admission, const OneTimeCode& code, GroupFile group) {
  Credential credential{{}, std::move(group)};
  credential.encrypted = encrypt_admission(admission, code, encryption_context(credential));
  return credential;
}

Admission Credential::redeem(const OneTimeCode& code, const Compute& compute) const {
  group.check_signature(compute);
  Admission admission = open_admission(encrypted, code, encryption_context(*this));
  check_admitted(admission, roster_of(group.history, group.history.newest(), compute));
  return admission;
}

void Credential::fields(Fields& list) {
  list.base64("sealed", encrypted, kAdmissionBytes + kEncryptionOverhead);
  const Kind inner = list.header().kind == kKind ? GroupFile::kKind : GroupFile::kOldKind;
  list.inner_header({inner});
  group.fields_of_kind(list, inner);
}

SlimCredential SlimCredential::issue(const Admission& admission, const OneTimeCode& code,
                                     const RosterMark& roster) {
  SlimCredential credential{roster, {}};
  credential.encrypted = encrypt_admission(admission, code, encryption_context(credential));
  return credential;
}

Admission SlimCredential::redeem(const OneTimeCode& code, const History& history,
                                 const Compute& compute) const {
  Admission admission = open_admission(encrypted, code, encryption_context(*this));
  const std::string number = std::to_string(roster.number);
  if (roster.group != history.id) {
    throw Error(ErrorCode::kInvalidCredential, "the credential is for another group");
  }
  if (roster.number > history.newest()) {
    throw MendableError(ErrorCode::kMissingInput, Trouble::kGroupFileNeeded,
                        "this slim credential needs roster " + number +
                            ", but the newest known is " + std::to_string(history.newest()));
  }
  if (roster.id != history.id_of(roster.number)) {
    throw MendableError(ErrorCode::kRosterConflict, Trouble::kForkedHistory,
                        "the credential is for another version of roster " + number);
  }
  check_admitted(admission, roster_of(history, roster.number, compute));
  return admission;
}

void SlimCredential::fields(Fields& list) {
  clear_fields(list);
  list.base64("sealed", encrypted, kAdmissionBytes + kEncryptionOverhead);
}

}  // namespace oneof::group
