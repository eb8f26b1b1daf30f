// Join requests and credentials.
#include "api/groups.hpp"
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

std::string checked_member_name(std::string_view given) {
  std::string name = normalized_name(given);
  if (is_blank(name)) throw_malformed("a member's name cannot be invisible");
  if (public_key_in(name)) throw_malformed("a member's name cannot be a public key");
  return name;
}

Applicant applicant_of(const JoinRequest& request, const Group& group, bool may_be_revoked,
                       const Compute& compute) {
  const group::JoinRequest& typed = Internals::of(request).request;
  typed.check(history_of(group).id, compute);
  if (!may_be_revoked && Internals::of(group).has_revoked(typed.member))
    throw Error(ErrorCode::kRevoked, "this key was revoked");
  return {{typed.member.bytes}, checked_member_name(typed.name)};
}

Membership membership_of(const Group& group, const group::Admission& admission) {
  return {group, {admission.member.bytes}, wrap_key(admission.tracing_key)};
}

}  // namespace

JoinRequest JoinRequest::create(const SecretKey& key, const Group& group, std::string_view name,
                                ThreadOptions options) {
  return Internals::wrap<JoinRequest>(
      JoinRequestState{group::JoinRequest::sign(history_of(group).id, Internals::of(key).key,
                                                checked_member_name(name), compute_of(options))});
}

JoinRequest JoinRequest::decode(std::string_view file) {
  return Internals::wrap<JoinRequest>(JoinRequestState{decoded<group::JoinRequest>(file)});
}

std::string JoinRequest::encode(Encoding encoding) const {
  return encoded(Internals::of(*this).request.encode(), encoding);
}

Applicant check_request(const JoinRequest& request, const Group& group,
                        const RequestDemands& demands) {
  return applicant_of(request, group, demands.readmit, compute_of(demands));
}

std::vector<std::variant<Applicant, Error>> check_requests(std::size_t count,
                                                           const Loader<JoinRequest>& load,
                                                           const Group& group,
                                                           const RequestDemands& demands) {
  std::vector<std::variant<Applicant, Error>> found(count);
  const auto results =
      check_each(count, compute_of(demands), [&](std::size_t i, const Compute& share) {
        found[i] = applicant_of(load(i), group, demands.readmit, share);
        return Verdict::kValid;
      });
  for (std::size_t i = 0; i < count; ++i) {
    if (const auto* error = std::get_if<Error>(&results[i])) found[i] = *error;
  }
  return found;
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

std::optional<std::string> Credential::group_needed() const {
  const auto* slim = std::get_if<group::SlimCredential>(&Internals::of(*this).typed);
  return slim != nullptr ? std::optional(to_hex(slim->roster.group)) : std::nullopt;
}

Issued issue_credential(const Group& group, const PublicKey& member, const SecretKey& tracing_key,
                        const Issuing& options) {
  const GroupState& state = Internals::of(group);
  const std::optional<MemberRecord> record = record_with(group, tracing_key.public_key());
  if (!record || record->member != member || record->revoked != 0) {
    throw Error(ErrorCode::kNotAMember, "these keys are not in the roster");
  }
  const auto code = random_value<group::OneTimeCode>();
  const group::Admission admission{Internals::of(tracing_key).key, {member.bytes}};
  CredentialState credential;
  if (options.slim) {
    const auto roster = state.roster(group.roster(), compute_of(options));
    credential.typed = group::SlimCredential::issue(admission, code, roster->header().mark());
  } else {
    credential.typed =
        group::Credential::issue(admission, code, {state.file.history, state.file.proof});
  }
  return {Internals::wrap<Credential>(std::move(credential)),
          Internals::wrap<OneTimeCode>(OneTimeCodeState{code})};
}

Membership redeem(const Credential& credential, const OneTimeCode& code, const Redeeming& options) {
  const auto& known = options.known;
  const auto& typed = Internals::of(credential).typed;
  if (const auto* slim = std::get_if<group::SlimCredential>(&typed)) {
    if (!known) {
      throw MendableError(ErrorCode::kMissingInput, Trouble::kGroupFileNeeded,
                          "this slim credential needs roster " +
                              std::to_string(slim->roster.number) + " of the group " +
                              to_hex(slim->roster.group));
    }
    return membership_of(
        *known, slim->redeem(Internals::of(code).code, history_of(*known), compute_of(options)));
  }
  const auto& whole = std::get<group::Credential>(typed);
  const group::Admission admission = whole.redeem(Internals::of(code).code, compute_of(options));
  const Group carried = wrap_group(whole.group);
  if (known && known->id() != carried.id()) {
    throw Error(ErrorCode::kInvalidCredential, "the credential is for another group");
  }
  return membership_of(known ? reconcile(carried, *known) : carried, admission);
}

}  // namespace oneof
