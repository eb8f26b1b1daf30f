// A group over the years: seals, tracing seeds and slim credentials.
#include "bindings/c/sequences.hpp"

using namespace oneof;
using namespace oneof::c;

extern "C" {

oneof_status oneof_seal_decode(const void* file, size_t size, const oneof_group* group,
                               const oneof_options* options, oneof_seal** seal) {
  return give(seal, [&] {
    return Seal::decode(view_of(file, size), value_of(group), options_of(options));
  });
}

oneof_status oneof_seal_signatures(const oneof_group* group, const oneof_secret_key* manager,
                                   const oneof_list* earlier, const oneof_list* signatures,
                                   const oneof_list* messages, const oneof_options* options,
                                   oneof_seal** next, oneof_batch** batch) {
  const auto make = [&] {
    const auto all = signed_messages_in(signatures, messages);
    const Sealed sealed = seal(value_of(group), value_of(manager), values_in<oneof_seal>(earlier),
                               all.count, all.load, options_of(options));
    Batch checked;
    checked.results = sealed.results;
    return std::tuple(sealed.seal, checked);
  };
  return give_all(make, next, batch);
}

oneof_status oneof_admit_with_seed(const oneof_group* group, const oneof_secret_key* manager,
                                   const oneof_secret_key* seed, const oneof_list* members,
                                   const oneof_options* options, oneof_group** next,
                                   oneof_list** tracing_keys) {
  const auto make = [&] {
    const Admitted admitted =
        admit_with_seed(value_of(group), value_of(manager), value_of(seed),
                        values_in<oneof_public_key>(members), options_of(options));
    return std::tuple(admitted.group, admitted.tracing_keys);
  };
  return give_all(make, next, tracing_keys);
}

oneof_status oneof_tracing_keys_from(const oneof_list* seeds, const oneof_group* group,
                                     const oneof_options* options, oneof_list** tracing_keys) {
  return give(tracing_keys, [&] {
    return tracing_keys_from(values_in<oneof_secret_key>(seeds), value_of(group),
                             options_of(options));
  });
}

oneof_status oneof_issue_slim_credential(const oneof_group* group, const oneof_public_key* member,
                                         const oneof_secret_key* tracing_key,
                                         oneof_credential** credential, oneof_code** code) {
  const auto make = [&] {
    const Issued issued =
        issue_slim_credential(value_of(group), value_of(member), value_of(tracing_key));
    return std::tuple(issued.credential, issued.code);
  };
  return give_all(make, credential, code);
}

oneof_status oneof_redeem_in(const oneof_group* known, const oneof_credential* credential,
                             const oneof_code* code, const oneof_options* options,
                             oneof_group** group, oneof_public_key** member,
                             oneof_secret_key** tracing_key) {
  const auto make = [&] {
    const Membership membership =
        redeem_in(value_of(known), value_of(credential), value_of(code), options_of(options));
    return std::tuple(membership.group, membership.member, membership.tracing_key);
  };
  return give_all(make, group, member, tracing_key);
}

}  // extern "C"
