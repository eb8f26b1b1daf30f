// Join requests and credentials.
#include "api/internals.hpp"
#include "core/base/encoding.hpp"
#include "core/base/text.hpp"

namespace oneof {

struct JoinRequestState {
  group::JoinRequest request;
};
struct OneTimeCodeState {
  group::OneTimeCode code;
};
struct CredentialState {
  group::Credential credential;
};

JoinRequest JoinRequest::create(const SecretKey& key, const Group& group, std::string_view name,
                                const Options& options) {
  return Internals::wrap<JoinRequest>(JoinRequestState{group::JoinRequest::sign(
      history_of(group).id(), Internals::of(key).key, name, compute_of(options))});
}

JoinRequest JoinRequest::decode(std::string_view file) {
  return Internals::wrap<JoinRequest>(JoinRequestState{decoded<group::JoinRequest>(file)});
}

std::string JoinRequest::encode(Encoding encoding) const {
  return encoded(Internals::of(*this).request.encode(), encoding);
}

Applicant check_request(const JoinRequest& request, const Group& group, Readmission readmission,
                        const Options& options) {
  const group::JoinRequest& typed = Internals::of(request).request;
  typed.check(history_of(group).id(), compute_of(options));
  if (readmission != Readmission::kAllow && Internals::of(group).has_revoked(typed.member)) {
    throw MendableError(ErrorCode::kRevoked, Trouble::kRequestOfRevokedKey, "this key was revoked");
  }
  return {{typed.member.bytes}, normalized_name(typed.name)};
}

OneTimeCode OneTimeCode::parse(std::string_view text) {
  OneTimeCodeState state;
  if (!from_hex(text, state.code, " \t-\"")) {
    throw Error(ErrorCode::kWrongCode, "a one-time code has 64 hexadecimal digits");
  }
  return Internals::wrap<OneTimeCode>(state);
}

std::string OneTimeCode::to_string() const { return to_hex(Internals::of(*this).code); }

Credential Credential::decode(std::string_view file) {
  return Internals::wrap<Credential>(CredentialState{decoded<group::Credential>(file)});
}

std::string Credential::encode(Encoding encoding) const {
  return encoded(Internals::of(*this).credential.encode(), encoding);
}

Issued issue_credential(const Group& group, const PublicKey& member, const SecretKey& tracing_key) {
  const group::GroupFile& file = Internals::of(group).signed_file();
  if (!file.history.has_member_var({{tracing_key.public_key().bytes}, {member.bytes}})) {
    throw Error(ErrorCode::kNotAMember, "these keys are not in the roster");
  }
  const auto code = random_value<group::OneTimeCode>();
  const group::Admission admission{Internals::of(tracing_key).key, {member.bytes}};
  return {
      Internals::wrap<Credential>(CredentialState{group::Credential::issue(admission, code, file)}),
      Internals::wrap<OneTimeCode>(OneTimeCodeState{code})};
}

Membership redeem(const Credential& credential, const OneTimeCode& code, const Options& options) {
  const group::Credential& typed = Internals::of(credential).credential;
  const group::Admission admission = typed.redeem(Internals::of(code).code, compute_of(options));
  return {wrap_group(typed.group), {admission.member.bytes}, wrap_key(admission.tracing_key)};
}

}  // namespace oneof
