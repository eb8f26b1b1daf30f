// Joining a group: requests, admission and credentials.
#include "bindings/c/arguments.hpp"

using namespace oneof;
using namespace oneof::c;

namespace {

auto admitted(const oneof_group* group, const oneof_secret_key* manager, const oneof_list* members,
              const Admitting& options) {
  const Admitted made =
      admit(value_of(group), value_of(manager), values_in<oneof_public_key>(members), options);
  return std::tuple(made.group, made.tracing_keys);
}

auto issued(const oneof_group* group, const oneof_public_key* member,
            const oneof_secret_key* tracing_key, bool slim) {
  const Issued made =
      issue_credential(value_of(group), value_of(member), value_of(tracing_key), {.slim = slim});
  return std::tuple(made.credential, made.code);
}

auto redeemed(const oneof_credential* credential, const oneof_code* code,
              const Redeeming& options) {
  const Membership made = redeem(value_of(credential), value_of(code), options);
  return std::tuple(made.group, made.member, made.tracing_key);
}

}  // namespace

extern "C" {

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
    const auto demands = options_of(options, RequestDemands{.readmit = allow_readmission});
    const Applicant applicant = check_request(value_of(request), value_of(group), demands);
    return std::tuple(applicant.key, applicant.name);
  };
  return give_all(make, key, name);
}

oneof_status oneof_admit(const oneof_group* group, const oneof_secret_key* manager,
                         const oneof_list* members, const oneof_options* options,
                         oneof_group** next, oneof_list** tracing_keys) {
  const auto make = [&] {
    return admitted(group, manager, members, options_of<Admitting>(options));
  };
  return give_all(make, next, tracing_keys);
}

oneof_status oneof_admit_with_seed(const oneof_group* group, const oneof_secret_key* manager,
                                   const oneof_secret_key* seed, const oneof_list* members,
                                   const oneof_options* options, oneof_group** next,
                                   oneof_list** tracing_keys) {
  const auto make = [&] {
    return admitted(group, manager, members,
                    options_of(options, Admitting{.seed = value_of(seed)}));
  };
  return give_all(make, next, tracing_keys);
}

oneof_status oneof_issue_credential(const oneof_group* group, const oneof_public_key* member,
                                    const oneof_secret_key* tracing_key,
                                    oneof_credential** credential, oneof_code** code) {
  return give_all([&] { return issued(group, member, tracing_key, false); }, credential, code);
}

oneof_status oneof_issue_slim_credential(const oneof_group* group, const oneof_public_key* member,
                                         const oneof_secret_key* tracing_key,
                                         oneof_credential** credential, oneof_code** code) {
  return give_all([&] { return issued(group, member, tracing_key, true); }, credential, code);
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
  const auto make = [&] { return redeemed(credential, code, options_of<Redeeming>(options)); };
  return give_all(make, group, member, tracing_key);
}

oneof_status oneof_redeem_in(const oneof_group* known, const oneof_credential* credential,
                             const oneof_code* code, const oneof_options* options,
                             oneof_group** group, oneof_public_key** member,
                             oneof_secret_key** tracing_key) {
  const auto make = [&] {
    return redeemed(credential, code, options_of(options, Redeeming{.known = value_of(known)}));
  };
  return give_all(make, group, member, tracing_key);
}

}  // extern "C"
