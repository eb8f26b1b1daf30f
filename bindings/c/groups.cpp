// Groups: their rosters, opening and seals.
#include "bindings/c/sequences.hpp"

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

oneof_status oneof_group_decode_for(const void* file, size_t size, uint32_t roster,
                                    const oneof_options* options, oneof_group** group) {
  return give(group,
              [&] { return Group::decode_for(view_of(file, size), roster, options_of(options)); });
}

oneof_status oneof_group_get_id(const oneof_group* group, oneof_bytes** id) {
  return give(id, [&] { return value_of(group).id(); });
}

oneof_status oneof_group_get_roster(const oneof_group* group, uint32_t* roster) {
  return give_number(roster, [&] { return value_of(group).roster(); });
}

oneof_status oneof_group_get_roster_id(const oneof_group* group, oneof_bytes** id) {
  return give(id, [&] { return value_of(group).roster_id(); });
}

oneof_status oneof_group_check_id(const oneof_group* group, const char* id, size_t size) {
  return guarded([&] { value_of(group).check_id(view_of(id, size)); });
}

oneof_status oneof_group_with_seal(const oneof_group* group, const oneof_seal* seal,
                                   oneof_group** sealed) {
  return give(sealed, [&] { return value_of(group).with_seal(value_of(seal)); });
}

oneof_status oneof_renew(const oneof_group* group, const oneof_secret_key* manager,
                         const oneof_options* options, oneof_group** next,
                         oneof_secret_key** next_manager, oneof_secret_key** seed,
                         oneof_list** tracing_keys) {
  const auto make = [&] {
    const Renewed renewed = renew(value_of(group), value_of(manager), options_of(options));
    return std::tuple(renewed.group, renewed.manager, renewed.seed, renewed.tracing_keys);
  };
  return give_all(make, next, next_manager, seed, tracing_keys);
}

oneof_status oneof_group_get_members(const oneof_group* group, oneof_list** members) {
  return give(members, [&] { return value_of(group).members(); });
}

oneof_status oneof_check_continues(const oneof_group* offered, const oneof_group* known) {
  return guarded([&] { check_continues(value_of(offered), value_of(known)); });
}

oneof_status oneof_reconcile(const oneof_group* offered, const oneof_group* known,
                             oneof_group** group) {
  return give(group, [&] { return reconcile(value_of(offered), value_of(known)); });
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
    const Traced traced =
        trace(value_of(signature), value_of(group), value_of(message),
              values_in<oneof_secret_key>(tracing_keys), options_of<Tracing>(options));
    expect_valid(traced.verdict);
    return traced.opening.value();
  });
}

oneof_status oneof_verify_opening(const oneof_opening* opening, const oneof_signature* signature,
                                  const oneof_group* group, const oneof_message* message,
                                  const oneof_options* options) {
  return guarded([&] {
    const GroupDemands demands = options_of(options, GroupDemands{.opening = value_of(opening)});
    expect_valid(
        verify(value_of(signature), {value_of(group), demands}, value_of(message)).verdict);
  });
}

oneof_status oneof_opening_decode(const void* file, size_t size, oneof_opening** opening) {
  return give(opening, [&] { return Opening::decode(view_of(file, size)); });
}

oneof_status oneof_opening_get_signer(const oneof_opening* opening, oneof_public_key** signer) {
  return give(signer, [&] { return value_of(opening).signer(); });
}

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
                               all.count, all.load, options_of<Sealing>(options));
    return std::tuple(sealed.seal, sealed.batch);
  };
  return give_all(make, next, batch);
}

oneof_status oneof_tracing_keys_from(const oneof_list* seeds, const oneof_group* group,
                                     const oneof_options* options, oneof_list** tracing_keys) {
  return give(tracing_keys, [&] {
    return tracing_keys_from(values_in<oneof_secret_key>(seeds), value_of(group),
                             options_of(options));
  });
}

}  // extern "C"
