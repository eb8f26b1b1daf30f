// Verifying several signatures.
#include "bindings/c/sequences.hpp"

namespace oneof::c {
namespace {

std::vector<std::string> keys_of(const std::map<std::string, std::vector<std::size_t>>& map) {
  std::vector<std::string> keys;
  keys.reserve(map.size());
  for (const auto& entry : map) keys.push_back(entry.first);
  return keys;
}

}  // namespace
}  // namespace oneof::c

using namespace oneof;
using namespace oneof::c;

extern "C" {

oneof_status oneof_list_of_files(size_t count, oneof_loader loader, void* context,
                                 oneof_list** list) {
  if (list != nullptr) *list = nullptr;
  return guarded([&] {
    expect_place(list);
    if (loader == nullptr) misuse("the loader is null");
    expect_size(count);
    *list = reinterpret_cast<oneof_list*>(new std::any(Files{count, loader, context}));
  });
}

oneof_status oneof_verify_many(const oneof_list* signatures, const oneof_signers* signers,
                               const oneof_list* messages, const oneof_options* options,
                               oneof_batch** batch) {
  return give_judged(batch, [&] {
    const auto all = signed_messages_in(signatures, messages);
    return verify_many(all.count, all.load, verifier_of(signers, options));
  });
}

oneof_status oneof_verify_same_signer(const oneof_list* signatures, const oneof_signers* ring,
                                      const oneof_list* messages, const oneof_options* options,
                                      oneof_batch** batch) {
  return give_judged(batch, [&] {
    const auto all = signed_messages_in(signatures, messages);
    const auto [signers, demands] = any_options(options).for_ring<RingDemands>(signers_of(ring));
    return verify_same_signer(all.count, all.load, signers, demands);
  });
}

oneof_status oneof_verify_cosigned(const oneof_list* signatures, const oneof_signers* ring,
                                   const oneof_message* message, size_t at_least,
                                   const oneof_options* options, oneof_batch** batch) {
  return give_judged(batch, [&] {
    const auto all = sequence_of<oneof_signature>(signatures);
    const auto [signers, demands] =
        any_options(options).for_ring<CosignerDemands>(signers_of(ring));
    return verify_cosigned(all.count, all.load, signers, value_of(message), at_least, demands);
  });
}

oneof_status oneof_batch_check_signature(const oneof_batch* batch, size_t index) {
  return guarded([&] { expect_valid(value_of(batch).results, index); });
}

oneof_status oneof_batch_get_shown(const oneof_batch* batch, size_t index, oneof_bytes** json) {
  return give(json, [&] {
    expect_valid(value_of(batch).results, index);
    if (value_of(batch).shown.empty()) misuse("this batch is not of signatures");
    return value_of(batch).shown[index].value().to_json();
  });
}

oneof_status oneof_batch_get_shared_tags(const oneof_batch* batch, oneof_list** tags) {
  return give(tags, [&] { return keys_of(value_of(batch).shared_tags); });
}

oneof_status oneof_batch_get_pen_names(const oneof_batch* batch, oneof_list** names) {
  return give(names, [&] { return keys_of(value_of(batch).pen_names); });
}

oneof_status oneof_batch_get_signers(const oneof_batch* batch, size_t* signers) {
  return give_number(signers, [&] { return value_of(batch).signers; });
}

oneof_status oneof_batch_get_common_members(const oneof_batch* batch, size_t* members) {
  return give_number(members, [&] { return value_of(batch).common_members; });
}

}  // extern "C"
