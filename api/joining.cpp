// Join requests and credentials.
#include "api/joining.hpp"

#include "api/history.hpp"
#include "api/internals.hpp"
#include "api/keys.hpp"
#include "core/base/encoding.hpp"
#include "core/base/similar_text.hpp"
#include "core/base/text.hpp"

namespace oneof {

struct JoinRequestState {
  group::JoinRequest request;
};
struct OneTimeCodeState {
  group::OneTimeCode code;
};
struct CredentialState {
  std::variant<group::Credential, group::SlimCredential> typed;
};

namespace {

// `issue` makes the credential from the admission and a fresh code.
template <class Issue>
Issued issue_with(const Group& group, const PublicKey& member, const SecretKey& tracing_key,
                  Issue issue) {
  if (!history_of(group).has_member_var({{tracing_key.public_key().bytes}, {member.bytes}})) {
    throw Error(ErrorCode::kNotAMember, "these keys are not in the roster");
  }
  const auto code = random_value<group::OneTimeCode>();
  const group::Admission admission{Internals::of(tracing_key).key, {member.bytes}};
  return {Internals::wrap<Credential>(CredentialState{issue(admission, code)}),
          Internals::wrap<OneTimeCode>(OneTimeCodeState{code})};
}

std::string checked_member_name(std::string_view given) {
  std::string name = normalized_name(given);
  if (is_blank(name)) throw_malformed("a member's name cannot be invisible");
  if (public_key_in(name)) throw_malformed("a member's name cannot be a public key");
  return name;
}

const group::SlimCredential* as_slim(const Credential& credential) {
  return std::get_if<group::SlimCredential>(&Internals::of(credential).typed);
}

Membership membership_of(const Group& group, const group::Admission& admission) {
  return {group, {admission.member.bytes}, wrap_key(admission.tracing_key)};
}

}  // namespace

JoinRequest JoinRequest::create(const SecretKey& key, const Group& group, std::string_view name,
                                const Options& options) {
  return Internals::wrap<JoinRequest>(
      JoinRequestState{group::JoinRequest::sign(history_of(group).id(), Internals::of(key).key,
                                                checked_member_name(name), compute_of(options))});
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
  return {{typed.member.bytes}, checked_member_name(typed.name)};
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
  const SecretBytes binary = formats::to_binary(copy_of(file), group::Credential::kKind);
  if (formats::holds<group::SlimCredential>(formats::kind_of(binary))) {
    return Internals::wrap<Credential>(
        CredentialState{formats::decode<group::SlimCredential>(binary)});
  }
  return Internals::wrap<Credential>(CredentialState{formats::decode<group::Credential>(binary)});
}

std::string Credential::encode(Encoding encoding) const {
  const auto encode = [](const auto& typed) { return typed.encode(); };
  return encoded(std::visit(encode, Internals::of(*this).typed), encoding);
}

Issued issue_credential(const Group& group, const PublicKey& member, const SecretKey& tracing_key) {
  return issue_with(group, member, tracing_key, [&](const auto& admission, const auto& code) {
    return group::Credential::issue(admission, code, Internals::of(group).signed_file());
  });
}

Issued issue_slim_credential(const Group& group, const PublicKey& member,
                             const SecretKey& tracing_key) {
  return issue_with(group, member, tracing_key, [&](const auto& admission, const auto& code) {
    const auto roster = Internals::of(group).roster(group.roster(), compute_of({}));
    return group::SlimCredential::issue(admission, code, roster->header().mark());
  });
}

std::optional<std::string> group_needed_by(const Credential& credential) {
  const group::SlimCredential* slim = as_slim(credential);
  return slim != nullptr ? std::optional(to_hex(slim->roster.group)) : std::nullopt;
}

Membership redeem(const Credential& credential, const OneTimeCode& code, const Options& options) {
  if (const group::SlimCredential* slim = as_slim(credential)) {
    throw MendableError(ErrorCode::kMissingInput, Trouble::kGroupFileNeeded,
                        "this slim credential needs roster " + std::to_string(slim->roster.number) +
                            " of the group " + to_hex(slim->roster.group));
  }
  const auto& typed = std::get<group::Credential>(Internals::of(credential).typed);
  return membership_of(wrap_group(typed.group),
                       typed.redeem(Internals::of(code).code, compute_of(options)));
}

Membership redeem_in(const Group& known, const Credential& credential, const OneTimeCode& code,
                     const Options& options) {
  if (const group::SlimCredential* slim = as_slim(credential)) {
    return membership_of(
        known, slim->redeem(Internals::of(code).code, history_of(known), compute_of(options)));
  }
  Membership membership = redeem(credential, code, options);
  if (membership.group.id() != known.id()) {
    throw Error(ErrorCode::kInvalidCredential, "the credential is for another group");
  }
  membership.group = later_of(membership.group, known);
  return membership;
}

}  // namespace oneof
