// Groups: their rosters, opening and joining.
#include "bindings/c/arguments.hpp"

using namespace oneof;
using namespace oneof::c;

extern "C" {

oneof_status oneof_group_create(const char* name, size_t size, const oneof_secret_key* manager,
                                const oneof_options* options, oneof_group** group) {
  return give(group, [&] {
    return Group::create(view_of(name, size), value_of(manager), options_of(options));
  });
}

oneof_status oneof_group_decode(const void* file, size_t size, const oneof_options* options,
                                oneof_group** group) {
  return give(group, [&] { return Group::decode(view_of(file, size), options_of(options)); });
}

oneof_status oneof_group_get_id(const oneof_group* group, oneof_bytes** id) {
  return give(id, [&] { return value_of(group).id(); });
}

oneof_status oneof_group_get_roster(const oneof_group* group, uint32_t* roster) {
  return give_number(roster, [&] { return value_of(group).roster(); });
}

oneof_status oneof_group_get_members(const oneof_group* group, oneof_list** members) {
  return give(members, [&] { return value_of(group).members(); });
}

oneof_status oneof_check_continues(const oneof_group* offered, const oneof_group* known) {
  return guarded([&] { check_continues(value_of(offered), value_of(known)); });
}

oneof_status oneof_admit(const oneof_group* group, const oneof_secret_key* manager,
                         const oneof_list* members, const oneof_options* options,
                         oneof_group** next, oneof_list** tracing_keys) {
  const auto make = [&] {
    const Admitted admitted = admit(value_of(group), value_of(manager),
                                    values_in<oneof_public_key>(members), options_of(options));
    return std::tuple(admitted.group, admitted.tracing_keys);
  };
  return give_all(make, next, tracing_keys);
}

oneof_status oneof_revoke(const oneof_group* group, const oneof_secret_key* manager,
                          const oneof_list* members, const oneof_options* options,
                          oneof_group** next) {
  return give(next, [&] {
    return revoke(value_of(group), value_of(manager), values_in<oneof_public_key>(members),
                  options_of(options));
  });
}

oneof_status oneof_deal(const char* name, size_t size, size_t members, const oneof_options* options,
                        oneof_group** group, oneof_secret_key** manager, oneof_list** member_keys,
                        oneof_list** tracing_keys) {
  const auto make = [&] {
    const Dealt dealt = deal(view_of(name, size), members, options_of(options));
    return std::tuple(dealt.group, dealt.manager, dealt.member_keys, dealt.tracing_keys);
  };
  return give_all(make, group, manager, member_keys, tracing_keys);
}

oneof_status oneof_open(const oneof_signature* signature, const oneof_group* group,
                        const oneof_message* message, const oneof_list* tracing_keys,
                        const oneof_options* options, oneof_opening** opening) {
  return give(opening, [&] {
    const Traced traced = trace(value_of(signature), value_of(group), value_of(message),
                                values_in<oneof_secret_key>(tracing_keys), options_of(options));
    expect_valid(traced.verdict);
    return traced.opening.value();
  });
}

oneof_status oneof_verify_opening(const oneof_opening* opening, const oneof_signature* signature,
                                  const oneof_group* group, const oneof_message* message,
                                  const oneof_options* options) {
  return guarded([&] {
    expect_valid(verify(value_of(opening), value_of(signature), value_of(group), value_of(message),
                        options_of(options)));
  });
}

oneof_status oneof_opening_decode(const void* file, size_t size, oneof_opening** opening) {
  return give(opening, [&] { return Opening::decode(view_of(file, size)); });
}

oneof_status oneof_opening_get_signer(const oneof_opening* opening, oneof_public_key** signer) {
  return give(signer, [&] { return value_of(opening).signer(); });
}

oneof_status oneof_request_create(const oneof_secret_key* key, const oneof_group* group,
                                  const char* name, size_t size, const oneof_options* options,
                                  oneof_request** request) {
  return give(request, [&] {
    return JoinRequest::create(value_of(key), value_of(group), view_of(name, size),
                               options_of(options));
  });
}

oneof_status oneof_request_decode(const void* file, size_t size, oneof_request** request) {
  return give(request, [&] { return JoinRequest::decode(view_of(file, size)); });
}

oneof_status oneof_check_request(const oneof_request* request, const oneof_group* group,
                                 bool allow_readmission, const oneof_options* options,
                                 oneof_public_key** key, oneof_bytes** name) {
  const auto make = [&] {
    const Readmission readmission = allow_readmission ? Readmission::kAllow : Readmission::kRefuse;
    const Applicant applicant =
        check_request(value_of(request), value_of(group), readmission, options_of(options));
    return std::tuple(applicant.key, applicant.name);
  };
  return give_all(make, key, name);
}

oneof_status oneof_issue_credential(const oneof_group* group, const oneof_public_key* member,
                                    const oneof_secret_key* tracing_key,
                                    oneof_credential** credential, oneof_code** code) {
  const auto make = [&] {
    const Issued issued =
        issue_credential(value_of(group), value_of(member), value_of(tracing_key));
    return std::tuple(issued.credential, issued.code);
  };
  return give_all(make, credential, code);
}

oneof_status oneof_credential_decode(const void* file, size_t size, oneof_credential** credential) {
  return give(credential, [&] { return Credential::decode(view_of(file, size)); });
}

oneof_status oneof_code_parse(const char* text, size_t size, oneof_code** code) {
  return give(code, [&] { return OneTimeCode::parse(view_of(text, size)); });
}

oneof_status oneof_code_get_text(const oneof_code* code, oneof_bytes** text) {
  return give(text, [&] { return value_of(code).to_string(); });
}

oneof_status oneof_redeem(const oneof_credential* credential, const oneof_code* code,
                          const oneof_options* options, oneof_group** group,
                          oneof_public_key** member, oneof_secret_key** tracing_key) {
  const auto make = [&] {
    const Membership membership = redeem(value_of(credential), value_of(code), options_of(options));
    return std::tuple(membership.group, membership.member, membership.tracing_key);
  };
  return give_all(make, group, member, tracing_key);
}

}  // extern "C"
